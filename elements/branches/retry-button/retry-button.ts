import type { BranchTarget } from '../../../host/contract/branches/index.js';
import { RetryRequestEvent } from '../events.js';
import { MessageAction } from '../message-action.js';

/**
 * Asks for a turn to be done again in a new branch. `message-edit-dialog` carries that out.
 *
 * @tag retry-button
 * @fires {RetryRequestEvent} retry-request - The button was pressed.
 * @csspart button - The button.
 */
export class RetryButton extends MessageAction {
  protected readonly action = 'retry';

  protected createEvent(target: BranchTarget): RetryRequestEvent {
    return new RetryRequestEvent(target);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'retry-button': RetryButton;
  }
}
