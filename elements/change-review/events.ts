import { KitEvent } from '../foundation/kit-event.js';

/** The person closed the review. The draft is kept. */
export class ChangesCloseEvent extends KitEvent<null> {
  constructor() {
    super('changes-close', null);
  }
}

declare global {
  interface HTMLElementEventMap {
    'changes-close': ChangesCloseEvent;
  }
}
