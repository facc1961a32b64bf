// Reads the calls and results of the tool with which an agent asks the person.
import * as v from 'valibot';
import type { Answer } from '../contract/answer.js';
import { ACCEPT_LABEL, optionsOf, REVISE_LABEL } from '../contract/plans/options.js';
import type { LoggedQuestion, QuestionEnd } from './log.js';
import { inputOf } from './tool-input.js';

export const ASK_TOOL = 'ask_user_question';

const asked = v.object({
  questions: v.array(
    v.object({
      id: v.string(),
      question: v.optional(v.string(), ''),
      header: v.optional(v.string(), ''),
      options: v.optional(v.unknown()),
    }),
  ),
});
const answered = v.object({
  answers: v.array(v.object({ id: v.string(), selected: v.array(v.string()), custom: v.optional(v.string()) })),
});
const timedOut = v.object({ pending: v.literal(true) });

/** What a call of the tool asks, from its input as a value or as JSON. A late answer repeats it. */
export function readAsk(input: unknown): { questions: LoggedQuestion[]; isPlanReview: boolean } {
  const result = v.safeParse(asked, inputOf(input));
  const questions = result.success ? result.output.questions : [];
  return {
    questions: questions.map(({ id, question, header, options }) => ({
      id,
      text: question,
      details: JSON.stringify([header, options]),
    })),
    isPlanReview: questions.some(({ header }) => header.trimStart().startsWith('[plan-review]')),
  };
}

/** What the person gave, from the tool's value or a late answer. A question that timed out is answered later. */
export function readReply(value: unknown): { answers: Answer[]; staysOpen: boolean } {
  return { answers: v.is(answered, value) ? value.answers : [], staysOpen: v.is(timedOut, value) };
}

/** A call counts as answered only if none of its questions was skipped. */
export function endOf(answers: Answer[]): { end: QuestionEnd; answeredIds: string[] } {
  const given = answers.filter(({ selected, custom }) => selected.length > 0 || custom?.trim());
  const isComplete = answers.length > 0 && given.length === answers.length;
  return { end: isComplete ? 'answered' : 'unanswered', answeredIds: given.map(({ id }) => id) };
}

/** A question that puts a plan to the person. */
export interface PlanReview {
  id: string;
  /** The label that accepts the plan, if one is known to. */
  accept: string | undefined;
}

const listed = v.object({ questions: v.array(v.unknown()) });
const offering = v.object({ options: v.array(v.object({ label: v.string() })) });
const decided = v.object({ decision: v.string() });

/** The plan reviews among the questions of one call. */
export function reviewsIn(logged: unknown): PlanReview[] {
  const input = inputOf(logged);
  if (!v.is(listed, input)) return [];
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
