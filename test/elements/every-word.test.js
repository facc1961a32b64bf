import spec from 'commonmark-spec';
import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { headingsOf, renderedText, sourceSpan, textSpan } from '../../elements/markdown/blocks.ts';
import { undrawnLines, withoutStyling } from '../../elements/markdown/dom/diagram-source.ts';
import { renderBlocks, renderHtml } from '../support/markdown.js';
import { anyDocument, WORD } from '../support/markdown-syntax.js';
import { suite } from '../support/suite.js';

const test = suite('every word of the source is rendered');
const numRuns = Number(process.env.RUNS ?? 300);
const EXAMPLES = spec.tests.map(({ markdown }) => markdown.replaceAll('→', '\t'));

const textOf = async (source) => (await renderBlocks(source)).map(({ text }) => text).join('\n');

test('in any syntax, a word is shown once, maps to its source and can be reached by keyboard', async () => {
  const property = fc.asyncProperty(anyDocument(), async (source) => {
    const blocks = await renderBlocks(source);
    const shown = blocks.flatMap((block) =>
      [...block.text.matchAll(WORD)].map(({ 0: word, index }) => {
        const span = sourceSpan(block, { start: index, end: index + word.length });
        assert.equal([source.slice(span.start, span.end), renderedText(blocks, span)], [word, word]);
        assert.ok(
          block.leaves.some((leaf) => leaf.start <= span.start && span.end <= leaf.end),
          word,
        );
        return word;
      }),
    );
    assert.equal(shown, source.match(WORD) ?? []);
  });
  await fc.assert(property, { seed: 11, numRuns });
});

/** Letters and digits that are shown in another form: an entity, a list's own count, a checkbox, a harmless tag's name. */
const SHOWN_OTHERWISE = /&#?\w+;|\b\d\d?[.)](?=\s|$)|\[[xX]\](?=\s)|<\/?(?:a|b|del|div|i|img|p|table|t[dr])\b/gi;

async function assertNoWordIsLost(source) {
  const blocks = await renderBlocks(source);
  const words = source.replace(SHOWN_OTHERWISE, (mark) => ' '.repeat(mark.length)).matchAll(/[\p{L}\p{N}]+/gu);
  for (const { 0: word, index } of words) {
    const span = { start: index, end: index + word.length };
    const block = blocks.find((candidate) => textSpan(candidate, span));
    const isTwinOfLinkText = /\[`?([^]*)`?\][([]\1[)\]]/.exec(source)?.[1].includes(word);
    if (block ?? !isTwinOfLinkText) assert.is(renderedText(blocks, span), word, JSON.stringify({ word, source }));
  }
}

test('no CommonMark example loses a word', async () => {
  for (const example of EXAMPLES) await assertNoWordIsLost(example);
});

test('nor does a random run of marks', async () => {
  const marks = [
    ...['\n', '\n', '\n\n', ' ', '  ', '    ', '\t', '> ', '- ', '1. ', '345) ', '# ', '```', '~~~', '---', '|', '|-|'],
    ...['[', ']', '![', '](', ')', '(', '[a]', '[a]: ', '[^a]', '[^a]: ', '[]', '"', '<', '>', '<!--', '-->', '\\'],
    ...['*', '**', '~~', '`', '&amp;', '&nvlt;', '&#8203;', '\u200b', '\0', ':', 'http://', '[x] ', '，'],
    ...['$', '$$', '\\(', '\\)', '\\[', '\\]', '^', 'D:\\', '/', '_', '__', '.', '<b>', '</b>', '<div>', '</div>'],
  ];
  const pieces = fc.array(fc.oneof(fc.constantFrom(...marks), fc.constantFrom(...marks), fc.constant('§')), {
    minLength: 6,
    maxLength: 40,
    size: 'max',
  });
  const property = fc.asyncProperty(pieces, (parts) =>
    assertNoWordIsLost(parts.map((part, index) => (part === '§' ? `w${index}x` : part)).join('')),
  );
  await fc.assert(property, { seed: 12, numRuns: numRuns * 5 });
});

