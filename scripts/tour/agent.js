// The scripted model of `npm run dsh`. It reads where it is from the request alone, so it also works in a branch.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { STARTING_FILES } from '../../demo/script/project.ts';
import { APPROVAL_NOTE } from '../../host/branches/wording.ts';
import { askPlanReview, call, say, textOf } from '../../test/support/scripted-model.js';
import { root } from '../paths.js';
import { REWORK, WORK } from './project.js';

const PLAN_PATH = 'plans/rate-limits.md';
/** The payload's first key, which `ask_user_question` escapes and `exit_plan_mode` does not. */
const FEEDBACK = /"decision\\?":/;
const APPROVAL = /"selected":\["Accept plan"\]|^Plan approved/;

const REPORTS = {
  [WORK]: 'The limiter is in `src/limits/bucket.ts`, and the gateway calls it. The old throttle is gone.',
  [REWORK]: '`src/limits/bucket.ts`: requests now pass while Redis is down. A script changes nothing else.',
};

const sample = (name) => readFileSync(join(root, 'demo/plans', name), 'utf8');
const shell = (command, description) => call('bash', { command, description });

export function setUpTour(dsh) {
  for (const [path, text] of Object.entries(STARTING_FILES)) dsh.write(path, text);
}

function offer(dsh, plan, inPlanMode) {
  // DSH wants a native plan to begin with its title, not front matter.
  if (inPlanMode) return call('exit_plan_mode', { plan: plan.slice(plan.indexOf('# ')) });
  dsh.write(PLAN_PATH, plan);
  return askPlanReview(`path: ${PLAN_PATH}\nAdds a limit for each API key`);
}

/** Repeats what it was told, and takes the next of: plan, revise, work, and work again after feedback. */
export function tourReply(dsh, { messages }) {
  const inPlanMode = textOf(messages[0]).includes('You are in plan mode');
  const lastStep = messages.findLastIndex(({ role }) => role === 'assistant');
  const news = messages.slice(lastStep + 1);
  const heard = news.map(textOf).join('\n\n');
  const echo = say(`The scripted model received:\n\n~~~~text\n${heard}\n~~~~`);
  const work = () => ({ ...echo, ...shell(WORK, 'Add the limiter') });

  if (heard.includes(APPROVAL_NOTE.text)) return work();
  if (heard.includes('# Feedback on your changes')) return { ...echo, ...shell(REWORK, 'Revise the limiter') };
  if (heard.includes('# Feedback on your reply')) return echo;
  const result = news.find(({ role }) => role === 'tool');
  if (!result) return offer(dsh, sample('rate-limits.md'), inPlanMode);

  const { command } = JSON.parse(messages[lastStep].tool_calls[0].function.arguments);
  if (command) return say(REPORTS[command]);
  if (APPROVAL.test(textOf(result))) return work();
  if (FEEDBACK.test(textOf(result))) return { ...echo, ...offer(dsh, sample('rate-limits.revised.md'), inPlanMode) };
  return echo;
}
