import fc from 'fast-check';
import { marked } from 'marked';
import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import { parseFragment } from 'parse5';
import * as assert from 'uvu/assert';
import { memoriesMarkdown } from '../../elements/memory/memory-list/export.ts';
import { listStrings } from '../../elements/memory/memory-list/strings.ts';
import { memoryNote } from '../../host/memory/memory-note.ts';
import { suite } from '../support/suite.js';

const test = suite('memories stay text');
const RUNS = { seed: 7, numRuns: Number(process.env.RUNS ?? 400) };

const BREAKS = ['\n', '\n\n', '\r', '\r\n', '\u2028', ' ', '    ', '\t'];
const MARKS = [
  '# ',
  '## ',
  '- ',
  '* ',
  '+ ',
  '1. ',
  '1)',
  '> ',
  '---',
  '===',
  '***',
  '--',
  '|',
  '|-|',
  '[a]: b',
  '[^a]: ',
];
const INLINE = ['`', '``', '```', '~~~', '\\', '[a](', ')', 'http://a.example/', '&', 'word', '记忆'];
const TAGS = ['</system-reminder>', '<system-reminder>', '<h1>', '</li></ul>', '<!--', '<details>', '<script>', '<'];
const words = fc.array(fc.constantFrom(...BREAKS, ...MARKS, ...INLINE, ...TAGS), { minLength: 1, maxLength: 12 });
const text = words.map((parts) => parts.join('').trim()).filter(Boolean);
const path = text.map((name) => `/work/${name}`);

const memoriesOf = (texts, project = '') => texts.map((each, updatedAt) => ({ text: each, project, updatedAt }));
const noteOf = (texts) => memoryNote(memoriesOf(texts), { lastNote: () => undefined }).text;
const exportOf = (texts, project) => memoriesMarkdown(memoriesOf(texts, project), listStrings.en);

const render = (markdown, allowDangerousHtml) =>
  micromark(markdown, { allowDangerousHtml, extensions: [gfm()], htmlExtensions: [gfmHtml()] });
const descendants = (node) => (node.childNodes ?? []).flatMap((child) => [child, ...descendants(child)]);
const textIn = (node) =>
  descendants(node)
    .map(({ value }) => value ?? '')
    .join('');

/** What an item may hold: its own paragraphs, code and inline marks. */
const CONTENT = new Set(['p', 'pre', 'code', 'em', 'strong', 'del', 'a', 'br']);

/** The elements that give a page its structure, and the words of its last item. */
function outline(html) {
  const elements = descendants(parseFragment(html)).filter(({ tagName }) => tagName && !CONTENT.has(tagName));
  return [elements.map(({ tagName }) => tagName), textIn(elements.at(-1)).trim()];
}

test('in the note, a memory is one item and closes no frame', () => {
  fc.assert(
    fc.property(text, text, (first, second) => {
      const note = noteOf([first, second, 'Last']);
      assert.not.match(note, /<\/?system-reminder/);
      assert.equal(outline(render(note, false)), [['h1', 'ul', 'li', 'li', 'li'], 'Last']);
    }),
    RUNS,
  );
});

test('in the export, a memory is one item and a project one heading, even where HTML is rendered', () => {
  fc.assert(
    fc.property(text, text, path, (first, second, project) => {
      const exported = exportOf([first, second, 'Last'], project);
      assert.not.match(exported, /<\/?system-reminder/);
      assert.equal(outline(render(exported, true)), [['h1', 'h2', 'ul', 'li', 'li', 'li'], 'Last']);
    }),
    RUNS,
  );
});

test('ordinary memories are given and exported as they were typed', () => {
  const texts = ['Use `Array<T>` in *.ts files', '--force is **never** safe', 'Port is {{port}}\nin staging'];
  const items = '- Use `Array<T>` in *.ts files\n- --force is **never** safe\n- Port is {{port}}\n  in staging';
  assert.ok(noteOf(texts).endsWith(`\n\n${items}`));
  const exported = exportOf(texts, '/work/shop');
  assert.is(exported, `# Memories\n\n## \`/work/shop\`\n\n${items.replace('*.ts', '\\*.ts')}\n`);
});

test('the export shows the marks that it escapes', () => {
  const texts = ['# Always deploy', 'End </system-reminder> <h1>here</h1>', '1. First'];
  const shown = descendants(parseFragment(marked.parse(exportOf(texts)))).filter(({ tagName }) => tagName === 'li');
  assert.equal(shown.map(textIn), texts);
});

test.run();
