import type { RestoreChoice, RestoreReceipt, RestoreTarget } from '../../host/contract/checkpoints/restores.js';
import { AwaitableEvent, KitEvent } from '../foundation/kit-event.js';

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

/** The person wants to see a restore. A `restore-dialog` beside the element opens, unless a listener takes it. */
export class RestoreRequestEvent extends KitEvent<RestoreTarget> {
  constructor(detail: RestoreTarget) {
    super('restore-request', detail);
  }
}

/** The offer of a branch's files has appeared or gone. */
export class RestoreOfferEvent extends KitEvent<{ isShown: boolean }> {
  constructor(detail: { isShown: boolean }) {
    super('restore-offer', detail);
  }
}

/** With no host, the listener restores the files. */
export class RestoreSubmitEvent extends AwaitableEvent<RestoreChoice> {
  constructor(detail: RestoreChoice) {
    super('restore-submit', detail);
  }
}

/** The host has changed the files. */
export class RestoreDoneEvent extends KitEvent<RestoreReceipt> {
  constructor(detail: RestoreReceipt) {
    super('restore-done', detail);
  }
}

/** With no host, the listener undoes the restore. */
export class RestoreUndoEvent extends AwaitableEvent<{ restoreId: string }> {
  constructor(detail: { restoreId: string }) {
    super('restore-undo', detail);
  }
}

/** What the person chose for a restore that was cut short. */
export interface Recovery {
  restoreId: string;
  how: 'finish' | 'undo';
}

/** With no host, the listener finishes or undoes the restore. */
export class RestoreRecoverEvent extends AwaitableEvent<Recovery> {
  constructor(detail: Recovery) {
    super('restore-recover', detail);
  }
}

/** The person closed a dialog or a card of checkpoints. */
export class RestoreCloseEvent extends KitEvent<null> {
  constructor() {
    super('restore-close', null);
  }
}

/** With no host, the listener deletes the project's checkpoints. */
export class CheckpointsClearEvent extends AwaitableEvent<{ root: string }> {
  constructor(detail: { root: string }) {
    super('checkpoints-clear', detail);
  }
}
