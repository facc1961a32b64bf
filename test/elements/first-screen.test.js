import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { MAX_OPENING_LENGTH, WORKER_BUDGET } from '../../elements/markdown/render/limits.ts';
import { renderDocument } from '../../elements/markdown/render/render-document.ts';
import { renderPart } from '../../elements/markdown/render/render-part.ts';
import { generatePlan, renderInOnePass } from '../support/markdown.js';
import { suite } from '../support/suite.js';

const test = suite('what is parsed for the first screen');

const repeat = (count, line) => Array.from({ length: count }, (_, index) => line(index + 1)).join('');

/** Renders for a screen that holds `room` characters. `first` is what it shows before the engine is asked anything. */
async function render(source, { room = 1000, first = 400, later = 8000, onlyFirst = false } = {}) {
  const result = { requests: [] };
  const chunks = [];
  let preview = [];
  const shown = () => [...chunks.flat(), ...preview];
  const engine = {
    budget: WORKER_BUDGET,
    async render(request) {
      result.first ??= shown();
      if (onlyFirst) throw result;
      result.requests.push(request.text);
      return renderPart({ ...request, milliseconds: Infinity });
    },
  };
  const screen = { lacks: (length) => Math.max(0, room - length), painted: async () => undefined };
  try {
    for await (const { index, blocks, isPreview } of renderDocument(source, engine, { first, later }, screen)) {
      preview = isPreview ? blocks : [];
      if (!isPreview) chunks[index] = blocks;
    }
  } catch (error) {
    if (error !== result) throw error;
  }
  return { first: shown(), ...result, whole: shown() };
}

const htmlOf = (blocks) => blocks.map(({ html }) => html).join('');
const firstHtml = async (source) => htmlOf((await render(source, { onlyFirst: true })).first);

const OPENINGS = {
  'a long list': repeat(300, (n) => `- Step ${n} has **bold** words\n`),
  'a long loose list': repeat(300, (n) => `${n}. Step ${n}\n\n   More about it.\n\n`),
  'a long table': `| A | B |\n|---|---|\n${repeat(300, (n) => `| row ${n} | \`code\` |\n`)}`,
  'long code': `\`\`\`js\n${repeat(300, (n) => `const a${n} = 1;\n\n# not a heading\n`)}\`\`\`\n`,
  'code too long for colours': `\`\`\`js\n${repeat(2000, (n) => `const a${n} = 1;\n`)}\`\`\`\n`,
  'a long quote': repeat(300, (n) => `> Line ${n} of a quote\n`),
  'one long line': repeat(200, (n) => `Word ${n} is **set in bold** and \`in a code span\` and [a long link](/u). `),
  'one long line of Chinese': repeat(400, (n) => `第${n}步，**先备份，再迁移**，然后回滚。`),
  'a list right under a heading': `## Steps\n${repeat(400, (n) => `- Step ${n} of many\n`)}`,
};

for (const [name, opening] of Object.entries(OPENINGS)) {
  test(`${name}: the screen is filled on the spot, with little more, and as it will stay`, async () => {
    const source = `# Plan\n\n${opening}\n\nThe end.\n`;
    const { first, whole } = await render(source);
    assert.equal(whole, renderInOnePass(source));
    const { end } = first.at(-1);
    assert.ok(end >= 990 && end < 1800, `${end} characters were shown`);
    const unclosed = htmlOf(first).replace(/(\s*<\/\w+>)+$/, '');
    assert.is(htmlOf(whole).slice(0, unclosed.length), unclosed);
  });
}

test('front matter counts towards the screen', async () => {
  const matter = `---\n${repeat(100, (n) => `key${n}: value\n`)}---\n`;
  const { first } = await render(`${matter}\n${generatePlan(20_000)}`, { onlyFirst: true });
  assert.is(first[0].type, 'frontMatter');
  assert.ok(first.at(-1).end < matter.length + 100);
});

test('a block that will be plain text is never shown formatted first', async () => {
  const { first, whole } = await render(`# Plan\n\n${repeat(9000, (n) => `- Step ${n} of many\n`)}`);
  assert.equal([...new Set(first.map(({ type }) => type))], ['heading', 'plain']);
  assert.equal(first, whole);
});

test('half a diagram, formula or folded section is never shown', async () => {
  const lines = repeat(MAX_OPENING_LENGTH / 8, (n) => `a${n} --> b\n`);
  const blocks = [`\`\`\`mermaid\n${lines}\`\`\``, `~~~math\n${lines}~~~`, `<details>\n\n${lines}\n</details>`];
  for (const block of blocks) assert.is(await firstHtml(`# Plan\n\n${block}\n\nEnd\n`), '<h1>Plan</h1>');
  const short = `# Plan\n\n\`\`\`mermaid\n${repeat(200, (n) => `a${n} --> b\n`)}\`\`\`\n\n${generatePlan(20_000)}`;
  assert.match(await firstHtml(short), 'a200 --&gt; b');
});

test('links and footnotes that are defined far below are right from the start, and are not parsed again', async () => {
  const definitions = '[Other]: /x\n[the  spec]: https://example.com/spec\n  "Title"\n\n[^1]: A note.\n';
  const source = `See [The spec] and this[^1].\n\n${generatePlan(30_000)}${definitions}`;
  const { first, whole, requests } = await render(source);
  assert.match(first[0].html, 'href="https://example.com/spec" title="Title"');
  assert.equal([first[0], whole], [whole[0], renderInOnePass(source)]);
  assert.not(requests.some((text) => text.startsWith('See')));
});

test('what only looks like a definition makes no link', async () => {
  for (const below of ['```ts\n\n[key]: value\n```', 'Words\n[key]: value', '[key]: two words'])
    assert.match(await firstHtml(`Use [key].\n\n${generatePlan(20_000)}${below}\n`), '<p>Use [key].</p>');
  const hidden = `Use [key].\n\n${generatePlan(20_000)}<pre>\n\n[key]: value\n</pre>\n`;
  assert.equal((await render(hidden)).whole, renderInOnePass(hidden));
});

test('passes that begin differently, and the next round, soon ask for the same parts', async () => {
  const plan = generatePlan(60_000);
  const options = { later: 3000 };
  const { requests } = await render(plan, options);
  for (const other of [
    await render(plan, { ...options, room: 2500 }),
    await render(plan.replace('## Task 9', 'A new paragraph.\n\n'.repeat(30) + '## Task 9'), options),
  ])
    assert.ok(other.requests.filter((text) => !requests.includes(text)).length <= 4);
});

test('whatever the screen asks for, the end result is that of one pass', async () => {
  const lines = [
    ...['', '', '', '', 'text', '# Heading', '#\tTab', '===', '- item', '- - -', '12. one', '12 monkeys', '  more'],
    ...['```', '```mermaid', '    code', '> quote', '| a | b |', '|---|---|', '<details>', '</details>', '$$'],
    ...['[1] and [ref][^n]', '[1]: two words', '[1]: /one', '[ref]:', '/two "t"', '[^n]: note', '<pre>', '</pre>'],
    '中文，**加粗**。'.repeat(90),
    'long *line* '.repeat(70),
  ];
  const size = fc.integer({ min: 1, max: 120 });
  const property = fc.asyncProperty(
    fc.array(fc.constantFrom(...lines), { minLength: 6, maxLength: 24 }),
    fc.record({ room: size, first: size, later: size }),
    async (chosen, sizes) => {
      const source = chosen.join('\n');
      assert.equal((await render(source, sizes)).whole, renderInOnePass(source));
    },
  );
  await fc.assert(property, { seed: 6, numRuns: Number(process.env.RUNS ?? 300) });
});

test.run();
