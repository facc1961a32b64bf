import * as v from 'valibot';
import type { Answer } from '../../../../host/contract/answer.js';
import type { LoggedQuestion, QuestionEnd } from '../../../../host/sessions/log.js';
import { inputOf, wasTurnedAway } from './tool-calls.js';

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

function endOfFailure(text: string): QuestionEnd {
  if (wasTurnedAway(text)) return 'not-shown';
  return /cancel|abort|dismiss|interrupt|timed? ?out/i.test(text) ? 'unanswered' : 'failed';
}

/** How a question ended, from the text of its logged result or late answer. */
export function readEnd(
  text: string,
  isError = false,
): { end: QuestionEnd; answeredIds: string[]; staysOpen: boolean } {
  if (isError) return { end: endOfFailure(text), answeredIds: [], staysOpen: false };
  const value = inputOf(text);
  // A result that is too long to log whole is no JSON, and only an answer is that long.
  if (value === undefined)
    return { end: text.startsWith('{"answers"') ? 'answered' : 'failed', answeredIds: [], staysOpen: false };
  const { answers, staysOpen } = readReply(value);
  const given = answers.filter(({ selected, custom }) => selected.length > 0 || custom?.trim());
  const isComplete = answers.length > 0 && given.length === answers.length;
  return { end: isComplete ? 'answered' : 'unanswered', answeredIds: given.map(({ id }) => id), staysOpen };
}
