// `npm run dsh`: real DSH with the kit in a scratch home. The model is scripted unless DEEPSEEK_API_KEY is set.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Dsh } from './dsh.js';
import { root } from './paths.js';
import { askPlanReview, call, say, startScriptedModel, textOf } from './scripted-model.js';

const sample = (name) => readFileSync(join(root, 'demo/plans', name), 'utf8');

/** Offers the sample plan, answers feedback with its prepared revision, and stops on anything else. */
function reply({ messages }) {
  const sinceStep = messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1);
  const result = sinceStep.find(({ role }) => role === 'tool');
  if (result && !textOf(result).includes('decision'))
    return say(`The scripted model received:\n\n${sinceStep.map(textOf).join('\n\n')}`);
  const plan = sample(result ? 'rate-limits.revised.md' : 'rate-limits.md');
  if (/You are in plan mode/i.test(textOf(messages[0])))
    return call('exit_plan_mode', { plan: plan.slice(plan.indexOf('# ')) });
  return askPlanReview(`path: ${dsh.write('plan.md', plan)}\nPlease review the plan.`);
}

const model = process.env.DEEPSEEK_API_KEY ? undefined : await startScriptedModel(reply);
const dsh = new Dsh(model?.url);
dsh.write('AGENTS.md', /```markdown\n([^]*?)\n```/.exec(readFileSync(join(root, 'docs/plan-protocol.md'), 'utf8'))[1]);
await dsh.addPlugin().start();
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => dsh.stop().then(() => process.exit()));
console.log(`DSH with dsh-review-kit: ${dsh.url}`);
console.log(
  model
    ? 'The model is scripted: send any message, or "/plan anything", to get a plan to review.'
    : 'The model is real: ask it for a plan.',
);
console.log('Ctrl+C stops DSH and removes its scratch home and workspace.');
