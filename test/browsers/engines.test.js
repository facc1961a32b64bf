// What differs between browser engines. The runner runs this file in each of them.
import * as assert from 'uvu/assert';
import { samplePreview } from '../../demo/sections/branches-states.ts';
import { sampleRecord } from '../../demo/sections/clarify-states.ts';
import { readClipboard } from '../support/browser.js';
import { linesOf, mountChanges } from '../support/change-panel.js';
import { numbered } from '../support/change-review.js';
import { Diff } from '../support/code-diff.js';
import { mountPanel, usePages } from '../support/page.js';
import { cardTexts, Panel } from '../support/panel.js';
import { coloursIn } from '../support/pixels.js';
import { assertNear, boxOf, embed, isWhollyShown, SURROUNDINGS } from '../support/placement.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('in every engine', { timeout: 120_000 });
const pages = usePages(test);
const english = (text) => text;
const PLAN = `# Plan

alpha beta gamma

Keep **bold** and \`code\` 以及中文 here.

- first item
- second item

\`\`\`
one line
another line
last line
\`\`\`
`;

// One page serves every test, because a new profile takes Firefox and WebKit seconds.
let page;
test.before(async () => (page = await pages.open({ outlivesTest: true })));
test.afterEach(() => page.reload());

/** The box of the first text that holds these words. */
function boxOfWords(container, words) {
  return container.evaluate((element, wanted) => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (walker.nextNode() && !walker.currentNode.data.includes(wanted));
    const start = walker.currentNode.data.indexOf(wanted);
    const range = new Range();
    range.setStart(walker.currentNode, start);
    range.setEnd(walker.currentNode, start + wanted.length);
    return range.getBoundingClientRect().toJSON();
  }, words);
}

function assertTint(panel, words, expected) {
  return eventually(async () => {
    const { tint } = await coloursIn(page, await boxOfWords(panel.document, words));
    assert.is(tint, expected, `"${words}" is ${tint}, not ${expected}`);
  });
}

async function drag(from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  await page.mouse.up();
}

/** Marks the selection for deletion, which takes no words. */
async function strike(panel) {
  await panel.button('Add comment').waitFor();
  await page.keyboard.press('d');
  await panel.button('Add comment').waitFor({ state: 'hidden' });
}

async function quotesSentBy(panel) {
  const { comments } = await panel.decide('Revise plan');
  return comments.map(({ quote, lines }) => [quote, ...lines]);
}

test('the mouse gives exact quotes and lines: forwards, backwards, across marks and from the margin', async () => {
  const panel = await mountPanel(page, { markdown: PLAN });
  await panel.select('beta');
  await strike(panel);
  await panel.select('old and code 以及', { backwards: true });
  await strike(panel);
  const [first, second] = [await boxOfWords(panel.document, 'first'), await boxOfWords(panel.document, 'second')];
  const margin = (await boxOf(panel.document)).right + 3;
  await drag([first.left + 1, first.top + 8], [margin, second.top + 8]);
  await strike(panel);
  const [another, last] = [await boxOfWords(panel.document, 'ther'), await boxOfWords(panel.document, 'ast')];
  await drag([margin, last.top + 8], [margin, another.top + 8]);
  await strike(panel);
  await eventually(async () =>
    assertNear((await boxOf(panel.root.locator('.marker').last())).top, another.top, 'its marker', 4),
  );
  assert.equal(await quotesSentBy(panel), [
    ['beta', 3, 3],
    ['old and code 以及', 5, 5],
    ['first item\nsecond item', 7, 8],
    ['another line\nlast line', 12, 13],
  ]);
});

/** Embeds an element in a zoomed page. WebKit's boxes leave the zoom out, so `onScreen` finds a point in the window. */
async function embedZoomed(name, tag, properties) {
  await embed(page, SURROUNDINGS[name], tag, properties);
  const { boxScale, scrolled } = await page.evaluate(() => {
    window.outer.scrollIntoView();
    return { boxScale: window.inner.getBoundingClientRect().width / window.inner.offsetWidth, scrolled: scrollY };
  });
  const leftOut = SURROUNDINGS[name].scale / boxScale;
  return { boxScale, onScreen: (x, y) => [x * leftOut, (y + scrolled) * leftOut - scrolled] };
}

