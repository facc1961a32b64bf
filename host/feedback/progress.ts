import type { RoundMessage, RoundProgress } from '../contract/feedback/rounds.js';
import { isByPerson, type Conversation, type Message, type Turn } from '../sessions/conversation.js';
import { digestOf, requestIdOf, type MessageRound } from './message-rounds.js';

export interface SessionState {
  sessionId: string;
  conversation: Conversation;
  isRunning: boolean;
}

/** `left-behind` was still queued where a branch parted. `unknown` is a log that does not name its prompts. */
export type Fate = RoundProgress | 'withdrawn' | 'left-behind' | 'unknown';

function messageIdOf({ copyId, requestId }: RoundMessage, conversation: Conversation): string | undefined {
  return copyId ?? conversation.prompts.get(requestId);
}

/** A queued message can be edited, and is then no longer the feedback. */
export function saysTheSame({ text, images, attachments }: Message, { digest }: RoundMessage): boolean {
  return images.length + attachments.length === 0 && digestOf(text.trim()) === digest;
}

/** The round's message, once a turn has taken it. */
export function findMessage(
  sent: RoundMessage,
  conversation: Conversation,
): { message: Message; turn: Turn } | undefined {
  const messageId = messageIdOf(sent, conversation) ?? '';
  const turn = conversation.turnOf(messageId);
  const message = turn?.messages.find(({ id }) => id === messageId);
  return turn && message && { message, turn };
}

function progressIn(turn: Turn, message: Message, sent: RoundMessage, session: SessionState): RoundProgress {
  // A runtime may never log the end of a turn that was stopped.
  const isWorking = !turn.hasEnded && session.isRunning && turn === session.conversation.turns.at(-1);
  if (!turn.isComplete) return { state: isWorking ? 'working' : 'interrupted', turn: turn.number };
  return {
    state: 'answered',
    turn: turn.number,
    answer: turn.replies.findLast(({ seq, text }) => seq > message.seq && text.trim() !== '')?.text,
    isSoleRequest: turn.messages.filter(isByPerson).length === 1 && saysTheSame(message, sent),
  };
}

/** What the session's log says has become of a round's message. */
export function fateOf({ message: sent, decisionId = '' }: MessageRound, session: SessionState): Fate {
  const { sessionId, conversation } = session;
  const taken = findMessage(sent, conversation);
  if (taken) return progressIn(taken.turn, taken.message, sent, session);
  const messageId = messageIdOf(sent, conversation);
  if (messageId === undefined) return sent.isReturned ? 'left-behind' : 'unknown';
  const isOwn = sent.requestId === requestIdOf({ sessionId, kind: sent.kind, id: sent.subjectId }, decisionId);
  if (!isOwn) return 'left-behind';
  if (!conversation.queued.has(messageId)) return 'withdrawn';
  // Whatever is ahead of it may be withdrawn or steered, so only the next turn is sure not to be too late.
  const last = conversation.turns.at(-1);
  const isBeingTaken = last !== undefined && !last.hasEnded && last.messages.length === 0;
  return { state: 'queued', turn: (last?.number ?? 0) + (isBeingTaken ? 0 : 1) };
}
