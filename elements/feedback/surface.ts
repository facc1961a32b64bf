import type { Anchor, CommentKind, DocumentRef } from '../../host/contract/feedback/comments.js';
import type { Span } from '../../host/contract/text.js';
import type { Placed } from './placed.js';

/** What the person has picked for the next comment. */
export interface PickedPassage {
  anchor: Anchor;
  /** What can be said about it. */
  kinds: readonly CommentKind[];
  /** What the editor of a replacement starts with. */
  editableText: string;
  /** Set for words that an earlier version had and this one has not. */
  isOrphaned?: boolean;
}

/** The comments that a surface marks. */
export interface Marks {
  own: readonly Placed[];
  earlier: readonly Placed[];
  activeId: string | undefined;
}

/** Shows a subject, and turns a selection into an anchor and back. */
export interface Surface {
  readonly hasPick: boolean;
  /** Resolves once {@link shownText} knows the whole version. */
  readonly ready: Promise<void>;
  /** The comments as they stand on screen, where that is beside their passages and not in a rail. */
  readonly commentsInOrder?: readonly Placed[];
  anchorPick(): Promise<PickedPassage | undefined>;
  clearPick(): void;
  /** Forgets the pick and the reading position, for another version. */
  reset(): void;
  /** A stretch of source as it reads on screen. Absent where source is shown as it is written. */
  shownText?(span: Span, document: DocumentRef | undefined): string;
  /** Called after each render. */
  mark(marks: Marks): void;
  /** Brings a comment's passage into sight. */
  reveal(placed: Placed): Promise<void>;
  focus(): void;
}
