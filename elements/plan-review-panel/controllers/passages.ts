import type { Anchor, PlanComment } from '../../../host/contract/comments.js';
import type { Span } from '../../../host/contract/text.js';
import type { Block } from '../../markdown/blocks.js';
import { createAnchor, type Source } from '../../markdown/compare/anchor.js';
import { Relocator, relocateWithoutSource, type Placement } from '../../markdown/compare/relocate.js';

/** A comment, and where its passage is in the version on screen. */
export interface Placed<Comment extends PlanComment = PlanComment> {
  comment: Comment;
  status: Placement['status'];
  /** Absent if the passage was not found. */
  span: Span | undefined;
  /** Where it is, or where it stood. */
  position: number | undefined;
}

/** Places comments in one version of a plan. Each anchor is followed once, however often the panel renders. */
export class Passages {
  readonly #relocators = new Map<Source, Relocator>();
  readonly #placements = new WeakMap<Anchor, { from: Source | undefined; placement: Placement }>();

  constructor(
    readonly source: Source,
    private readonly earlierSource: (version: string) => Source | undefined,
  ) {}

  /** In reading order, with those that have no place last. */
  place<Comment extends PlanComment>(comments: readonly Comment[]): Placed<Comment>[] {
    return comments
      .map((comment): Placed<Comment> => {
        const placement = this.#locate(comment.anchor);
        return placement.status === 'removed'
          ? { comment, status: 'removed', span: undefined, position: placement.near }
          : { comment, status: placement.status, span: placement.span, position: placement.span.start };
      })
      .sort((a, b) => (a.position ?? Number.MAX_SAFE_INTEGER) - (b.position ?? Number.MAX_SAFE_INTEGER));
  }

  /** The comment with its quote and lines as they are in this version, which is both what is shown and what is sent. */
  rebase({ comment, span, status }: Placed, blocks: readonly Block[]): PlanComment {
    // A request to delete or replace holds only for the very words it was made about.
    const isAboutExactWords = comment.kind === 'delete' || comment.kind === 'replace';
    if (!span || (status === 'changed' && isAboutExactWords)) return { ...comment, orphaned: true };
    return comment.anchor.version === this.source.version
      ? comment
      : { ...comment, anchor: createAnchor(this.source, blocks, span) };
  }

  #locate(anchor: Anchor): Placement {
    if (anchor.version === this.source.version)
      return { status: 'unchanged', span: { start: anchor.start, end: anchor.end } };
    const from = this.earlierSource(anchor.version);
    const known = this.#placements.get(anchor);
    if (known && known.from === from) return known.placement;

    const placement = from ? this.#relocatorFrom(from).place(anchor) : relocateWithoutSource(anchor, this.source);
    this.#placements.set(anchor, { from, placement });
    return placement;
  }

  #relocatorFrom(earlier: Source): Relocator {
    const relocator = this.#relocators.get(earlier) ?? new Relocator(earlier, this.source);
    this.#relocators.set(earlier, relocator);
    return relocator;
  }
}
