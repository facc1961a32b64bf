import type { RestoreChoice } from '../../host/contract/checkpoints/restores.js';
import { KitEvent } from '../foundation/kit-event.js';

/** Where a list of files to restore stands. */
export interface RestoreListState {
  /** Undefined while nothing would be restored. */
  choice: RestoreChoice | undefined;
  /** No preview is being read. */
  isSettled: boolean;
  /** An agent is at work in the folder, so a restore would be refused. */
  isBusy: boolean;
}

/** The person changed a tick, or a preview was asked for or has arrived. */
export class RestoreChoiceEvent extends KitEvent<RestoreListState> {
  constructor(detail: RestoreListState) {
    super('restore-choice', detail);
  }
}

declare global {
  interface HTMLElementEventMap {
    'restore-choice': RestoreChoiceEvent;
  }
}
