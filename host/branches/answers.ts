import * as v from 'valibot';
import type { GivenAnswer } from '../contract/branches/index.js';
import type { Ask, Conversation } from '../sessions/conversation.js';

/** As the plan panel sends it. */
const planFeedback = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ comments: v.array(v.object({ quote: v.string(), note: v.string() })), note: v.string() }),
);

/** The comments on a plan, each after the words that it is about. */
function feedbackIn(custom: string): string[] {
  const result = v.safeParse(planFeedback, custom);
  if (!result.success) return [custom];
  const { comments, note } = result.output;
  return [...comments.map(({ quote, note: text }) => (quote ? `“${quote}”: ${text}` : text)), note];
}

/** The questions of one call that have an answer. Of a plan review, only written feedback counts. */
export function givenIn({ questions, answers: given, isPlanReview }: Ask): GivenAnswer[] {
  return questions.flatMap(({ id, text: question }) => {
    const { selected = [], custom = '' } = given.find((answer) => answer.id === id) ?? {};
    const answers = (isPlanReview ? feedbackIn(custom) : [...selected, custom]).filter((words) => words.trim() !== '');
    if (answers.length === 0) return [];
    return isPlanReview ? { question: '', answers, isOnPlan: true } : { question, answers };
  });
}

interface Span {
  turn: { number: number };
  /** What is dropped lies after this. */
  afterSeq: number;
  /** The end of the work that the message led to. */
  throughSeq: number;
  resent: { seq: number }[];
}

/** What the person answered in the work that is redone, with what was carried into it from an earlier attempt. */
export function answersOf(
  { asks }: Conversation,
  { turn, afterSeq, throughSeq, resent }: Span,
  told: { turn: number; answers?: GivenAnswer[] | undefined }[],
): GivenAnswer[] {
  const isDropped = ({ endSeq = -1 }: Ask): boolean =>
    endSeq > afterSeq && endSeq <= throughSeq && !resent.some(({ seq }) => seq === endSeq);
  const carried = told.find((telling) => telling.turn === turn.number)?.answers ?? [];
  const all = [...carried, ...asks.filter(isDropped).flatMap(givenIn)];
  return [...new Map(all.map((answer) => [JSON.stringify(answer), answer])).values()];
}
