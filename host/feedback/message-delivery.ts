import type * as v from 'valibot';
import { KitError } from '../contract/errors.js';
import { isEmptyFeedback } from '../contract/feedback/comments.js';
import type { message } from '../contract/feedback/schemas.js';
import { feedbackMessage } from '../contract/feedback/wording.js';
import type { Sessions } from '../sessions/index.js';
import { digestOf, requestIdOf, type MessageRounds } from './message-rounds.js';
import type { RoundRecorder } from './round-recorder.js';

type OutgoingMessage = v.InferOutput<typeof message>;

export interface MessageDeliveryOptions {
  sessions: Sessions;
  sent: MessageRounds;
  recorder: RoundRecorder;
}

/** Sends feedback as one message from the person, and keeps its round. */
export class MessageDelivery {
  constructor(private readonly options: MessageDeliveryOptions) {}

  /** Resolves once the message is in the session, where it waits for a running turn. Idempotent by `id`. */
  async send({ subject, id, feedback, snapshot, timeZone }: OutgoingMessage): Promise<void> {
    if (isEmptyFeedback(feedback)) throw new KitError('INVALID_INPUT', 'There is no feedback to send.');
    const { sessions, sent, recorder } = this.options;
    const requestId = requestIdOf(subject, id);
    const text = feedbackMessage(feedback, subject.kind);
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
