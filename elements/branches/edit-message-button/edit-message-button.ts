import type { BranchTarget } from '../../../host/contract/branches/index.js';
import { EditRequestEvent } from '../events.js';
import { MessageAction } from '../message-action.js';

/**
 * Asks to edit a message that the person sent. `message-edit-dialog` carries that out.
 *
 * @tag edit-message-button
 * @fires {EditRequestEvent} edit-request - The button was pressed.
 * @csspart button - The button.
 */
export class EditMessageButton extends MessageAction {
  protected readonly action = 'edit';

  protected createEvent(target: BranchTarget): EditRequestEvent {
    return new EditRequestEvent(target);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'edit-message-button': EditMessageButton;
  }
}
