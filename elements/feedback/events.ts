import type { Feedback } from '../../host/contract/feedback/comments.js';
import type { MessageSubjectKind } from '../../host/contract/feedback/subjects.js';
import { AwaitableEvent } from '../foundation/kit-event.js';

export interface OutgoingFeedback extends Feedback {
  kind: MessageSubjectKind;
  /** The same for each attempt to send the same draft. */
  id: string;
  /** The whole message for the agent, in Markdown. */
  message: string;
}

/** Feedback that no host will deliver. Pass the delivery to `waitUntil`: the draft is cleared once that resolves. */
export class FeedbackSendEvent extends AwaitableEvent<OutgoingFeedback> {
  constructor(detail: OutgoingFeedback) {
    super('feedback-send', detail);
  }
}
