import type { HunkRange } from '../../../host/contract/change-review/index.js';
import { AwaitableEvent, KitEvent } from '../../foundation/kit-event.js';
import type { LinePick } from './types.js';

export type { FileChange, LineMark, LinePick } from './types.js';

/** Lines to comment on. */
export interface LineComment extends LinePick {
  path: string;
  /** The lines as they are in the file, without the last one's ending. */
  text: string;
}

/** The person picked other lines. */
export class LinePickEvent extends KitEvent<{ path: string; pick: LinePick | undefined }> {
  constructor(detail: { path: string; pick: LinePick | undefined }) {
    super('line-pick', detail);
  }
}

/** The person wants to comment on the picked lines. */
export class LineCommentEvent extends KitEvent<LineComment> {
  constructor(detail: LineComment) {
    super('line-comment', detail);
  }
}

/** The person wants one hunk undone: for each range, the lines `before` go back in the place of the lines `after`. */
export class HunkRevertEvent extends AwaitableEvent<{ path: string; hunks: HunkRange[] }> {
  constructor(detail: { path: string; hunks: HunkRange[] }) {
    super('hunk-revert', detail);
  }
}