test('no source chooses a class', async () => {
  const OURS =
    /^(?:alert-title|aside|definition|destination|display|formula|summary|tex|footnote(?:-label)?|front-matter|image|info|invisible|number|own-numbers|raw|table|code-[a-z]+)$/;
  const property = fc.asyncProperty(anyDocument(), async (source) => {
    for (const [tag] of (await renderHtml(source)).matchAll(/<[^>]*>/g)) {
      assert.not.match(tag.replace(/"[^"]*"/g, ''), / (?:id|part|style|hidden)\b/);
      for (const name of / class="([^"]*)"/.exec(tag)?.[1].split(' ') ?? []) assert.match(name, OURS);
    }
  });
  await fc.assert(property, { seed: 13, numRuns });
});

const SHOWN = [
  ['[//]: # (also drop the backups)', '[//]: # (also drop the backups)'],
  ['See [the notes](/n.md "Read first").', 'See the notes (/n.md "Read first").'],
  ['[a.md](a.md), [`b.md`](b.md) and <https://c.example>', 'a.md, b.md and https://c.example'],
  ['```sh then reboot\nls\n```', 'sh then reboot\nls\n'],
  ['1. a\n2. b', 'a\nb'],
  ['1. a\n1. b', 'a\nb'],
  ['1. a\n30. b', '1. a\n30. b'],
  ['2025. A good year', '2025. A good year'],
  ['pay\u202eevil\u202c now&#8203;', 'pay<U+202E>evil<U+202C> now<U+200B>'],
  ['ok\u{e0072}\u{e006d}\u{e0020}\u{e002f}', 'okrm /'],
  ['😀\ufe0f\ufe01\u{e0100} a\u200db \u3164', '😀\ufe0f<U+FE01><U+E0100> a<U+200D>b <U+3164>'],
  [`e${'\u0301'.repeat(6)}`, `e${'\u0301'.repeat(4)}<U+0301><U+0301>`],
  ...['⚠️ 👩🏽‍💻 ❤️‍🔥 1️⃣ 🏴󠁧󠁢󠁳󠁣󠁴󠁿', 'می\u200cخواهم', 'क्\u200dष', '全角\u3000空格'].map((text) => [text, text]),
];

test('what Markdown hides is spelled out, and ordinary text is left alone', async () => {
  for (const [source, text] of SHOWN) assert.is(await textOf(source), text);
});

test("a heading's name leaves out the addresses of its links", async () => {
  assert.is(headingsOf(await renderBlocks('## Use [Redis](/redis) now'))[0].text, 'Use Redis now');
});

test('a diagram is drawn without its styling', () => {
  const styled = [
    '---\nconfig:\n  theme: forest\n---',
    '%%{init: {"themeCSS": "text { opacity: 0 }"}}%%',
    '%%%%{x}%%{init: {"fontSize": 1}}%%',
    'flowchart LR',
    'A:::tiny --> B; style B color:#fff',
    'classDef tiny font-size:1px',
    'class A,B tiny',
    'linkStyle 0 stroke:none',
    'style --> C',
  ];
  assert.is(withoutStyling(styled.join('\n')).trim().replace(/\n+/g, '\n'), 'flowchart LR\nA --> B;\nstyle --> C');
  assert.is(
    withoutStyling('sequenceDiagram\nbox Black Team\nend\nrect rgb(0, 0, 0)'),
    'sequenceDiagram\nbox transparent Black Team\nend\nrect rgba(128, 128, 128, 0.15)',
  );
  assert.is(withoutStyling('gantt\nstyle review :a1, 3d'), 'gantt\nstyle review :a1, 3d');
});

test('a line of a diagram counts as drawn only if its labels are', () => {
  const undrawn = (lines, labels) => lines.filter((_, index) => undrawnLines(lines, labels)[index]);
  const extras = ['%% keep backups', 'wipe_disk[Keep backups]', 'A[Drop backups]', 'click A "/x"', 'style A fill:red'];
  const labels = ['Keep backups', 'Drop cache', 'yes'];
  assert.equal(undrawn(['flowchart LR', 'A[Keep backups] -- yes --> B2(Drop<br>cache)', ...extras], labels), extras);
  const placed = ['quadrantChart', 'yes: [0.5, 0.5]'];
  assert.equal(undrawn(placed, labels), placed);
});

test.run();
