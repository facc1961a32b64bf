import * as v from 'valibot';
import { NOT_ASKED_AGAIN, REFUSED } from '../../../../host/contract/clarify/index.js';
import type { QuestionEnd } from '../../../../host/sessions/log.js';
import { inputOf } from '../seams/tool-effects.js';

export const ASK_TOOL = 'ask_user_question';

export const asked = v.object({
  questions: v.array(
    v.object({
      id: v.string(),
      question: v.optional(v.string(), ''),
      header: v.optional(v.string(), ''),
      options: v.optional(v.unknown()),
    }),
  ),
});
export const answered = v.object({
  answers: v.array(v.object({ id: v.string(), selected: v.array(v.string()), custom: v.optional(v.string()) })),
});

/** The result of a timed question that ran out. It stays open, and is answered by a message. */
export const timedOut = v.object({ pending: v.literal(true) });

export function questionsIn(input: unknown): v.InferOutput<typeof asked>['questions'] {
  const result = v.safeParse(asked, inputOf(input));
  return result.success ? result.output.questions : [];
}

export function isPlanReview(questions: { header: string }[]): boolean {
  return questions.some(({ header }) => header.trimStart().startsWith('[plan-review]'));
}

/** Whether a failed call was turned away before it began. A call made by code logs no error code, so the words decide. */
export function wasTurnedAway(errorText: string): boolean {
  const reason = errorText.replace(/^Error: /, '');
  return (
    [NOT_ASKED_AGAIN, REFUSED].some((start) => reason.startsWith(start)) ||
    /^(?:invalid arguments|unknown tool)/i.test(reason)
  );
}

/** How a question ended, from its logged result or late answer. */
export function questionEnd(
  text: string,
  isError = false,
): { end: QuestionEnd; answeredIds: string[]; staysOpen: boolean } {
  const reply = isError ? undefined : inputOf(text);
  const answers = v.is(answered, reply) ? reply.answers : [];
  const answeredIds = answers
    .filter(({ selected, custom }) => selected.length > 0 || custom?.trim())
    .map(({ id }) => id);
  const end = (): QuestionEnd => {
    if (isError && wasTurnedAway(text)) return 'not-shown';
    if (isError) return /cancel|abort|dismiss|interrupt|timed? ?out/i.test(text) ? 'unanswered' : 'failed';
    // A result that is too long to log whole is no JSON, and only an answer is that long.
    if (reply === undefined) return text.startsWith('{"answers"') ? 'answered' : 'failed';
    return answers.length > 0 && answeredIds.length === answers.length ? 'answered' : 'unanswered';
  };
  return { end: end(), answeredIds, staysOpen: v.is(timedOut, reply) };
}
