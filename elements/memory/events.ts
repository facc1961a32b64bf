import type { Memory, OfferAnswer, OfferKey } from '../../host/contract/memory/index.js';
import { AwaitableEvent, KitEvent } from '../foundation/kit-event.js';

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

/** The person undid the writing of memories. A provided host has already taken them back. */
export class MemoryUndoEvent extends AwaitableEvent<OfferKey> {
  constructor(detail: OfferKey) {
    super('memory-undo', detail);
  }
}

/** The person wants to see these memories in the list, or with no ids the list itself. */
export class MemoryOpenEvent extends KitEvent<{ ids: string[] }> {
  constructor(detail: { ids: string[] }) {
    super('memory-open', detail);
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

/** The person wants to read the review that a memory came from. */
export class ReviewOpenEvent extends AwaitableEvent<{ id: string }> {
  constructor(detail: { id: string }) {
    super('review-open', detail);
  }
}
