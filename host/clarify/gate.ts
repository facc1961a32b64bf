import { NOT_ASKED_AGAIN } from '../contract/clarify.js';
import type { GuardedCall } from '../ports.js';
import type { Ask, Conversation } from '../sessions/conversation.js';

const WAIT =
  'Refused: you asked the user a question and have no answer. A dismissed, skipped or timed-out question is not consent. Wait for the user: read and search if it helps, then end your turn.';
const SAME_STEP =
  'Refused: this call was issued together with a question to the user, before any answer. Wait for the answer, and make the call again only if it still fits.';

/** The unanswered questions of the last step that asked any, unless the person has since spoken or let the agent go. */
export function openAsks({ asks, last }: Conversation, releasedThrough: number): Ask[] {
  const latest = asks.findLast(({ end }) => end !== 'not-shown');
  if (!latest || latest.seq <= Math.max(last.goAhead, releasedThrough)) return [];
  return asks.filter(({ seq, end }) => seq === latest.seq && end !== 'answered' && end !== 'not-shown');
}

/** Case, numbering, spacing and punctuation do not make a question new. Symbols, as in "C++" and "C#", do. */
function essenceOf(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/^\s*\d+[.、)]\s*(?!\d)/, '')
    .replace(/[\s?!,;:'"“”‘’。、]+|\.(?!\w)/g, '');
}

function repetition({ asks }: Conversation, callId: string): string | undefined {
  const ask = asks.findLast((other) => other.callId === callId);
  // Each round of a plan review repeats its question.
  if (!ask || ask.isPlanReview) return undefined;
  const earlier = asks.filter(({ turn, end }) => turn === ask.turn && (end === 'answered' || end === 'unanswered'));
  for (const text of ask.texts) {
    const first = earlier.find(({ texts }) => texts.map(essenceOf).includes(essenceOf(text)));
    if (!first) continue;
    const advice =
      first.end === 'answered' ? 'Use the answer that you were given.' : 'End your turn and wait for the user.';
    return `${NOT_ASKED_AGAIN} you already put ${JSON.stringify(text)} in this turn. ${advice}`;
  }
  return undefined;
}

/** Why a call may not run while clarification is on. */
export function refusalOf(
  conversation: Conversation,
  { callId, effect }: GuardedCall,
  releasedThrough: number,
): string | undefined {
  if (effect.kind === 'none') return repetition(conversation, callId);
  const open = openAsks(conversation, releasedThrough);
  if (open.some(({ end }) => end !== undefined)) return WAIT;
  // An answer does not help a call of the same step: it was written without knowing the answer.
  if (conversation.asks.some(({ seq, end }) => seq === conversation.last.reply && end !== 'not-shown'))
    return SAME_STEP;
  return open.length > 0 ? WAIT : undefined;
}
