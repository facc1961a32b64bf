import spec from 'commonmark-spec';
import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { renderedText, sourceSpan } from '../../elements/markdown/blocks.ts';
import { generatePlan, renderBlocks, renderInOnePass } from '../support/markdown.js';
import { suite } from '../support/suite.js';

const test = suite('chunks, limits and source positions');

const LINES = [
  ...[
    '',
    '',
    '',
    '',
    '',
    ' ',
    'text',
    'more *text*',
    '# Heading',
    '## Other',
    '===',
    '***',
    '  indented',
    '    code',
    '\tcode',
    '\uFEFFmark',
  ],
  ...[
    '```',
    '```js',
    '````',
    '~~~',
    '  ```',
    '- ```',
    '> ```',
    '- item',
    '  - nested',
    '1. one',
    '2. two',
    '-',
    '* star',
    '- [x] done',
    '> quote',
    '>',
  ],
  ...[
    '$$',
    '$$',
    '\\[',
    '\\]',
    '> $$',
    'x^2 $a',
    'so $$',
    '$$ so',
    '  </details>',
    '**A:** b',
    '> [!NOTE]',
    '*.ts a/*',
    '| `a | b` | c |',
  ],
  ...['<details>', '</details>', '<summary>s</summary>', 'text</details>', '<ul><li>', '</li></ul>', '<br>'],
  ...['<div>', '</div>', '<!--', '-->', '<pre>', '</pre>', '<b>', '| a | b |', '|---|---|', 'a | b'],
  ...[
    '[ref]: /one',
    '[ref]: /two "t"',
    '> [Q r]: /q',
    '"title',
    'end"',
    '[ref] and [x][q R]',
    '[^n]: note',
    'see[^n]',
    '![ref]',
  ],
];

async function assertSameAsOnePass(source, length) {
  const chunked = await renderBlocks(source, { lengths: { first: length, later: length } });
  assert.equal([...chunked], renderInOnePass(source));
  return chunked.chunkCount;
}

test('chunked output equals one-pass output for random mixes of awkward lines', async () => {
  let cuts = 0;
  const property = fc.asyncProperty(
    fc.array(fc.constantFrom(...LINES), { minLength: 8, maxLength: 30 }),
    fc.integer({ min: 1, max: 40 }),
    async (lines, length) => {
      cuts += (await assertSameAsOnePass(lines.join('\n'), length)) - 1;
    },
  );
  await fc.assert(property, { seed: 3, numRuns: Number(process.env.RUNS ?? 1500) });
  assert.ok(cuts > 500, `only ${cuts} cuts were tried`);
});

test('and for CommonMark examples joined together, and a long plan', async () => {
  const examples = fc.array(fc.constantFrom(...spec.tests.map(({ markdown }) => markdown.replaceAll('→', '\t'))), {
    minLength: 4,
    maxLength: 8,
  });
  const property = fc.asyncProperty(
    examples,
    async (parts) => void (await assertSameAsOnePass(['# Start\n', ...parts].join('\n'), 8)),
  );
  await fc.assert(property, { seed: 4, numRuns: Number(process.env.RUNS ?? 300) });
  assert.ok((await assertSameAsOnePass(`See [end][].\n\n${generatePlan(40_000)}[end]: /last`, 3000)) > 10);
});

test('a part that is parsed again for a later definition ends as it did the first time', async () => {
  await assertSameAsOnePass('[ref] and [x][q R]\n- ```\n\n\n\n\n[ref]: /one\n\n\n', 1);
});

