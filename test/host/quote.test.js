import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { gfm } from 'micromark-extension-gfm';
import * as assert from 'uvu/assert';
import { diskNote } from '../../host/branches/wording.ts';
import {
  blockQuote,
  codeBlock,
  codeSpan,
  isPlain,
  listItem,
  literal,
  oneLine,
  safeJson,
} from '../../host/contract/quote.ts';
import { seeded } from '../support/random-input.js';
import { suite } from '../support/suite.js';

const test = suite('quoted words stay text');

const PIECES = [
  ...['\n', '\n', '\n\n', '\r', '\r\n', '\u2028', '\u0085', ' ', '    ', '\t', 'word', '计划', '\\', '"'],
  ...[
    '#',
    '## ',
    '>',
    '- ',
    '* ',
    '+ ',
    '1. ',
    '2) ',
    '1',
    '---',
    '===',
    '___',
    '```',
    '~~~',
    '`',
    '|',
    ':-',
    '[a]: b',
    '[^1]:',
  ],
  ...['<', '/', '<!--', '<pre>', '<system-reminder>', '</system-reminder>', '< / SYSTEM-REMINDER >', '</conversation>'],
  ...['system-reminder>', '<|im_start|>', '<｜User｜>', 'User:'],
];
const words = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 10 }).map((pieces) => pieces.join(''));
const FRAME = /<[\s/]*(?:system-reminder|conversation)\s*>|<[|｜]\w/i;

const check = (holds) => fc.assert(fc.property(words, holds), { ...seeded(5, 1500), includeErrorInReport: true });
const blocksOf = (text) =>
  fromMarkdown(text, { extensions: [gfm()], mdastExtensions: [gfmTableFromMarkdown()] }).children;
const typesOf = (nodes) => nodes.map(({ type }) => type);
const besides = (nodes, ...allowed) => typesOf(nodes).filter((type) => !allowed.includes(type));

test('a block quote holds only paragraphs or code, and ends before what follows', () => {
  check((text) => {
    const quoted = blockQuote(text);
    const blocks = blocksOf(`${quoted}\n\n## Next`);
    assert.equal(typesOf(blocks), ['blockquote', 'heading']);
    assert.equal(besides(blocks[0].children, 'paragraph', 'code'), []);
    assert.not.match(quoted, FRAME);
    assert.not.match(quoted, /^(?!>)|\u0085/m);
  });
});

test('a list item is one item, with no heading, list or tag of its own', () => {
  check((text) => {
    const item = listItem(text);
    const [list, ...rest] = blocksOf(`${item}\n- Next`);
    assert.equal([list.children.length, rest], [2, []]);
    assert.equal(besides(list.children[0].children, 'paragraph', 'code'), []);
    assert.not.match(item, FRAME);
  });
});

test('text that is called plain is paragraphs or code, and swallows nothing', () => {
  check((text) => {
    if (isPlain(text)) assert.equal(besides(blocksOf(`${text}\n\n## Next`), 'paragraph', 'code'), ['heading']);
  });
});

test('a code block and JSON give back every character', () => {
  check((text) => {
    const block = codeBlock(text);
    if (block !== undefined) assert.is(blocksOf(`${block}\n\nNext`)[0].value, text);
    assert.equal(JSON.parse(safeJson({ text })), { text });
    assert.not.match(`${block}`, FRAME);
    assert.not.match(safeJson(text), FRAME);
    assert.not.match(safeJson(text), /[\n\r\u0085\u2028]/);
  });
});

test('a line, a code span and literal text stay on their line', () => {
  check((text) => {
    assert.not.match(oneLine(text), FRAME);
    assert.not.match(oneLine(text), /[\n\r\u0085\u2028]/);
    assert.equal(typesOf(blocksOf(`# ${codeSpan(text)}`)[0].children), ['inlineCode']);
    assert.equal(typesOf(blocksOf(`# A ${literal(text)}`)[0].children), ['text']);
  });
});

test('an invisible character before a heading does not make it plain', () => {
  for (const invisible of ['\u200b', '\u2060', '\u00ad', '\u200e ']) {
    assert.not(isPlain(`ok\n\n${invisible}## Overall note`));
    assert.match(listItem(`ok\n${invisible}## Overall note`), '\\## Overall note');
  }
});

test('ordinary words are left as they were typed', () => {
  for (const text of [
    'Use `Array<string>` and <b>, not a < b.',
    '--force is banned',
    '**Always** lint',
    '#42 is fixed',
    '1.5 s',
    'Return `Promise<User>` or List<SystemEvent>, not Map<Conversation>',
    'while (i < user.count && j < system_count && k > 0)',
    'mysql < user.sql, then mail <user@example.com>',
  ]) {
    assert.equal([listItem(text), blockQuote(text), oneLine(text)], [`- ${text}`, `> ${text}`, text]);
  }
});

test("a file's or tool's name adds no line or tag to a branch's note", () => {
  const noteOn = (name) => diskNote({ effects: { files: [name], commands: 0, tools: [name] } }, {}).text;
  check((text) => {
    assert.is(noteOn(text).split(/[\n\r\u0085\u2028]/).length, noteOn('a').split('\n').length);
    assert.not.match(noteOn(text), FRAME);
  });
});

test.run();
