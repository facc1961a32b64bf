import { AwaitableEvent, KitEvent } from '../foundation/kit-event.js';

/** A file that was given as a property, as it should be after a revert or its undo. */
export interface ChangesRevert {
  path: string;
  /** Undefined if the file should not exist. */
  text: string | undefined;
  /** Where the file is now, if it has to move to `path`. */
  fromPath?: string | undefined;
  isUndo: boolean;
}

/** The person reverted a file or a part of one, or undid that. The panel shows it unless `waitUntil` work rejects. */
export class ChangesRevertEvent extends AwaitableEvent<ChangesRevert> {
  constructor(detail: ChangesRevert) {
    super('changes-revert', detail);
  }
}

/** The person closed the review. The draft is kept. */
export class ChangesCloseEvent extends KitEvent<null> {
  constructor() {
    super('changes-close', null);
  }
}
