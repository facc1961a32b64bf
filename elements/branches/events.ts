import type { BranchRequest, BranchResult, BranchTarget } from '../../host/contract/branches/index.js';
import { AwaitableEvent, KitEvent } from '../foundation/kit-event.js';

/** A new branch, and what the person should know on arriving in it. */
export interface BranchOutcome extends BranchResult {
  /** The message, which is still to be sent if the branch is `held`. */
  text: string;
  imageCount: number;
  /** What the person had typed later in the turn. Empty if the dialog already showed it. */
  steering: string[];
  /** The retried turn was not the person's, and the dialog has not said so. */
  goesBack: boolean;
  /** The turn held feedback on a plan, which the dialog has not offered to carry over. */
  dropsFeedback?: boolean | undefined;
}

/** The person wants to edit a message. A `message-edit-dialog` beside the button opens, unless a listener takes it. */
export class EditRequestEvent extends AwaitableEvent<BranchTarget> {
  constructor(detail: BranchTarget) {
    super('edit-request', detail);
  }
}

/** The person wants a turn done again. A `message-edit-dialog` beside the button sees to it, unless a listener takes it. */
export class RetryRequestEvent extends AwaitableEvent<BranchTarget> {
  constructor(detail: BranchTarget) {
    super('retry-request', detail);
  }
}

/** With no host provided, the listener makes the branch. The text is kept unless `waitUntil` work succeeds. */
export class BranchSubmitEvent extends AwaitableEvent<BranchRequest> {
  constructor(detail: BranchRequest) {
    super('branch-submit', detail);
  }
}

/** The host made a branch. Unless a listener takes it and opens the branch, `session-open` follows. */
export class BranchCreatedEvent extends AwaitableEvent<BranchOutcome> {
  constructor(detail: BranchOutcome) {
    super('branch-created', detail);
  }
}

/** The person chose another version of a turn. Unless a listener takes it and opens the session, `session-open` follows. */
export class BranchSelectEvent extends AwaitableEvent<{ sessionId: string; turn: number }> {
  constructor(detail: { sessionId: string; turn: number }) {
    super('branch-select', detail);
  }
}

/** The person has read a branch's notice. */
export class BranchNoticeCloseEvent extends KitEvent<null> {
  constructor() {
    super('branch-notice-close', null);
  }
}
