import { HELD_BACK } from '../contract/clarify/held-back.js';
import { inQuotes } from '../contract/quote.js';
import type { Ask, Conversation } from '../sessions/conversation.js';
import type { LoggedQuestion } from '../sessions/log.js';
import type { GuardedCall } from '../sessions/ports.js';
import { NOT_ASKED_AGAIN, REFUSED } from '../sessions/refusals.js';

const WAIT = `${REFUSED} ${HELD_BACK.unanswered} has no answer. A dismissed, skipped or timed-out question is not consent. Wait for the user: read and search if it helps, then end your turn.`;
const SAME_STEP = `${REFUSED} ${HELD_BACK.sameStep} with a question to the user, before any answer. Wait for the answer, and make the call again only if it still fits.`;
export const CHILD_WAIT = `${REFUSED} ${HELD_BACK.child} has asked the user a question, and nothing may change until it is answered. Do not try again or find another way. Read and search if it helps, then finish and report what is left to do.`;
export const LOG_UNREAD = `${REFUSED} this session's log could not be read, so a question may still lack its answer. End your turn and tell the user.`;

/** The unanswered asks of the last step that asked, unless the person has since spoken or let the agent go. */
export function openAsks({ asks, last }: Pick<Conversation, 'asks' | 'last'>, releasedThrough: number): Ask[] {
  const latest = asks.findLast(({ end }) => end !== 'not-shown');
  if (!latest || latest.seq <= last.goAhead) return [];
  // A release covers no question that is still to be shown or answered.
  const isReleased = ({ seq, endSeq }: Ask): boolean =>
    (endSeq ?? (seq >= last.reply ? Infinity : seq)) <= releasedThrough;
  return asks.filter(
    (ask) => ask.seq === latest.seq && ask.end !== 'answered' && ask.end !== 'not-shown' && !isReleased(ask),
  );
}

/** Case, numbering, spacing and punctuation do not make a question new. Symbols, as in "C++" and "C#", do. */
function essenceOf(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/^\s*\d+[.、)]\s*(?!\d)/, '')
    .replace(/[\s?!,;:'"“”‘’。、]+|\.(?!\w)/g, '');
}

function isSameQuestion(one: LoggedQuestion, other: LoggedQuestion): boolean {
  return essenceOf(one.text) === essenceOf(other.text) && essenceOf(one.details) === essenceOf(other.details);
}

/**
 * Keeps the agent from pressing a question that the person has just declined, for as long as it is held back.
 * One that was answered is always put again, since the same words may be about something else.
 */
function repetition({ asks, last }: Conversation, callId: string, releasedThrough: number): string | undefined {
  const ask = asks.findLast((other) => other.callId === callId && other.end === undefined);
  // Each round of a plan review repeats its question.
  if (!ask || ask.isPlanReview) return undefined;
  const ended = asks.filter(({ end }) => end !== undefined);
  if (openAsks({ asks: ended, last }, releasedThrough).length === 0) return undefined;
  const declined = ended
    .filter(({ turn, end, seq }) => turn === ask.turn && end === 'unanswered' && seq > last.goAhead)
    .flatMap(({ questions, answeredIds }) => questions.filter(({ id }) => !answeredIds.includes(id)));
  const repeated = ask.questions.find((question) => declined.some((other) => isSameQuestion(question, other)));
  if (!repeated) return undefined;
  return `${NOT_ASKED_AGAIN} you already put ${inQuotes(repeated.text)} in this turn, and it has no answer. End your turn and wait for the user.`;
}

/** Why a call may not run while clarification is on. */
export function refusalOf(
  conversation: Conversation,
  { callId, effect, isByChild }: GuardedCall,
  releasedThrough: number,
): string | undefined {
  if (effect.kind === 'none') return isByChild ? undefined : repetition(conversation, callId, releasedThrough);
  const open = openAsks(conversation, releasedThrough);
  if (isByChild) return open.length > 0 ? CHILD_WAIT : undefined;
  if (open.some(({ end }) => end !== undefined)) return WAIT;
  // An answer does not help a call of the same step: it was written without knowing the answer.
  if (conversation.asks.some(({ seq, end }) => seq === conversation.last.reply && end !== 'not-shown'))
    return SAME_STEP;
  return open.length > 0 ? WAIT : undefined;
}
