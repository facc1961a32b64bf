import { KitEvent } from '../../foundation/kit-event.js';

/** The person closed the reply. The draft is kept. */
export class ReplyCloseEvent extends KitEvent<null> {
  constructor() {
    super('reply-close', null);
  }
}
