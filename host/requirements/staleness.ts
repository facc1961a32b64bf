import { FOLLOW_UPS } from '../contract/follow-ups.js';
import type { Conversation, Message } from '../sessions/conversation.js';
import type { SessionNotice } from '../sessions/index.js';
import { DEFAULTS_SUMMARY } from '../sessions/log.js';
import type { Revision } from './stored.js';

/** Names one of the person's requests. */
export const versionOf = (request: { id: string; seq: number }): string => request.id || `log:${request.seq}`;

/** Whether a note of the kit's carries a decision of the person's. */
function isDecision({ kind, summary }: Message): boolean {
  return kind === 'kit' && (summary === DEFAULTS_SUMMARY || summary === FOLLOW_UPS.notes);
}

/** Whether the person has asked, answered or decided something since the agent wrote a revision. */
export function isStale({ seq, contract }: Revision, conversation: Conversation): boolean {
  const { request, last, answeredAt, planAnswers, turns } = conversation;
  if (request && versionOf(request) !== contract.sourceVersion) return true;

  const isLater = (place: { seq: number; time: number }): boolean =>
    seq === undefined ? place.time > contract.updatedAt : place.seq > seq;
  if (isLater({ seq: last.answer, time: answeredAt })) return true;
  if (planAnswers.some((answer) => !answer.isApproval && isLater(answer))) return true;
  return turns.some(({ index, messages }) => {
    // A message has no time of its own, but it came after the turn before.
    const time = turns[index - 1]?.endedAt ?? 0;
    return messages.some((message) => isDecision(message) && isLater({ seq: message.seq, time }));
  });
}

export function canMakeStale(notice: SessionNotice): boolean {
  if (notice.type === 'message') return notice.message.kind === 'typed' || isDecision(notice.message);
  return ['question-end', 'plan-feedback', 'goal'].includes(notice.type);
}
