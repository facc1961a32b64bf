import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { splitLines } from '../../host/contract/change-review/lines.ts';
import { assertAccessible, readClipboard } from '../support/browser.js';
import { applyShown, numberedLines, useDiff } from '../support/code-diff.js';
import { eventually, suite } from '../support/suite.js';

const test = suite("a code diff's lines");
const { show, open } = useDiff(test);
const RUNS = { seed: 14, numRuns: Number(process.env.RUNS ?? 40) };

const line = fc.constantFrom('a\n', 'b = 1;\n', 'b=1;\n', '\tb = 1;\n', '\n', '}\n', '<i>中文 "x</i>\n', 'c\r\n');
const stretch = fc.array(line, { maxLength: 3 }).map((lines) => lines.join(''));
const common = fc.nat(12).map((count) => numberedLines(count).join(''));
const lastLine = fc.constantFrom('', '', 'a', 'end');
/** Both begin with a line in LF, so that neither is wholly CRLF. */
const edit = fc
  .tuple(fc.array(fc.tuple(common, stretch, stretch), { maxLength: 5 }), lastLine, lastLine)
  .map(([parts, oldEnd, newEnd]) => ({
    original: `top\n${parts.map(([same, old]) => same + old).join('')}${oldEnd}`,
    modified: `top\n${parts.map(([same, , fresh]) => same + fresh).join('')}${newEnd}`,
  }));

function revert({ original, modified }, hunks) {
  const lines = splitLines(modified);
  for (const { before, after } of hunks.toReversed())
    lines.splice(after.start, after.end - after.start, ...splitLines(original).slice(before.start, before.end));
  return lines.join('');
}

function pressAll(diff, selector) {
  return diff.page.evaluate(async (buttons) => {
    for (const button of window.diff.shadowRoot.querySelectorAll(buttons)) button.click();
    await window.diff.renderComplete;
  }, selector);
}

/** The diff is drawn a block at a time. */
const drawn = (diff) => diff.root.locator('.block:not(.drawn)').first().waitFor({ state: 'detached' });

for (const view of ['unified', 'split']) {
  test(`applying the ${view} lines on the page to the earlier text gives the later`, async () => {
    const property = fc.asyncProperty(edit, async (texts) => {
      const diff = await show({ path: 'a.js', view, ...texts });
      await drawn(diff);
      assert.is(applyShown(texts.original, await diff.lines(), { isSplit: view === 'split' }), texts.modified);
    });
    await fc.assert(property, RUNS);
  });
}

test('reverting every hunk gives the earlier text, however the diff is shown', async () => {
  const shown = fc.record({ view: fc.constantFrom('unified', 'split'), hideWhitespace: fc.boolean() });
  const property = fc.asyncProperty(edit, shown, fc.boolean(), async (texts, options, isUnfolded) => {
    const diff = await show({ revertable: true, ...texts, ...options });
    await drawn(diff);
    if (isUnfolded) await pressAll(diff, '.unfold');
    await drawn(diff);
    await pressAll(diff, '.revert');
    const hunks = (await diff.events()).flatMap((event) => event.hunks);
    const plain = (text) => (options.hideWhitespace ? text.replace(/[ \t\r]/g, '') : text);
    assert.is(plain(revert(texts, hunks)), plain(texts.original));
  });
  await fc.assert(property, RUNS);
});

test('a revert with whitespace hidden leaves the hidden changes, and never joins two lines', async () => {
  const diff = await show({
    path: 'a',
    original: 'a\nb\nc\n',
    modified: '  a\nB\n  c\n',
    hideWhitespace: true,
    revertable: true,
  });
  assert.equal(await diff.changes(), ['−b', '+B']);
  await diff.button('Revert hunk at line 2').click();
  assert.equal(await diff.events(), [
    { path: 'a', hunks: [{ before: { start: 1, end: 2 }, after: { start: 1, end: 2 } }] },
  ]);

  const texts = { original: 'a\nb\n', modified: 'a' };
  await diff.set(texts);
  await diff.button('Revert hunk at line 1').click();
  assert.is(revert(texts, (await diff.events())[0].hunks), 'a\nb\n');
});

test('a revert is asked for once while it is under way, and its failure is shown', async () => {
  const diff = await show({ original: 'a\n', modified: 'b\n', revertable: true });
  await diff.page.evaluate(() =>
    window.diff.addEventListener('hunk-revert', (event) =>
      event.waitUntil(new Promise((_, fail) => (window.fail = fail))),
    ),
  );
  await diff.button('Revert hunk at line 1').dblclick();
  assert.is((await diff.events()).length, 1);
  await diff.page.evaluate(() => window.fail(new window.kit.KitError('CHANGE_STALE', 'raw')));
  assert.match(await diff.root.getByRole('alert').innerText(), 'has changed since it was shown');
  await diff.set({ modified: 'c\n' });
  assert.is(await diff.root.getByRole('alert').count(), 0);
});

test('context unfolds in steps or all at once, and the focus stays in the diff', async () => {
  const lines = numberedLines(200);
  const modified = lines.with(49, 'x\n').with(149, 'y\n').join('');
  const diff = await show({ original: lines.join(''), modified, commentable: true });
  await drawn(diff);
  assert.equal(await diff.root.locator('.heading').allInnerTexts(), ['@@ -47,7 +47,7 @@', '@@ -147,7 +147,7 @@']);
  await diff.button('Show the next 20 lines').first().click();
  await diff.line(73).waitFor();
  assert.is(await diff.focused(), 'Show the next 20 lines');
  await diff.button('Show the previous 20 lines').last().click();
  await diff.line(127).waitFor();
  assert.is(await diff.line(74).or(diff.line(126)).count(), 0);
  await diff.button('Show 53 unchanged lines').click();
  assert.is(await diff.focused(), 'Comment on line 74');
  await diff.set({ hideWhitespace: true });
  await diff.line(100).waitFor();
});

