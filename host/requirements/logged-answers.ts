import type { Answer } from '../contract/answer.js';
import { maxLengthIn, type RequirementItem } from '../contract/requirements/items.js';
import type { Ask, Conversation } from '../sessions/conversation.js';
import { keyOf, withDismissal } from './record-state.js';
import type { RecordState } from './stored.js';

/** How every release has begun what "Use defaults" puts in the place of an answer. */
const DEFAULTS_START = 'Use your recommended defaults';

function shortened(text: string): string {
  const limit = maxLengthIn('answers');
  return text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

function wordsOf({ selected, custom = '' }: Answer): string {
  const own = custom.startsWith(DEFAULTS_START) ? '' : custom.trim();
  return [...selected, own].filter((words) => words !== '').join('; ');
}

function answersTo({ questions, answers, endSeq }: Ask): RequirementItem[] {
  const unmatched = [...answers];
  return questions.flatMap(({ id, text: asked }, index) => {
    // A model may give two questions one id. They are then answered in order.
    const at = unmatched.findIndex((answer) => answer.id === id);
    const [answer] = at < 0 ? [] : unmatched.splice(at, 1);
    const text = answer ? shortened(wordsOf(answer)) : '';
    if (text === '') return [];
    const question = shortened(asked.trim());
    return {
      id: `answers-${endSeq}-${index + 1}`,
      part: 'answers',
      text,
      question,
      source: 'answer',
      isConfirmed: true,
    };
  });
}

function withAnswer(state: RecordState, answer: RequirementItem, seq: number, revision: number): RecordState {
  const key = keyOf({ part: 'questions', text: answer.question ?? '' });
  const open = state.items.find((item) => item.part === 'questions' && keyOf(item) === key);
  const isRepeat = ({ question, text }: RequirementItem): boolean =>
    question === answer.question && text === answer.text;
  // A repeated answer moves to the end, since the last to a question is the one that holds.
  const items = [...state.items.filter((item) => item !== open && !isRepeat(item)), answer];
  const joined = { ...state, items, touchedAt: { ...state.touchedAt, [answer.id]: seq } };
  return open ? withDismissal(joined, { item: open, how: 'answered', revision }) : joined;
}

/**
 * The state with the answers to clarifying questions that have been logged since it was saved.
 * They are read from the log until the next save, so neither a crash nor a branch can lose one.
 */
export function withLoggedAnswers(
  state: RecordState,
  conversation: Conversation | undefined,
  revision: number,
): RecordState {
  if (!conversation || conversation.last.answer <= state.answersThrough) return state;
  const joined = conversation.asks
    .filter(({ isPlanReview, endSeq = -1 }) => !isPlanReview && endSeq > state.answersThrough)
    .sort((a, b) => (a.endSeq ?? 0) - (b.endSeq ?? 0))
    .flatMap((ask) => answersTo(ask).map((answer) => ({ answer, seq: ask.endSeq ?? -1 })))
    .reduce((sofar, { answer, seq }) => withAnswer(sofar, answer, seq, revision), state);
  return { ...joined, answersThrough: conversation.last.answer };
}
