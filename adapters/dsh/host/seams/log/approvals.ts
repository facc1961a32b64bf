import * as v from 'valibot';
import type { Answer } from '../../../../../host/contract/answer.js';
import { ACCEPT_LABEL, optionsOf, REVISE_LABEL } from '../../../../../host/contract/plans/options.js';
import { readAsk } from '../questions.js';
import { inputOf } from '../tool-calls.js';

export const EXIT_PLAN_TOOL = 'exit_plan_mode';

/** A question that puts a plan to the person. */
export interface PlanReview {
  id: string;
  /** The label that accepts the plan, if one is known to. */
  accept: string | undefined;
}

const asked = v.object({ questions: v.array(v.unknown()) });
const offering = v.object({ options: v.array(v.object({ label: v.string() })) });
const decided = v.object({ decision: v.string() });

/** The plan reviews among the questions of one call. */
export function reviewsIn(logged: unknown): PlanReview[] {
  const input = inputOf(logged);
  if (!v.is(asked, input)) return [];
  return input.questions.flatMap((question) => {
    const { questions, isPlanReview } = readAsk({ questions: [question] });
    if (!isPlanReview) return [];
    const labels = v.is(offering, question) ? question.options.map(({ label }) => label) : [];
    const { accept } = optionsOf(labels, { accept: ACCEPT_LABEL, revise: REVISE_LABEL });
    return questions.map(({ id }) => ({ id, accept }));
  });
}

export function acceptsPlan({ id, accept }: PlanReview, answers: Answer[]): boolean {
  const answer = answers.find((given) => given.id === id);
  if (!answer || accept === undefined) return false;
  // A label that the question did not offer is sent as free text.
  const written = inputOf(answer.custom);
  return answer.selected.includes(accept) || (v.is(decided, written) && written.decision === accept);
}

/** Reads a result of the tool that is an error, as a refused call and a dismissal are too. */
export function keepsPlanning(resultText: string): boolean {
  return resultText.includes('The user chose to keep planning');
}

/** Reads a result of the tool that is no error. In later 0.2 a dismissal is one too. */
export function leavesPlanMode(resultText: string): boolean {
  return resultText.startsWith('Plan approved');
}
