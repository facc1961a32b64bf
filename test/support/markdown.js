import { PAGE_BUDGET, WORKER_BUDGET } from '../../elements/markdown/render/limits.ts';
import { renderDocument } from '../../elements/markdown/render/render-document.ts';
import { renderPart } from '../../elements/markdown/render/render-part.ts';

/** Renders without a DOM. There is no time limit unless one is given, so results do not depend on the machine. */
export async function renderBlocks(source, { lengths, onPage = false, milliseconds = Infinity } = {}) {
  const engine = {
    budget: onPage ? PAGE_BUDGET : WORKER_BUDGET,
    render: async (request) => renderPart({ ...request, milliseconds }),
  };
  const chunks = [];
  for await (const { index, blocks } of renderDocument(source, engine, lengths)) chunks[index] = blocks;
  return Object.assign(chunks.flat(), { chunkCount: chunks.length });
}

export function renderInOnePass(text) {
  return renderPart({ text, base: 0, isComplete: true, definitions: [], milliseconds: Infinity }).blocks;
}

export async function renderHtml(source) {
  return (await renderBlocks(source)).map((block) => block.html).join('');
}

const WORDS =
  'cache index queue worker schema token retry limit deploy rollback migrate verify session record bucket header client route'.split(
    ' ',
  );
const CHINESE = ['迁移数据库之前先备份', '缓存失效后回源查询', '部署失败时自动回滚', '为每个请求记录耗时'];

/** Picks items at random, always the same ones for one seed. */
export function seededPicker(seed) {
  let state = seed;
  return (items) => items[((state = (Math.imul(state, 1103515245) + 12345) >>> 0) >>> 16) % items.length];
}

/** A plan-shaped document of about `length` characters, always the same for one seed. Its sections share boilerplate, as real ones do. */
export function generatePlan(length, seed = 1) {
  const pick = seededPicker(seed);
  const words = (count) => Array.from({ length: count }, () => pick(WORDS)).join(' ');
  let plan = '# Generated plan\n\n';
  for (let task = 1; plan.length < length; task++) {
    plan += `## Task ${task}: ${words(3)}\n\nThe ${words(9)} uses **${words(2)}** and \`${pick(WORDS)}${task}()\`. Then ${words(14)}, see [notes](https://example.com/${task}).\n\n`;
    plan += `- [ ] Write ${words(6)}\n- [ ] Check ${words(7)}\n  - ${words(5)}\n- [ ] Run the tests\n\n${pick(CHINESE)}，${pick(CHINESE)}（第 ${task} 步）。\n\n`;
    if (task % 2 === 0)
      plan += `\`\`\`ts\nexport function ${pick(WORDS)}${task}(input: string): number {\n  // ${words(5)}\n  return input.length + ${task};\n}\n\`\`\`\n\n`;
    if (task % 3 === 0)
      plan += `| Step | Owner | Risk |\n|---|---|---|\n| ${words(3)} | ${words(1)} | ${words(4)} |\n| ${words(3)} | ${words(1)} | ${words(4)} |\n\n`;
  }
  return plan;
}
