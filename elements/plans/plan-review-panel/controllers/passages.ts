import type { Anchor, PlanComment } from '../../../../host/contract/feedback/comments.js';
import type { Span } from '../../../../host/contract/text.js';
import type { Block } from '../../../markdown/blocks.js';
import { createAnchor, quoteAt, type Source } from '../../../markdown/compare/anchor.js';
import { Relocator, relocateWithoutSource, type Placement } from '../../../markdown/compare/relocate.js';
import { runInSlices, type Work } from '../../../markdown/work.js';

/** A comment, and where its passage is in the version on screen. */
export interface Placed<Comment extends PlanComment = PlanComment> {
  comment: Comment;
  status: Placement['status'];
  /** Absent if the passage was not found. */
  span: Span | undefined;
  /** Whether `span` holds the very words that the comment was made about. */
  isIntact?: boolean;
  /** Where it is, or where it stood. */
  position: number | undefined;
  /** Set while the passage is still being looked for. The other fields say nothing yet. */
  isPending?: boolean;
}

/** A passage to follow into the version on screen. */
interface Search {
  anchor: Anchor;
  replacement: string | undefined;
  /** The version that the comment was sent about, if that is later than its anchor's. */
  via: Source | undefined;
}

/** Each keystroke in another tab brings a new copy of the comment's anchor. */
function keyOf({ anchor: { version, start, end }, replacement = '', via }: Search): string {
  return `${version}:${start}-${end}:${via?.version ?? ''}:${replacement}`;
}

/** A request to delete or replace holds only for the very words it was made about. */
function isAboutExactWords({ kind }: PlanComment): boolean {
  return kind === 'delete' || kind === 'replace';
}

export function pending<Comment extends PlanComment>(comment: Comment): Placed<Comment> {
  return { comment, status: 'unchanged', span: undefined, position: undefined, isPending: true };
}

function toPlaced<Comment extends PlanComment>(comment: Comment, placement: Placement): Placed<Comment> {
  if (placement.status === 'removed') return { comment, status: 'removed', span: undefined, position: placement.near };
  const intact = isAboutExactWords(comment) || placement.status === 'unchanged' ? placement.intact : undefined;
  const span = intact ?? placement.span;
  return { comment, status: placement.status, span, isIntact: intact !== undefined, position: span.start };
}

/** Whether a comment stays about the words of an earlier version, whatever stands in their place. */
function isLeftBehind({ comment, isIntact }: Placed): boolean {
  return comment.orphaned === true || (isAboutExactWords(comment) && !isIntact);
}

/**
 * Places comments in one version of a plan. Each anchor is followed once, however often the panel renders,
 * and in slices, since a long plan with many edits takes seconds.
 */
export class Passages {
  readonly #relocators = new Map<string, Relocator>();
  readonly #placements = new Map<string, { from: Source | undefined; placement: Placement }>();
  readonly #waiting = new Map<string, Search>();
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

  /** In reading order, with those that have no place last. Outcomes count from `sentAbout`, if they were sent. */
  place<Comment extends PlanComment>(comments: readonly Comment[], sentAbout?: Source): Placed<Comment>[] {
    return comments
      .map((comment): Placed<Comment> => {
        const { anchor, kind, text } = comment;
        const via = sentAbout?.version === anchor.version ? undefined : sentAbout;
        const placement = this.#locate({ anchor, replacement: kind === 'replace' ? text : undefined, via });
        return placement ? toPlaced(comment, placement) : pending(comment);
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
  rebase(placed: Placed, blocks: readonly Block[]): PlanComment {
    const { comment, span } = placed;
    if (comment.anchor.version === this.source.version) return comment;
    if (!span || isLeftBehind(placed)) return { ...comment, orphaned: true };
    return { ...comment, anchor: createAnchor(this.source, blocks, span) };
  }

  /** The quote that {@link rebase} would give, without its search of the whole plan. */
  quoteOf(placed: Placed, blocks: readonly Block[]): string {
    const { comment, span, status } = placed;
    return span && status === 'changed' && !isLeftBehind(placed)
      ? quoteAt(this.source, blocks, span)
      : comment.anchor.quote;
  }

  /**
   * What an earlier round's comment is about when it is sent again: the passage as it reads now, so that a
   * replacement takes the place of all of it. A deletion never moves onto other words.
   */
  anchorToResend({ comment, span, isIntact }: Placed, blocks: readonly Block[]): Anchor {
    return span && (isIntact === true || comment.kind !== 'delete')
      ? createAnchor(this.source, blocks, span)
      : comment.anchor;
  }

  #locate(search: Search): Placement | undefined {
    const { version, start, end } = search.anchor;
    if (version === this.source.version && !search.via)
      return { status: 'unchanged', span: { start, end }, intact: { start, end } };
    const key = keyOf(search);
    const known = this.#placements.get(key);
    if (known && known.from === this.earlierSource(version)) return known.placement;

    this.#waiting.set(key, search);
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
    for (const [key, search] of this.#waiting) {
      const from = this.earlierSource(search.anchor.version);
      this.#placements.set(key, { from, placement: yield* this.#find(search, from) });
      this.#waiting.delete(key);
      yield;
    }
  }

  *#find({ anchor, replacement, via }: Search, from: Source | undefined): Work<Placement> {
    const sent = via && (yield* this.#carry(anchor, replacement, from, via));
    if (!via || !sent) return yield* this.#carry(anchor, replacement, from, this.source);
    if (sent.status === 'removed') {
      const now = yield* this.#carry(anchor, replacement, from, this.source);
      // Words that have come back are a change to the version that lacked them.
      return now.status === 'removed' ? now : { ...now, status: 'changed' };
    }
    const now = yield* this.#carry(createAnchor(via, [], sent.intact ?? sent.span), replacement, via, this.source);
    return now.status === 'removed' || sent.intact ? now : { status: now.status, span: now.span };
  }

  *#carry(anchor: Anchor, replacement: string | undefined, from: Source | undefined, to: Source): Work<Placement> {
    if (!from) return relocateWithoutSource(anchor, to, replacement);
    const key = `${from.version}:${to.version}`;
    const relocator = this.#relocators.get(key) ?? (yield* Relocator.between(from, to));
    this.#relocators.set(key, relocator);
    return relocator.place(anchor, replacement);
  }
}
