import * as v from 'valibot';
import { NOT_ASKED_AGAIN } from '../../../host/contract/clarify.js';
import type { QuestionEnd } from '../../../host/sessions/log.js';
import { inputOf } from './tool-effects.js';

export const ASK_TOOL = 'ask_user_question';

export const asked = v.object({
  questions: v.array(
    v.object({ id: v.string(), question: v.optional(v.string(), ''), header: v.optional(v.string(), '') }),
  ),
});
export const answered = v.object({
  answers: v.array(v.object({ id: v.string(), selected: v.array(v.string()), custom: v.optional(v.string()) })),
});

export function questionsIn(input: unknown): v.InferOutput<typeof asked>['questions'] {
  const result = v.safeParse(asked, inputOf(input));
  return result.success ? result.output.questions : [];
}

export function isPlanReview(questions: { header: string }[]): boolean {
  return questions.some(({ header }) => header.trimStart().startsWith('[plan-review]'));
}

/** How a question ended, from its logged result or late answer. A call made by code logs no error code, so the words decide. */
export function questionEnd(text: string, isError = false): QuestionEnd {
  if (isError) {
    const reason = text.replace(/^Error: /, '');
    if (reason.startsWith(NOT_ASKED_AGAIN) || /^(?:invalid arguments|unknown tool)/i.test(reason)) return 'not-shown';
    return /cancel|abort|dismiss|interrupt|timed? ?out/i.test(reason) ? 'unanswered' : 'failed';
  }
  const reply = inputOf(text);
  // A result that is too long to log whole is no JSON, and only an answer is that long.
  if (reply === undefined) return text.startsWith('{"answers"') ? 'answered' : 'failed';
  const isAnswer = ({ selected, custom }: { selected: string[]; custom?: string | undefined }): boolean =>
    selected.length > 0 || Boolean(custom?.trim());
  return v.is(answered, reply) && reply.answers.length > 0 && reply.answers.every(isAnswer) ? 'answered' : 'unanswered';
}
