import type { InstructionPort } from '../sessions/ports.js';

const ORDER = 89940;

/** Sent with every request, so it is kept short. */
const textWith = (lead: string): string => `# Plan review

Before large, risky or hard-to-undo work, or when asked for a plan, get your plan reviewed; not for small, clear tasks. ${lead} ask_user_question with one question: header "[plan-review]", question "path: <Markdown file in the workspace>" or the plan itself, options "Accept plan" and "Revise plan". Start only after "Accept plan". Feedback is JSON: act on its note and comments, answer the comments by number in your message, then ask again, even if nothing changed.`;

/** Tells an agent when and how to ask for a review. One that cannot ask, as in a headless run, is told nothing. Returns a disposer. */
export function instructOnPlans(port: InstructionPort, isOn: () => boolean): () => void {
  const text = textWith(port.lacksPlanMode ? 'Call' : 'In plan mode use exit_plan_mode. Otherwise call');
  return port.instruct('plans', ORDER, () => (isOn() ? text : ''), 'ask_user_question');
}
