import type { Anchor, PlanComment } from '../../../host/contract/comments.js';
import type { Span } from '../../../host/contract/text.js';
import type { Block } from '../../markdown/blocks.js';
import { createAnchor, quoteAt, type Source } from '../../markdown/compare/anchor.js';
import { Relocator, relocateWithoutSource, type Placement } from '../../markdown/compare/relocate.js';
import { runInSlices, type Work } from '../../markdown/work.js';

/** A comment, and where its passage is in the version on screen. */
export interface Placed<Comment extends PlanComment = PlanComment> {
  comment: Comment;
  status: Placement['status'];
  /** Absent if the passage was not found. */
  span: Span | undefined;
  /** Where it is, or where it stood. */
  position: number | undefined;
  /** Set while the passage is still being looked for. The other fields say nothing yet. */
  isPending?: boolean;
}

/** Each keystroke in another tab brings a new copy of the comment's anchor. */
function keyOf({ version, start, end }: Anchor): string {
  return `${version}:${start}-${end}`;
}

/** A request to delete or replace holds only for the very words it was made about. */
function isAboutExactWords({ kind }: PlanComment): boolean {
  return kind === 'delete' || kind === 'replace';
}

export function pending<Comment extends PlanComment>(comment: Comment): Placed<Comment> {
  return { comment, status: 'unchanged', span: undefined, position: undefined, isPending: true };
}

/**
 * Places comments in one version of a plan. Each anchor is followed once, however often the panel renders,
 * and in slices, since a long plan with many edits takes seconds.
 */
export class Passages {
  readonly #relocators = new Map<Source, Relocator>();
  readonly #placements = new Map<string, { from: Source | undefined; placement: Placement }>();
  readonly #waiting = new Set<Anchor>();
  #following: Promise<void> | undefined;

  constructor(
    readonly source: Source,
    private readonly earlierSource: (version: string) => Source | undefined,
    private readonly onPlaced: () => void,
  ) {}

  /** Resolves once no comment given to {@link place} is pending. */
  get settled(): Promise<void> {
    return this.#following ?? Promise.resolve();
  }

  /** In reading order, with those that have no place last. */
  place<Comment extends PlanComment>(comments: readonly Comment[]): Placed<Comment>[] {
    return comments
      .map((comment): Placed<Comment> => {
        const placement = this.#locate(comment.anchor);
        if (!placement) return pending(comment);
        return placement.status === 'removed'
          ? { comment, status: 'removed', span: undefined, position: placement.near }
          : { comment, status: placement.status, span: placement.span, position: placement.span.start };
      })
      .sort((a, b) => (a.position ?? Number.MAX_SAFE_INTEGER) - (b.position ?? Number.MAX_SAFE_INTEGER));
  }

  /** Like {@link place}, with none pending. */
  async placeAll<Comment extends PlanComment>(comments: readonly Comment[]): Promise<Placed<Comment>[]> {
    for (;;) {
      const placed = this.place(comments);
      if (!placed.some(({ isPending }) => isPending)) return placed;
      await this.settled;
    }
  }

  /** The comment with its quote and lines as they are in this version, which is both what is shown and what is sent. */
  rebase({ comment, span, status }: Placed, blocks: readonly Block[]): PlanComment {
    if (!span || (status === 'changed' && isAboutExactWords(comment))) return { ...comment, orphaned: true };
    return comment.anchor.version === this.source.version
      ? comment
      : { ...comment, anchor: createAnchor(this.source, blocks, span) };
  }

  /** The quote that {@link rebase} would give, without its search of the whole plan. */
  quoteOf({ comment, span, status }: Placed, blocks: readonly Block[]): string {
    return span && status === 'changed' && !isAboutExactWords(comment)
      ? quoteAt(this.source, blocks, span)
      : comment.anchor.quote;
  }

  #locate(anchor: Anchor): Placement | undefined {
    if (anchor.version === this.source.version)
      return { status: 'unchanged', span: { start: anchor.start, end: anchor.end } };
    const known = this.#placements.get(keyOf(anchor));
    if (known && known.from === this.earlierSource(anchor.version)) return known.placement;

    this.#waiting.add(anchor);
    this.#following ??= this.#followWaiting();
    return undefined;
  }

  async #followWaiting(): Promise<void> {
    // The render that asked has more anchors to add.
    await Promise.resolve();
    while (this.#waiting.size > 0) await runInSlices(this.#follow());
    this.#following = undefined;
    this.onPlaced();
  }

  *#follow(): Work {
    for (const anchor of this.#waiting) {
      const from = this.earlierSource(anchor.version);
      const relocator = from && (this.#relocators.get(from) ?? (yield* Relocator.between(from, this.source)));
      if (from && relocator) this.#relocators.set(from, relocator);
      const placement = relocator?.place(anchor) ?? relocateWithoutSource(anchor, this.source);
      this.#placements.set(keyOf(anchor), { from, placement });
      this.#waiting.delete(anchor);
      yield;
    }
  }
}
