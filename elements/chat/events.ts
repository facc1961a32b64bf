import type { AskReply } from '../../host/contract/chat/index.js';
import { AwaitableEvent, KitEvent } from '../foundation/kit-event.js';

/** The person answered the agent's questions, or decided on its plan. A provided host has already told it. */
export class QuestionAnswerEvent extends AwaitableEvent<AskReply> {
  constructor(detail: AskReply) {
    super('question-answer', detail);
  }
}

/** The person closed the agent's questions without answering. A provided host has already told it. */
export class QuestionDismissEvent extends AwaitableEvent<{ sessionId: string; id: string }> {
  constructor(detail: { sessionId: string; id: string }) {
    super('question-dismiss', detail);
  }
}

/** A session has other messages than before, or its agent has started or stopped. Draw the conversation again. */
export class SessionChangeEvent extends KitEvent<{ sessionId: string; isRunning: boolean }> {
  constructor(detail: { sessionId: string; isRunning: boolean }) {
    super('session-change', detail);
  }
}

/** The person wants the page of reviews and memories, or the settings. `review-kit-dialogs` shows either. */
export class PageOpenEvent extends KitEvent<{ page: 'reviews' | 'settings'; sessionId: string }> {
  constructor(detail: PageOpenEvent['detail']) {
    super('page-open', detail);
  }
}