test('changed words are marked, in Chinese too, and a rewritten line has none', async () => {
  const diff = await show({
    original: 'let size = 10;\n-\n今天天气很好\n-\none two\n-\nreturn total;\n',
    modified: 'let size = 20;\n-\n今天心情很好\n-\nthree (4)\n-\nlog();\nreturn total + 1;\n',
  });
  assert.equal(await diff.root.locator('mark').allTextContents(), ['10', '20', '天气', '心情', ' + 1']);
});

test('a file is coloured as a whole, with or without a Worker', async () => {
  const comment = (word) => `/*\n${'text\n'.repeat(20)}const ${word}\n${'text\n'.repeat(20)}*/\n`;
  const texts = (tail) => ({ original: comment('a') + tail, modified: `${comment('b')}${tail}return 1;\n` });
  const refused = await open({ init: () => delete window.Worker });
  const long = await show({ path: 'src/a.mjs', ...texts('x();\n'.repeat(10_000)) });
  for (const diff of [long, await refused.show({ path: 'a.js', ...texts('') })]) {
    await diff.root.locator('.added .code-keyword').waitFor();
    assert.equal(await diff.root.locator('.code-keyword').allTextContents(), ['return']);
    assert.is((await diff.root.locator('.added .code-comment').allTextContents()).join(''), 'const b');
  }
});

test('code and names stay text, and unseen characters are shown without harm to emoji, Arabic or Hebrew', async () => {
  const intact = '👨‍👩‍👧 🏳️‍🌈 שלום مرحبا می‌خواهم';
  const diff = await show({
    path: '<img src=x>\u202egpj\n\udce9.py',
    original: `${intact.replace('👧', '👦')}\n`,
    modified: `${intact}\n<script>alert(1)</script>\na\u202eb\u200b\x1b\0\rc\n`,
  });
  await diff.root.locator('[class^=code-]').first().waitFor();
  assert.is(await diff.root.locator('.path').innerText(), '<img src=x><U+202E>gpj<U+000A><0xE9>.py');
  assert.equal((await diff.changes()).slice(1), [
    `+${intact}`,
    '+<script>alert(1)</script>',
    '+a<U+202E>b<U+200B><U+001B><U+0000><U+000D>c',
  ]);
  assert.equal(await diff.root.locator('mark').allTextContents(), ['👨‍👩‍👦', '👨‍👩‍👧']);
  assert.is(await diff.root.locator('img, script').count(), 0);
});

async function copyBetween(diff, first, last) {
  const [from, to] = await Promise.all([first, last].map((id) => diff.root.locator(`#${id} .text`).boundingBox()));
  await diff.page.evaluate(() => getSelection().removeAllRanges());
  await diff.page.mouse.move(from.x + 1, from.y + 5);
  await diff.page.mouse.down();
  await diff.page.mouse.move(to.x + to.width + 4, to.y + 5, { steps: 3 });
  await diff.page.mouse.up();
  await diff.press('ControlOrMeta+c');
  return readClipboard(diff.page);
}

test('a selection copies the code alone, as the file has it, and in two columns one side', async () => {
  const diff = await show({ original: 'a\n\told\n\nz', modified: 'a\n\tnew\u200b\n\nz', commentable: true });
  assert.is(await copyBetween(diff, 'after-1', 'after-4'), 'a\n\told\n\tnew\u200b\n\nz');
  assert.not.match(
    await diff.page.evaluate(() => String(window.diff.shadowRoot.getSelection?.() ?? getSelection())),
    /^\s*[\d+−]/m,
  );
  await diff.set({ view: 'split' });
  assert.is(await copyBetween(diff, 'before-1', 'before-4'), 'a\n\told\n\nz');
  assert.is(await copyBetween(diff, 'after-1', 'after-2'), 'a\n\tnew\u200b');
});

test('two columns become one where it is narrow, and a long line wraps', async () => {
  const diff = await open();
  await diff.show({ view: 'split', original: 'a\n', modified: `a${' '.repeat(400)}${'b'.repeat(400)}\n` });
  assert.is(await diff.root.locator('.pair').count(), 1);
  await diff.page.setViewportSize({ width: 360, height: 700 });
  await eventually(async () => assert.is(await diff.root.locator('.pair').count(), 0));
  assert.ok(await diff.root.locator('.added code').evaluate((code) => code.scrollWidth <= code.clientWidth));
  assert.is(await diff.page.evaluate(() => document.documentElement.scrollWidth), 360);
});

for (const colorScheme of ['light', 'dark']) {
  test(`every colour can be read on every ground, in ${colorScheme}`, async () => {
    const code = (word) => `x("${word}", ${word.length}, ${word}); // ${word}\u200b\n`;
    const diff = await open({ colorScheme });
    await diff.show({
      path: 'a.js',
      original: `${numberedLines(40).join('')}${code('this').repeat(3)}`,
      modified: `${numberedLines(40).join('')}${code('super').repeat(3)}`,
      commentable: true,
      revertable: true,
      picked: { side: 'before', first: 41, last: 41 },
      marks: ['before', 'after'].map((side) => ({ side, first: 42, last: 42, kind: 'active' })),
    });
    await diff.root.locator('.removed .code-keyword').first().waitFor();
    await assertAccessible(diff.page);
    await diff.set({ view: 'split', picked: { side: 'after', first: 41, last: 41 } });
    await assertAccessible(diff.page);
  });
}

test.run();
