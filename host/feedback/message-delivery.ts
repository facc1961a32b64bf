import type * as v from 'valibot';
import { KitError } from '../contract/errors.js';
import { isEmptyFeedback } from '../contract/feedback/comments.js';
import type { message } from '../contract/feedback/schemas.js';
import { feedbackMessage } from '../contract/feedback/wording.js';
import type { Conversation } from '../sessions/conversation.js';
import type { Sessions } from '../sessions/index.js';
import { digestOf, requestIdOf, type MessageRounds } from './message-rounds.js';
import type { RoundRecorder } from './round-recorder.js';

type OutgoingMessage = v.InferOutput<typeof message>;

export interface MessageDeliveryOptions {
  sessions: Sessions;
  sent: MessageRounds;
  recorder: RoundRecorder;
}

/** Whether a turn stands between a reply and the feedback on it. Asked again after sending, the answer is the same. */
function isEarlierReply(conversation: Conversation, replyId: string, requestId: string): boolean {
  const messageId = conversation.prompts.get(requestId);
  const ownTurn = messageId === undefined ? undefined : conversation.turnOf(messageId);
  const lastIndex = (ownTurn?.index ?? conversation.turns.length) - 1;
  return (conversation.turnOf(replyId)?.index ?? lastIndex) < lastIndex;
}

/** Sends feedback as one message from the person, and keeps its round. */
export class MessageDelivery {
  constructor(private readonly options: MessageDeliveryOptions) {}

  /** Resolves once the message is in the session, where it waits for a running turn. Idempotent by `id`. */
  async send({ subject, id, feedback, snapshot, timeZone }: OutgoingMessage): Promise<void> {
    if (isEmptyFeedback(feedback))
      throw new KitError('INVALID_INPUT', 'There is no feedback to send.', { params: { reason: 'no-feedback' } });
    const { sessions, sent, recorder } = this.options;
    const requestId = requestIdOf(subject, id);
    const conversation = await sessions.find(subject.sessionId);
    const isEarlier = subject.kind === 'reply' && conversation && isEarlierReply(conversation, subject.id, requestId);
    const text = feedbackMessage(feedback, subject.kind, isEarlier ? snapshot : undefined);
    const round = {
      shownAt: Date.now(),
      feedback,
      decisionId: id,
      message: { kind: subject.kind, subjectId: subject.id, requestId, digest: digestOf(text.trim()) },
    };
    await sessions.send(subject.sessionId, { requestId, text, timeZone });
    await recorder.record(requestId, () => sent.add(subject, round, snapshot));
  }
}
