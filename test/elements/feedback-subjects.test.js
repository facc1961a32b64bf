import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { build } from 'esbuild';
import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { messageHost } from '../support/feedback.js';
import { usePages } from '../support/page.js';
import { cardTexts, Panel } from '../support/panel.js';
import { root } from '../support/paths.js';
import { suite } from '../support/suite.js';

const test = suite('the comment engine on a change to many files');
const pages = usePages(test);
const rig = messageHost();
test.after(() => rig.host.close());

const { outputFiles } = await build({
  entryPoints: [join(root, 'test/support/subject-elements.js')],
  bundle: true,
  format: 'esm',
  write: false,
});

async function answer(route) {
  const request = route.request();
  const init = { method: request.method(), headers: { 'content-type': 'application/json' }, body: request.postData() };
  const response = await rig.host.fetch(new Request(request.url(), init));
  return { status: response.status, contentType: 'application/json', body: await response.text() };
}

/** A page in a new browser profile, whose host can send messages. */
async function openPage(sessionId) {
  rig.open(sessionId);
  const page = await pages.open();
  // A held request outlives its page.
  await page.route('**/api/**', async (route) => route.fulfill(await answer(route)).catch(() => undefined));
  return page;
}

async function mount(page, tag, shown, contents) {
  await page.addScriptTag({ type: 'module', content: outputFiles[0].text });
  await page.evaluate(
    async (given) => {
      await customElements.whenDefined(given.tag);
      window.contents = given.contents;
      const provider = document.createElement('review-kit-provider');
      provider.client = new window.kit.HostClient();
      provider.append(Object.assign(document.createElement(given.tag), { shown: given.shown }));
      document.querySelector('main').append(provider);
    },
    { tag, shown, contents },
  );
  const view = new Panel(page, tag);
  return Object.assign(await view.ready(), {
    async send() {
      await view.button('Send feedback').click();
      await view.root.getByText('Your feedback was sent.').waitFor();
    },
    /** Picks with the surface, and goes on by the engine's keys. */
    async write(key, text, ...lines) {
      await view.root.evaluate((element, pick) => element.pickLines(...pick), lines);
      await page.keyboard.press(key);
      if (text !== undefined) await view.finish(text);
    },
    async finish(text) {
      await view.root.locator('.editor textarea:focus').fill(text);
      await page.keyboard.press('Control+Enter');
    },
  });
}

const statusesOf = async (view) => (await cardTexts(view.earlierCards)).map((text) => text.split('\n')[0]);

const contents = {};

/** Stores each side of each file under its hash, and lists them. */
function snapshotOf(files) {
  const documents = files.flatMap(({ path, formerPath, ...sides }) =>
    Object.entries(sides).map(([side, text]) => {
      const version = createHash('sha256').update(text).digest('hex');
      contents[version] = text;
      return { ref: { path, side }, formerPath, version };
    }),
  );
  return JSON.stringify(documents);
}

const moduleOf = (index, limit) =>
  `// Module ${index}\nconst limit = ${limit};\nretry(request, limit);\nlog(secret);\n`;
const FILES = Array.from({ length: 500 }, (_, index) => ({
  path: `src/${index}.ts`,
  before: moduleOf(index, 1),
  after: moduleOf(index, 100),
}));

test('a change to 500 files: comments on lines of either side, on a file and on all of it go the same way', async () => {
  const shown = { sessionId: 'changes', id: 'session', snapshot: snapshotOf(FILES) };
  const revised = FILES.with(7, { ...FILES[7], after: `import x;\n${moduleOf(7, 5)}` })
    .with(90, { ...FILES[90], path: 'lib/90.ts', formerPath: 'src/90.ts' })
    .with(200, { ...FILES[200], after: moduleOf(200, 2) })
    .toSpliced(300, 1);
  const nextSnapshot = snapshotOf(revised);
  const page = await openPage('changes');
  const first = await mount(page, 'changes-subject', shown, contents);
  await first.write('d', undefined, 'src/300.ts', 'after', 4);
  await first.write('c', 'Same lines, another file', 'src/90.ts', 'after', 2, 3);
  await first.write('r', 'const limit = 5;', 'src/7.ts', 'after', 2);
  await first.write('q', 'Why did this go?', 'src/7.ts', 'before', 2);
  await first.root.evaluate(({ session }) => session.commentOnWhole('comment', { path: 'src/200.ts', side: 'after' }));
  await first.finish('Split this file');
  await first.root.evaluate(({ session }) => session.commentOnWhole('question'));
  await first.finish('Where are the tests?');
  await first.cards.last().getByRole('button', { name: 'Delete comment' }).click();
  await page.keyboard.press('u');
  await first.cards.nth(5).waitFor();

  await page.reload();
  const view = await mount(page, 'changes-subject', shown, contents);
  assert.match(
    (await cardTexts(view.cards))[1],
    /Question\s+Line 2\s+src\/7\.ts \(before the change\)\s+const limit = 1;/,
  );
  await assertAccessible(page);
  await view.send();
  assert.equal(rig.textsTo('changes'), [
    [
      '# Feedback on your changes',
      '## As a whole\n\nAnswer this question: Where are the tests?',
      '## `src/7.ts`, line 2 (before the change)\n\n> const limit = 1;',
      'Answer this question about the passage: Why did this go?',
      '## `src/7.ts`, line 2\n\n> const limit = 100;\n\nReplace this passage with:\nconst limit = 5;',
      '## `src/90.ts`, lines 2-3\n\n> const limit = 100;\n> retry(request, limit);\n\nSame lines, another file',
      '## `src/200.ts`, the whole file\n\nSplit this file',
      '## `src/300.ts`, line 4\n\n> log(secret);\n\nDelete this passage.',
    ].join('\n\n'),
  ]);
  assert.equal(await view.root.evaluate(({ fetched }) => fetched), []);

  const next = await mount(
    await openPage('changes'),
    'changes-subject',
    { ...shown, snapshot: nextSnapshot },
    contents,
  );
  assert.equal(await statusesOf(next), ['Changed', 'Unchanged', 'Changed', 'Unchanged', 'Changed', 'Removed']);
  assert.equal(
    (await next.root.evaluate(({ fetched }) => fetched)).map((version) => contents[version]),
    [FILES[7].after, revised[7].after],
    'only the changed file that has a comment on its lines is read',
  );
  await next.earlierCards.nth(2).locator('.quote').click();
  assert.equal(await next.root.evaluate(({ surface: { revealed } }) => revealed.document.ref), {
    path: 'src/7.ts',
    side: 'after',
  });
  for (const index of [2, 3, 5]) await next.earlierCards.nth(index).getByRole('button', { name: 'Send again' }).click();
  await next.cards.nth(2).waitFor();
  await next.send();
  assert.is(
    rig.textsTo('changes')[1],
    [
      '# Feedback on your changes',
      '## `src/7.ts`, line 3\n\n> const limit = 5;\n\nReplace this passage with:\nconst limit = 5;',
      '## `lib/90.ts`, lines 2-3\n\n> const limit = 100;\n> retry(request, limit);\n\nSame lines, another file',
      '## `src/300.ts`, line 4\n\n> log(secret);\n\nDelete this passage.',
      '(The quote and its line numbers are from an earlier version of the file.)',
    ].join('\n\n'),
  );
});

test.run();