for (const name of ['zoomed in', 'zoomed out', 'zoomed at the root']) {
  test(`in a page that is ${name}, a drag quotes what it crossed and a click finds its comment`, async () => {
    const properties = { markdown: PLAN, sessionId: crypto.randomUUID() };
    const { boxScale, onScreen } = await embedZoomed(name, 'plan-review-panel', properties);
    const panel = await new Panel(page).ready();
    const onLine = ({ top, height }, x) => onScreen(x, top + height / 2);
    const beta = await boxOfWords(panel.document, 'beta');
    await drag(onLine(beta, beta.left + 1), onLine(beta, beta.right - 1));
    const bar = panel.root.getByRole('group', { name: 'Feedback on this passage' });
    await eventually(async () => assertNear((await boxOf(bar)).top - beta.bottom, 6 * boxScale, 'the gap'));
    await strike(panel);
    const [bold, margin] = [await boxOfWords(panel.document, 'bold'), (await boxOf(panel.document)).right + 3];
    await drag(onLine(bold, bold.left + 1), onLine(bold, margin));
    await strike(panel);
    await page.mouse.click(...onLine(beta, beta.left + beta.width / 2));
    await panel.root.locator('.card.active').getByText('beta').waitFor();
    assert.equal(await cardTexts(panel.cards.locator('.quote')), ['beta', 'bold and code 以及中文 here.']);
  });

  test(`in a page that is ${name}, a popover opens beside its button and inside the window`, async () => {
    const { boxScale, onScreen } = await embedZoomed(name, 'requirements-card', { record: sampleRecord(english, 2) });
    const button = page.locator('requirements-card button:visible').first();
    await button.evaluate((element) => element.focus({ preventScroll: true }));
    await page.keyboard.press('Enter');
    await eventually(async () => {
      const [anchor, box] = [await boxOf(button), await boxOf(page.locator('requirements-card :popover-open'))];
      assertNear(box.top - anchor.bottom, 6 * boxScale, 'the gap');
      const [right, bottom] = onScreen(box.right, box.bottom);
      assert.ok(right <= page.viewportSize().width && bottom <= page.viewportSize().height, 'it is inside the window');
    });
  });
}

