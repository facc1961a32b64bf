import { AwaitableEvent, KitEvent } from '../foundation/kit-event.js';

/** The person asked for a review. A provided host has already asked the agent. */
export class ReviewRequestEvent extends AwaitableEvent<{ sessionId: string; language: 'en' | 'zh' }> {
  constructor(detail: ReviewRequestEvent['detail']) {
    super('review-request', detail);
  }
}

/** The person said whether an unclear reply is a review. A provided host has already archived or dropped it. */
export class ReviewDecideEvent extends AwaitableEvent<{ sessionId: string; reviewId: string; isReview: boolean }> {
  constructor(detail: ReviewDecideEvent['detail']) {
    super('review-decide', detail);
  }
}

/** The person confirmed deleting a review. A provided host has already deleted it. */
export class ReviewDeleteEvent extends AwaitableEvent<{ id: string }> {
  constructor(detail: { id: string }) {
    super('review-delete', detail);
  }
}

/** The person wants to leave the page. */
export class ReviewsCloseEvent extends KitEvent<null> {
  constructor() {
    super('reviews-close', null);
  }
}
