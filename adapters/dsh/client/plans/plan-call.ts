import type { Answer } from '../../../../host/contract/answer.js';
import type { PlanDecision } from '../../../../host/contract/plans/decision.js';
import { ACCEPT_LABEL, optionsOf, REVISE_LABEL } from '../../../../host/contract/plans/options.js';
import { fileNameOf, type RoundMark } from '../../../../host/contract/plans/records.js';
import type { Question } from '../seams/pending-question.js';
import { parseJson, wasStopped, type ToolCall } from '../seams/tool-calls.js';
import { planQuestionOf } from './plan-question.js';

/** A call that put a plan to the person, as the transcript alone tells it. */
export interface PlanCall {
  markdown: string;
  path: string;
  /** `late` is a question whose time ran out, and that may have been answered afterwards. */
  state: 'writing' | 'waiting' | 'accepted' | 'revise' | 'answered' | 'unanswered' | 'late' | 'stopped' | 'failed';
  /** The option of the agent's own that was chosen. */
  label?: string | undefined;
  /** From the panel, or typed into DSH's own card. */
  feedback?: Partial<PlanDecision> | undefined;
}

type Ending = Omit<PlanCall, 'markdown' | 'path'>;

const KEPT_PLANNING = /^Error: The user chose to keep planning(?:; their feedback: ([^]*))?/;
const DISMISSED = /^Error: the user (?:cancelled|dismissed)/i;

function feedbackIn(text: string): Partial<PlanDecision> {
  const sent = parseJson(text) as Partial<PlanDecision> | undefined;
  return Array.isArray(sent?.comments) && typeof sent.note === 'string' ? sent : { note: text };
}

/** Undefined where the call has an answer. */
function endingWithoutAnswer(call: ToolCall): Ending | undefined {
  const { input, result } = call;
  if (!result) return { state: input ? 'waiting' : 'writing' };
  if (!result.isError) return undefined;
  if (wasStopped(call)) return { state: 'stopped' };
  return { state: DISMISSED.test(result.text) ? 'unanswered' : 'failed' };
}

function endingOfAnswer(text: string, labels: string[]): Ending {
  const reply = parseJson(text) as { answers?: Answer[]; pending?: boolean } | undefined;
  // Only feedback is long enough for the log to cut it.
  if (!reply) return { state: 'revise' };
  if (reply.pending) return { state: 'late' };
  const { selected = [], custom } = reply.answers?.[0] ?? {};
  const feedback = custom ? feedbackIn(custom) : undefined;
  const label = feedback?.decision ?? selected[0];
  if (label === undefined) return { state: feedback ? 'answered' : 'unanswered', feedback };
  const { accept, revise = REVISE_LABEL } = optionsOf(labels, { accept: ACCEPT_LABEL, revise: REVISE_LABEL });
  if (label === accept) return { state: 'accepted', feedback };
  return label === revise ? { state: 'revise', feedback } : { state: 'answered', label, feedback };
}

/** Reads a call of `exit_plan_mode`. DSH reports feedback as an error, and later 0.2 a dismissal as a success. */
export function readPlanMode(call: ToolCall): PlanCall {
  const { plan } = { ...(parseJson(call.input) as { plan?: unknown }) };
  const text = call.result?.text ?? '';
  const [keptPlanning, words] = KEPT_PLANNING.exec(text) ?? [];
  const ending: Ending = keptPlanning
    ? { state: 'revise', feedback: words ? feedbackIn(words) : undefined }
    : (endingWithoutAnswer(call) ?? { state: text.startsWith('Plan approved') ? 'accepted' : 'unanswered' });
  return { markdown: typeof plan === 'string' ? plan : '', path: '', ...ending };
}

/** Reads a call of `ask_user_question`. Undefined unless its one question is a plan review. */
export function readPlanQuestion(call: ToolCall): PlanCall | undefined {
  if (!call.input.includes('[plan-review]')) return undefined;
  try {
    const { questions } = JSON.parse(call.input) as { questions: Question[] };
    // The panel leaves a question with more options to DSH's card, but it is a plan all the same.
    const asked = planQuestionOf(
      questions.map((question) => ({ ...question, options: [] })),
      false,
    );
    const labels = questions[0]?.options?.map(({ label }) => label) ?? [];
    if (typeof asked?.markdown !== 'string') return undefined;
    return { ...asked, ...(endingWithoutAnswer(call) ?? endingOfAnswer(call.result?.text ?? '', labels)) };
  } catch {
    // Input of another shape is left to DSH's row, which shows what was wrong with it.
    return undefined;
  }
}

/** The round that was shown or answered while the call was open. The log and the rounds go by the host's clock. */
export function roundOf(
  marks: readonly RoundMark[],
  { startedAt, result }: ToolCall,
  plan: PlanCall,
): RoundMark | undefined {
  const isDuring = (time = 0): boolean => time >= startedAt && time <= (result?.at ?? Infinity);
  const during = marks.filter(
    ({ path, shownAt, answeredAt }) => !path === !plan.path && (isDuring(shownAt) || isDuring(answeredAt)),
  );
  // Calls of one step may be open together. A link gives a file another name.
  return during.findLast(({ path }) => fileNameOf(path) === fileNameOf(plan.path)) ?? during.at(-1);
}
