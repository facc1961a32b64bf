import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { piecesOf } from '../../elements/markdown/markdown-diff/pieces.ts';
import { blockSteps, isChange, sectionsOf } from '../../elements/markdown/markdown-diff/sections.ts';
import { sketchOf } from '../../elements/markdown/markdown-diff/sketch.ts';
import { WORKER_BUDGET } from '../../elements/markdown/render/limits.ts';
import { RememberingEngine } from '../../elements/markdown/render/remembering-engine.ts';
import { renderPart } from '../../elements/markdown/render/render-part.ts';
import { runNow } from '../../elements/markdown/work.ts';
import { generatePlan, renderBlocks } from '../support/markdown.js';
import { suite } from '../support/suite.js';

const test = suite('the first screen of a comparison');

/** Each fold, and the place and HTML of each block that shows. */
const outlineOf = (sections) =>
  sections.flatMap(({ isFolded, steps }) =>
    isFolded ? 'fold' : steps.map((step) => [isChange(step) && step.before, step.after]),
  );

async function sketch(before, after, kept = []) {
  let parsed = 0;
  const parse = (source) => {
    parsed += source.length;
    return renderBlocks(source);
  };
  const sections = await sketchOf({ before, after, kept, length: 3000, parse });
  return { outline: outlineOf(sections), parsed };
}

test('source is cut between blocks, and never inside a fence, a list, a formula or a folding section', () => {
  const pieces = [
    '# Title',
    'Text\nthat wraps',
    '````md\n```\n\n# No heading\n```\n````',
    '- one\n\n  more\n\n- two',
    '$$\na\n\nb\n$$',
    '<details>\n<summary>Why</summary>\n\nBecause\n\n</details>',
    'End',
  ];
  assert.equal(
    piecesOf(pieces.join('\n\n')).map(({ text }) => text),
    pieces,
  );
});

test('it is how the full comparison begins, wherever the edits are', async () => {
  const before = generatePlan(12_000);
  const blocks = await renderBlocks(before);
  const edits = fc.array(fc.tuple(fc.nat(blocks.length - 1), fc.constantFrom('edit', 'add', 'remove')), {
    minLength: 1,
    maxLength: 5,
  });
  const property = fc.asyncProperty(edits, fc.nat(before.length - 200), async (chosen, keptStart) => {
    const sources = blocks.map(({ start, end }) => before.slice(start, end));
    for (const [index, how] of chosen) {
      const source = sources[index];
      const edited = { edit: source.replace(/ |步/, ' new '), add: `${source}\n\nAdded ${index}.`, remove: '' };
      sources[index] = edited[how];
    }
    const after = `${sources.filter(Boolean).join('\n\n')}\n`;
    const kept = [{ start: keptStart, end: keptStart + 10 }];
    const full = outlineOf(runNow(sectionsOf(runNow(blockSteps(blocks, await renderBlocks(after))), kept)));
    const { outline } = await sketch(before, after, kept);
    assert.ok(outline.length > 0);
    assert.equal(outline, full.slice(0, outline.length));
  });
  await fc.assert(property, { seed: 15, numRuns: Number(process.env.RUNS ?? 25) });
});

test('it parses as little of a long plan as of a short one', async () => {
  const plan = generatePlan(1_000_000);
  const revisions = [`Read this.\n\n${plan}`, `${plan}The end.\n`, plan.replace(/\b(?:The|Task|Run)\b/g, 'New')];
  for (const after of revisions) {
    const { outline, parsed } = await sketch(plan, after);
    assert.ok(outline.length > 0 && parsed < 12_000, `parsed ${parsed}`);
  }
  const rewrapped = await sketch(plan, plan.replaceAll(' uses ', '\nuses '));
  assert.equal([rewrapped.outline, rewrapped.parsed < 45_000], [[], true]);
});

test('a part is parsed once wherever it stands, and again if its definitions differ or it was forgotten', async () => {
  const render = async (request) => renderPart({ ...request, milliseconds: Infinity });
  let parses = 0;
  const counting = { budget: WORKER_BUDGET, render: (request) => (parses++, render(request)) };
  const engine = new RememberingEngine(counting, 2500);
  const text = `${generatePlan(900)}[own]: /own\n\nSee [own], [far], $x^2$, \`src/a.ts\` and ![a](a.png).\n\n<details>\n\n# In\n\n</details>\n`;
  const far = (url) => [{ label: 'far', isFootnote: false, url, title: '', start: 0 }];
  const requests = [
    [10, far('/a'), 1],
    [500, far('/a'), 1],
    [500, far('/b'), 2],
    [500, [], 3],
    [10, far('/a'), 4],
  ];
  for (const [base, definitions, count] of requests) {
    const request = { text, base, isComplete: true, definitions };
    assert.equal([await engine.render(request), parses], [await render(request), count]);
  }
});

test.run();
