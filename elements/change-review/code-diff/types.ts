import type { PathChange } from '../../../host/contract/checkpoints/states.js';
import type { Side } from '../compare/text-comparison.js';

export type { Side };

/** Lines of one side, counted from 1, with `last` among them. */
export interface LinePick {
  side: 'before' | 'after';
  first: number;
  last: number;
}

/** Lines that have a comment. They are tinted, and never folded. */
export interface LineMark extends LinePick {
  kind?: 'own' | 'earlier' | 'active' | undefined;
  /** The child with this `slot` attribute stands under the last line. */
  slot?: string | undefined;
}

/** What stood at a path and what stands there now. */
export interface FileChange extends PathChange {
  /** Where it stood, if it was renamed. */
  formerPath?: string | undefined;
  /** Its lines start out collapsed. */
  isGenerated?: boolean | undefined;
}
