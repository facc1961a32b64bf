import type { Memory, OfferAnswer, OfferKey } from '../../host/contract/memory/index.js';
import { AwaitableEvent, KitEvent } from '../foundation/kit-event.js';

/** The person asked for a review. A provided host has already asked the agent. */
export class ReviewRequestEvent extends AwaitableEvent<{ sessionId: string; language: 'en' | 'zh' }> {
  constructor(detail: ReviewRequestEvent['detail']) {
    super('review-request', detail);
  }
}

/** The person answered the candidates. A provided host has already written those chosen. */
export class MemoryAnswerEvent extends AwaitableEvent<OfferAnswer> {
  constructor(detail: OfferAnswer) {
    super('memory-answer', detail);
  }
}

/** The person undid a refusal. A provided host has already opened the offer again. */
export class MemoryRestoreEvent extends KitEvent<OfferKey> {
  constructor(detail: OfferKey) {
    super('memory-restore', detail);
  }
}

/** The receipt of an answer has gone, so focus needs a new place. */
export class MemoryDismissEvent extends KitEvent<null> {
  constructor() {
    super('memory-dismiss', null);
  }
}

/** With no host provided: the person changed the list, and this is all of it. */
export class MemoriesChangeEvent extends KitEvent<Memory[]> {
  constructor(detail: Memory[]) {
    super('memories-change', detail);
  }
}

/** The person confirmed deleting a review. A provided host has already deleted it. */
export class ReviewDeleteEvent extends AwaitableEvent<{ id: string }> {
  constructor(detail: { id: string }) {
    super('review-delete', detail);
  }
}

/** The person wants to read the review that a memory came from. */
export class ReviewOpenEvent extends AwaitableEvent<{ id: string }> {
  constructor(detail: { id: string }) {
    super('review-open', detail);
  }
}

/** The person wants to go to a review's session. */
export class SessionOpenEvent extends AwaitableEvent<{ sessionId: string }> {
  constructor(detail: { sessionId: string }) {
    super('session-open', detail);
  }
}

/** The person wants to leave the page. */
export class ReviewsCloseEvent extends KitEvent<null> {
  constructor() {
    super('reviews-close', null);
  }
}

declare global {
  interface HTMLElementEventMap {
    'review-request': ReviewRequestEvent;
    'memory-answer': MemoryAnswerEvent;
    'memory-restore': MemoryRestoreEvent;
    'memory-dismiss': MemoryDismissEvent;
    'memories-change': MemoriesChangeEvent;
    'review-delete': ReviewDeleteEvent;
    'review-open': ReviewOpenEvent;
    'session-open': SessionOpenEvent;
    'reviews-close': ReviewsCloseEvent;
  }
}
