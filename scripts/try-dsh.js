// `npm run dsh`: real DSH with the kit in a scratch home. The model is scripted unless DEEPSEEK_API_KEY is set.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Dsh } from '../test/support/dsh.js';
import { root } from './paths.js';
import { askPlanReview, call, say, startScriptedModel, textOf } from '../test/support/scripted-model.js';

const PLAN_PATH = 'plans/rate-limits.md';
const sample = (name) => readFileSync(join(root, 'demo/plans', name), 'utf8');

/** The payload's first key, which `ask_user_question` escapes and `exit_plan_mode` does not. */
const FEEDBACK = /"decision\\?":/;

function offer(plan, inPlanMode) {
  // DSH wants a native plan to begin with its title, not front matter.
  if (inPlanMode) return call('exit_plan_mode', { plan: plan.slice(plan.indexOf('# ')) });
  dsh.write(PLAN_PATH, plan);
  return askPlanReview(`path: ${PLAN_PATH}\nAdds a limit for each API key`);
}

/** Offers the sample plan, repeats each answer, and meets feedback with the prepared revision. */
function reply({ messages }) {
  const inPlanMode = textOf(messages[0]).includes('You are in plan mode');
  const sinceStep = messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1);
  const result = sinceStep.find(({ role }) => role === 'tool');
  if (!result) return offer(sample('rate-limits.md'), inPlanMode);
  const echo = say(`The scripted model received:\n\n~~~~text\n${sinceStep.map(textOf).join('\n\n')}\n~~~~`);
  return FEEDBACK.test(textOf(result)) ? { ...echo, ...offer(sample('rate-limits.revised.md'), inPlanMode) } : echo;
}

const model = process.env.DEEPSEEK_API_KEY ? undefined : await startScriptedModel(reply);
const dsh = new Dsh(model?.url);
dsh.write('AGENTS.md', /```markdown\s+([^]*?)```/.exec(readFileSync(join(root, 'docs/plan-protocol.md'), 'utf8'))[1]);
// One Ctrl+C arrives several times, through npm and tsx. An unhandled repeat would skip the clean-up.
let stopping;
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
  process.on(signal, () => (stopping ??= dsh.stop().then(() => process.exit())));
await dsh.addPlugin().start();
console.log(`DSH with dsh-review-kit: ${dsh.url}`);
console.log(
  model
    ? 'The model is scripted: send any message, or "/plan anything", to get a plan to review.'
    : 'The model is real: ask it for a plan.',
);
console.log('Ctrl+C stops DSH and removes its scratch home and workspace.');
