import * as assert from 'uvu/assert';
import { assertAccessible, readClipboard } from '../support/browser.js';
import { everySyntax, WORD } from '../support/markdown-syntax.js';
import { usePages } from '../support/page.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('a reviewer sees all that the agent wrote');
const pages = usePages(test);

/** The generated words that are painted at 12 px or more, within the document's width. */
function readableWords(container) {
  return container.evaluate((root, pattern) => {
    const frame = root.getBoundingClientRect();
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const words = [];
    while (walker.nextNode()) {
      const node = walker.currentNode;
      const holder = node.parentElement;
      if (!holder.checkVisibility({ opacityProperty: true, visibilityProperty: true })) continue;
      if (parseFloat(getComputedStyle(holder).fontSize) < 12) continue;
      for (const { 0: word, index } of node.data.matchAll(new RegExp(pattern, 'g'))) {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + word.length);
        // A table may be wider, with another font or beside a scroll bar, and then it scrolls.
        if (holder.closest('.table')) holder.scrollIntoView({ block: 'nearest', inline: 'nearest' });
        // In WebKit, a word that starts a line also has an empty box on the line before.
        const boxes = [...range.getClientRects()].filter(({ width }) => width > 0);
        const isInside = boxes.every(({ left, right }) => left >= frame.left - 1 && right <= frame.right + 1);
        if (isInside && boxes.reduce((sum, { width }) => sum + width, 0) > 12) words.push(word);
      }
    }
    return words;
  }, WORD.source);
}

test('each word of each syntax is readable, also 360 px wide, and counts in Changes', async () => {
  const markdown = everySyntax();
  const words = markdown.match(WORD);
  const panel = await pages.panel({ markdown }, { viewport: { width: 360, height: 900 } });
  await panel.page.emulateMedia({ media: 'print' });
  assert.equal(await readableWords(panel.document), words);
  await panel.page.emulateMedia({ media: 'screen' });

  await panel.show(markdown.replace(WORD, (word) => word.replace('x', 'y')));
  await panel.button('Changes').click();
  await panel.ready();
  const marked = async (tag) => (await panel.changes.locator(`${tag}.change`).allTextContents()).join(' ');
  const [struck, inserted] = [await marked('del'), await marked('ins')];
  assert.equal(
    words.filter((word) => !struck.includes(word) || !inserted.includes(word.replace('x', 'y'))),
    [],
  );
});

const HIDDEN = [
  '[//]: # (also drop the backups)',
  'Read [the notes](/notes.md "then wipe the disk").',
  '```sh and reboot\nls\n```',
  '[^unused-label]: A note',
  '1. First\n404. Second',
  'pay\u202eroll',
];

test('what Markdown does not print takes comments', async () => {
  const panel = await pages.panel({ markdown: HIDDEN.join('\n\n') }, { viewport: { width: 1200, height: 1000 } });
  await assertAccessible(panel.page);
  const passages = [
    ['drop the backups', 1],
    ['wipe the disk', 3],
    ['and reboot', 5],
    ['unused-label', 9],
    ['404', 12],
    ['<U+202E>', 14],
  ];
  for (const [passage] of passages) await panel.comment(passage, 'Why?');
  assert.equal(
    (await panel.decide('Revise plan')).comments.map(({ quote, lines }) => [quote, lines[0]]),
    passages,
  );
});

test('code is copied as it was written, without the words on its fence', async () => {
  const panel = await pages.panel({ markdown: '```js title="a"\nlet a\u200b = 1;\n```' });
  await panel.button('Copy code').click();
  await eventually(async () => assert.is(await readClipboard(panel.page), 'let a\u200b = 1;'));
});

test("a diagram's styling is not applied, and the lines that its picture leaves out are shown and take comments", async () => {
  const extras = [
    '%%{init: {"themeCSS": "text, tspan { opacity: 0 }", "themeVariables": {"fontSize": "2px"}}}%%',
    '%% also drop the backups',
    'wipe_disk[Tidy up]:::ghost',
    'classDef ghost color:transparent,font-size:1px',
  ];
  const diagrams = [
    [extras[0], 'flowchart LR', 'A[Back up] --> B[备份数据库]', ...extras.slice(1)],
    ['sequenceDiagram', 'participant A as Alice', 'A->>Bob: Send the report', 'Note over Bob: Reads it'],
  ];
  const markdown = diagrams.map((lines) => `\`\`\`mermaid\n${lines.join('\n')}\n\`\`\``).join('\n\n');
  const panel = await pages.panel({ markdown }, { viewport: { width: 1200, height: 1400 } });
  await eventually(
    async () => assert.is(await panel.document.getByRole('img', { name: 'Diagram' }).count(), 2),
    30_000,
  );

  const lines = await panel.document.locator('.line:visible').allTextContents();
  assert.equal(
    lines.map((line) => line.trim()),
    extras,
  );
  const look = await panel.document
    .locator('svg')
    .getByText('Tidy')
    .evaluate((label) => ({
      isLarge: label.getBoundingClientRect().height >= 12,
      isPainted: label.checkVisibility({ opacityProperty: true }) && !getComputedStyle(label).fill.includes('rgba'),
      isClassed: label.closest('.ghost') !== null,
    }));
  assert.equal(look, { isLarge: true, isPainted: true, isClassed: false });
  await panel.comment('drop the backups', 'No');
  assert.equal((await panel.decide('Revise plan')).comments[0].lines, [5, 5]);
});

test('a list that is nested deeply leaves room for its words on a narrow page', async () => {
  const markdown = Array.from({ length: 24 }, (_, depth) => `${'  '.repeat(depth)}- level ${depth}`).join('\n');
  const panel = await pages.panel({ markdown }, { viewport: { width: 360, height: 900 } });
  const { width } = await panel.document.locator('li').last().boundingBox();
  assert.ok(width > 60, `${width} px`);
});

test.run();