const HOSTILE = {
  'mixed emphasis marks': ['*a_'.repeat(5000), 'markup'],
  'stray brackets': ['a]'.repeat(5000), 'markup'],
  'unclosed links': ['[a](b'.repeat(5000), 'markup'],
  'a list nested on one line': [`${'- '.repeat(5000)}x`, 'nesting'],
  'a deep quote': [`${'>'.repeat(10_000)} x`, 'nesting'],
  'a list nested by indentation': [
    Array.from({ length: 40 }, (_, depth) => `${'  '.repeat(depth)}- x`).join('\n'),
    'nesting',
  ],
  'short rows under a wide header': [`${'|a'.repeat(300)}|\n${'|-'.repeat(300)}|${'\nx'.repeat(600)}`, 'size'],
  'one long address used many times': [`[a]: /${'x'.repeat(3000)}\n${'[a] '.repeat(900).trim()}`, 'size'],
  'one enormous line': ['word 😀'.repeat(40_000), 'size'],
  'one enormous fence': [`\`\`\`\n${'code\n\n# not a heading\n'.repeat(9000)}\`\`\``, 'size'],
};

for (const [name, [block, limit]] of Object.entries(HOSTILE)) {
  test(`${name}: that block alone is plain text, and none of it is lost`, async () => {
    const blocks = await renderBlocks(`# Before\n\nSome **text**.\n\n${block}\n\n## After\n`);
    const plain = blocks.filter(({ type }) => type === 'plain');
    assert.equal(
      blocks.filter(({ type }) => type !== 'plain').map(({ text }) => text),
      ['Before', 'Some text.', 'After'],
    );
    assert.equal(
      plain.flatMap((piece) => piece.limit ?? []),
      [limit],
    );
    assert.is(
      plain
        .map(({ text }) => text)
        .join('')
        .trim(),
      block,
    );
    assert.ok(plain.every(({ text }) => text.isWellFormed()));
  });
}

test('a block that runs out of time is plain text, and the page takes on less than a Worker', async () => {
  const long = `${'A **line** of text.\n'.repeat(400)}\n`;
  assert.equal((await renderBlocks(long, { milliseconds: -1 })).map(({ limit }) => limit).filter(Boolean), ['time']);
  const fence = `\`\`\`\n${'code\n'.repeat(10_000)}\`\`\`\n`;
  assert.equal(
    [(await renderBlocks(fence))[0].type, (await renderBlocks(fence, { onPage: true }))[0].type],
    ['code', 'plain'],
  );
});

test('a block just under the size limit keeps its formatting', async () => {
  const blocks = await renderBlocks(`\`\`\`\n${'code\n'.repeat(25_000)}\`\`\`\n\n${generatePlan(10_000)}`);
  assert.equal([blocks[0].type, blocks.some(({ type }) => type === 'plain')], ['code', false]);
});

test('a word on screen maps to that word in the source, whatever surrounds it', async () => {
  const wrappers = [
    '§',
    '**§**',
    '`§`',
    '[§](/u "t")',
    '\\* § &amp; &copy; &#x1F600;',
    '<i>§</i>',
    '![§](/u)',
    '~~§~~',
    '`` ` § ``',
    '§  \n§',
    '§\\\n§',
    '风险：§',
  ];
  const containers = [
    '§\n§',
    '# §',
    '> §\n> §',
    '- §\n  §\n  - §',
    '1. > §\n   > §',
    '| § | § |\n|-|-|\n| § | § |',
    '```js\n§\n\t§\n```',
    '> ~~~\n> §\n>  §\n> ~~~',
    '    §\n\t§',
    '<div>\n§\n</div>',
    '[^a]: §\n    §',
    '- [ ] §',
  ];
  const property = fc.asyncProperty(
    fc.array(fc.constantFrom(...containers), { minLength: 1 }),
    fc.infiniteStream(fc.constantFrom(...wrappers)),
    async (parts, inline) => {
      let count = 0;
      const source = parts
        .join('\n\n')
        .replace(/§/g, () => inline.next().value)
        .replace(/§/g, () => `w${count++}x`);
      const blocks = await renderBlocks(source);
      const seen = blocks.flatMap((block) =>
        [...block.text.matchAll(/w\d+x/g)].map(({ 0: word, index }) => [
          word,
          sourceSpan(block, { start: index, end: index + word.length }),
        ]),
      );
      assert.is(seen.length, count);
      for (const [word, span] of seen)
        assert.equal([source.slice(span.start, span.end), renderedText(blocks, span)], [word, word]);
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 300 });
});

test.run();