test('the keyboard picks a word, and each kind of highlight is painted and then taken away', async () => {
  const panel = await mountPanel(page, { markdown: PLAN.replace('Plan', 'Keys') });
  await panel.root.locator('.scroller').focus();
  for (const key of ['j', 'j', 'ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
  await assertTint(panel, 'beta', 'blue');
  await page.keyboard.press('c');
  await panel.root.locator('textarea:focus').waitFor();
  await page.keyboard.type('Why?');
  await page.keyboard.press('ControlOrMeta+Enter');
  await assertTint(panel, 'beta', 'yellow');
  await assertTint(panel, 'gamma', undefined);
  await panel.select('second');
  await strike(panel);
  await page.keyboard.press('[');
  await assertTint(panel, 'second', 'red');
  await panel.cards.last().getByRole('button', { name: 'Delete comment' }).click();
  await assertTint(panel, 'second', undefined);
  assert.equal(await quotesSentBy(panel), [['beta', 3, 3]]);

  // In the next round, what was sent has only an underline.
  await panel.show(`${PLAN.replace('Plan', 'Keys')}\nOne more step.`);
  const inkBelow = async (words) => {
    const { x, width, bottom } = await boxOfWords(panel.document, words);
    return (await coloursIn(page, { x, width, y: bottom - 2, height: 5 })).dark;
  };
  await eventually(async () => assert.ok((await inkBelow('beta')) > 8, 'the earlier comment is underlined'));
  assert.is(await inkBelow('here'), 0);
});

test('a reply inside two more shadow roots takes a comment, whose box grows and ignores an input method', async () => {
  await embed(page, {}, 'reply-review-panel', { markdown: PLAN });
  await page.evaluate(() =>
    addEventListener('feedback-send', (event) => event.waitUntil(Promise.resolve((window.sent = event.detail)))),
  );
  const panel = await new Panel(page, 'reply-review-panel').ready();
  await panel.startComment('gamma', 'One', { backwards: true });
  const field = panel.field('Comment');
  const { height } = await boxOf(field);
  await field.fill('line\n'.repeat(7));
  await eventually(async () => assert.ok(await field.evaluate((box) => box.scrollHeight <= box.clientHeight + 1)));
  assert.ok((await boxOf(field)).height > height + 40, 'the box has grown');
  await field.fill('你好');
  await eventually(async () => assertNear((await boxOf(field)).height, height, 'the height', 2));

  // Safari ends the composition first, and then sends Enter with only the key code to tell.
  await field.evaluate((box) => {
    const press = (init) =>
      box.dispatchEvent(
        new KeyboardEvent('keydown', { key: 'Enter', ctrlKey: true, bubbles: true, composed: true, ...init }),
      );
    press({ isComposing: true });
    box.dispatchEvent(new CompositionEvent('compositionend', { data: '你好', bubbles: true, composed: true }));
    press({ keyCode: 229 });
  });
  await panel.button('Save comment').click();
  await panel.button('Send feedback').click();
  const message = await (await page.waitForFunction(() => window.sent?.message)).jsonValue();
  assert.is(message, '# Feedback on your reply\n\n## Line 3\n\n> gamma\n\n你好');
});

test('a drag down the gutter of a diff quotes its lines', async () => {
  await page.evaluate(() =>
    addEventListener('feedback-send', (event) => event.waitUntil(Promise.resolve((window.sent = event.detail)))),
  );
  const files = [{ path: 'a.js', before: linesOf('a();', 'old();'), after: linesOf('a();', 'b();', 'c();') }];
  const panel = await mountChanges(page, { files });
  await panel.gutter('a.js', 2).dragTo(panel.gutter('a.js', 3));
  await panel.write('Merge these');
  await panel.send();
  assert.match(await page.evaluate(() => window.sent.message), '`a.js`, lines 2-3\n\n> b();\n> c();\n\nMerge these');
});

test('a selection in one column of a diff leaves the other out, on screen and when copied', async () => {
  const texts = { original: linesOf('a', 'old one', 'z'), modified: linesOf('a', 'new one', 'z') };
  const diff = await new Diff(page).show({ ...texts, view: 'split', commentable: true });
  const box = (id) => boxOf(diff.root.locator(`#${id} .text`));
  const [from, to, other] = [await box('after-1'), await box('after-3'), await box('before-3')];
  await drag([from.left + 1, from.top + 5], [to.right + 4, to.top + 5]);
  await eventually(async () => assert.is((await coloursIn(page, to)).tint, 'blue'));
  assert.is((await coloursIn(page, other)).tint, undefined);
  await page.keyboard.press('ControlOrMeta+c');
  await eventually(async () => assert.is(await readClipboard(page), 'a\nnew one\nz'));
});

test('a list of changes keeps its place while the files above take their real height', async () => {
  const texts = { before: numbered(300), after: numbered(300, { 5: 'top();\n', 280: 'bottom();\n' }) };
  const files = Array.from({ length: 60 }, (_, index) => ({ path: `f${100 + index}.js`, ...texts }));
  const panel = await mountChanges(page, { files, location: { path: 'f150.js', line: 150 } });
  await panel.gutter('f149.js', 280).waitFor();
  await eventually(async () => assert.ok(await isWhollyShown(panel.gutter('f150.js', 150))));
  const { y } = await panel.gutter('f150.js', 150).boundingBox();
  await panel.file('f101.js').evaluate((file) => (file.style.paddingBottom = '500px'));
  await eventually(async () => assert.ok(Math.abs((await panel.gutter('f150.js', 150).boundingBox()).y - y) < 2));
});

test('a draft survives a reload, and its card finds a passage of a long plan that was never drawn', async () => {
  const steps = Array.from({ length: 400 }, (_, index) => `## Step ${index}\n\n${'Move one table. '.repeat(12)}`);
  const markdown = steps.with(300, '## Far\n\nThe needle is here.').join('\n\n');
  const before = await mountPanel(page, { markdown });
  await before.root.getByRole('navigation').getByText('Far', { exact: true }).click();
  await eventually(async () => assert.ok(await isWhollyShown(before.document.getByText('The needle is here.'))));
  await before.comment('needle', 'Sharp');
  // The page also leaves a copy in local storage as it goes, which would hide a fault of IndexedDB.
  await eventually(async () => assert.match(await page.evaluate(readDatabases), 'Sharp'));
  await page.reload();
  await page.evaluate(() => localStorage.clear());
  await page.evaluate(countWorkerAnswers);

  const panel = await mountPanel(page, { markdown });
  await panel.cards.locator('.quote').click();
  await assertTint(panel, 'needle', 'yellow');
  assert.ok(await page.evaluate(() => window.workerAnswers > 0), 'a worker parsed the plan');
  assert.equal(await quotesSentBy(panel), [['needle', 1203, 1203]]);
});

/** Runs in the page: all that IndexedDB holds, as JSON. */
async function readDatabases() {
  const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const records = [];
  for (const { name } of await indexedDB.databases()) {
    const database = await result(indexedDB.open(name));
    for (const store of database.objectStoreNames)
      records.push(await result(database.transaction(store).objectStore(store).getAll()));
    database.close();
  }
  return JSON.stringify(records);
}

/** Runs in the page. */
function countWorkerAnswers() {
  window.workerAnswers = 0;
  window.Worker = class extends Worker {
    constructor(...parameters) {
      super(...parameters);
      this.addEventListener('message', () => window.workerAnswers++);
    }
  };
}

test('a formula and a diagram are drawn, and a quote holds the formula as it was written', async () => {
  const markdown = 'Wait $\\frac{a}{b}$ seconds.\n\n```mermaid\nflowchart LR\n  Build --> Deploy\n```\n';
  const panel = await mountPanel(page, { markdown });
  const label = panel.document.locator('svg').getByText('Deploy');
  await label.waitFor({ timeout: 60_000 });
  await eventually(async () =>
    assert.ok((await coloursIn(page, await boxOf(label))).dark > 20, 'the label is painted'),
  );
  const parts = panel.document.locator('mfrac > *');
  const [above, below] = [await boxOf(parts.first()), await boxOf(parts.last())];
  assert.ok(above.height > 0 && above.bottom <= below.top, 'the fraction is stacked');
  const [from, to] = [await boxOfWords(panel.document, 'Wait'), await boxOfWords(panel.document, 'seconds')];
  await drag([from.left + 1, from.top + 8], [to.right - 1, to.top + 8]);
  await strike(panel);
  assert.equal(await quotesSentBy(panel), [['Wait $\\frac{a}{b}$ seconds', 1, 1]]);
});

test('a popover opens beside its button and a dialog inside the window, whatever is around them', async () => {
  for (const name of ['scaled down', 'clipped']) {
    await embed(page, SURROUNDINGS[name], 'requirements-card', { record: sampleRecord(english, 2) });
    const button = page.locator('requirements-card button:visible').first();
    await button.click();
    const popover = page.locator('requirements-card :popover-open');
    await eventually(async () => {
      const [anchor, box] = [await boxOf(button), await boxOf(popover)];
      assertNear(Math.max(box.top - anchor.bottom, anchor.top - box.bottom), 6, `${name}: the gap`);
      assert.ok(await isWhollyShown(popover), `${name}: nothing clips the popover`);
    });
  }
  const preview = { ...samplePreview(english), text: 'A line\n'.repeat(80) };
  await embed(page, SURROUNDINGS.contained, 'message-edit-dialog', { open: true, preview });
  await eventually(async () => {
    assert.ok(await isWhollyShown(page.getByRole('dialog')), 'nothing clips the dialog');
    assert.ok((await boxOf(page.getByRole('textbox'))).height > 200, 'its text box has grown');
  });
});

test.run();
