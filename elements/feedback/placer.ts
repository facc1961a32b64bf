import { wholeAnchor, type Anchor, type FeedbackComment } from '../../host/contract/feedback/comments.js';
import type { Span } from '../../host/contract/text.js';
import { createAnchor, quoteAt, type ShownText } from '../markdown/compare/anchor.js';
import type { Placement } from '../markdown/compare/relocate.js';
import { suggestionOf } from './applied.js';
import { PassageFinder, type Applied, type Texts } from './passage-finder.js';
import { documentIn, inReadingOrder, isOnWholeSubject, pending, type Placed } from './placed.js';
import type { SubjectDocument, Version } from './subject.js';
import type { Surface } from './surface.js';

/** A request to delete or replace holds only for the very words it was made about. */
function isAboutExactWords({ kind }: FeedbackComment): boolean {
  return kind === 'delete' || kind === 'replace';
}

function toPlaced<Comment extends FeedbackComment>(comment: Comment, placement: Placement | Applied): Placed<Comment> {
  if (placement.status === 'applied') {
    const { span } = placement;
    return { comment, status: 'applied', span: span.start < span.end ? span : undefined, position: span.start };
  }
  if (placement.status === 'removed') return { comment, status: 'removed', position: placement.near };
  const intact = isAboutExactWords(comment) || placement.status === 'unchanged' ? placement.intact : undefined;
  const span = intact ?? placement.span;
  return { comment, status: placement.status, span, isIntact: intact !== undefined, position: span.start };
}

/** Whether a comment stays about the words of an earlier version, whatever stands in their place. */
function isLeftBehind({ comment, isIntact }: Placed): boolean {
  return comment.orphaned === true || (isAboutExactWords(comment) && !isIntact);
}

function inDocument(anchor: Anchor, { ref }: SubjectDocument): Anchor {
  return ref ? { ...anchor, document: ref } : anchor;
}

/** What a session needs in order to place comments. */
export type Placing = Pick<Placer, keyof Placer>;

/** Places comments, and waits until none is pending. */
export async function placeAll<Comment extends FeedbackComment>(
  placer: Placing,
  comments: readonly Comment[],
): Promise<Placed<Comment>[]> {
  for (;;) {
    const placed = placer.place(comments);
    if (!placed.some(({ isPending }) => isPending)) return placed;
    await placer.settled;
  }
}

/** Places comments in one version of a subject, and says what each is about there. */
export class Placer {
  readonly #finder: PassageFinder;

  constructor(
    readonly version: Version,
    private readonly texts: Texts,
    private readonly surface: Pick<Surface, 'shownText'>,
    onPlaced: () => void,
  ) {
    this.#finder = new PassageFinder(texts, onPlaced);
  }

  /** Resolves once no comment given to {@link place} is pending. */
  get settled(): Promise<void> {
    return this.#finder.settled;
  }

  /** Whether a comment was made on the very text that this version has. */
  isCurrent({ anchor }: FeedbackComment): boolean {
    return anchor.version === documentIn(this.version, anchor.document)?.version;
  }

  /** In reading order. Outcomes count from `sentAbout`, if the comments were sent. */
  place<Comment extends FeedbackComment>(comments: readonly Comment[], sentAbout?: Version): Placed<Comment>[] {
    return inReadingOrder(
      this.version,
      comments.map((comment) => this.#placeOne(comment, sentAbout)),
    );
  }

  /** The comment with its quote and lines as they are in this version, which is both what is shown and what is sent. */
  rebase(placed: Placed): FeedbackComment {
    const { comment, document } = placed;
    if (document?.version === comment.anchor.version)
      return { ...comment, anchor: inDocument(comment.anchor, document) };
    const anchor = isLeftBehind(placed) ? undefined : this.#anchorNow(placed);
    return anchor ? { ...comment, anchor } : { ...comment, orphaned: true };
  }

  /** The quote that {@link rebase} would give, without its search of the whole document. */
  quoteOf(placed: Placed): string {
    const { comment, document, span, status } = placed;
    const isReworded = document && span && status === 'changed' && !isLeftBehind(placed);
    const text = isReworded && this.texts.textOf(document.version);
    return text ? quoteAt(text, span, this.#shownIn(document) ?? (() => '')) : comment.anchor.quote;
  }

  /** The lines of the passage in this version, if it was found. */
  linesOf({ comment: { anchor }, document, span }: Placed): [number, number] | undefined {
    if (!document || !span) return undefined;
    return anchor.version === document.version ? anchor.lines : this.texts.textOf(document.version)?.linesOf(span);
  }

  /**
   * What an earlier round's comment is about when it is sent again: the passage as it reads now, so that a
   * replacement takes the place of all of it. A deletion never moves onto other words.
   */
  anchorToResend(placed: Placed): Anchor {
    const { comment, isIntact } = placed;
    const mayMove = isIntact === true || comment.kind !== 'delete';
    return (mayMove ? this.#anchorNow(placed) : undefined) ?? comment.anchor;
  }

  #shownIn({ ref }: SubjectDocument): ShownText | undefined {
    const shownText = this.surface.shownText?.bind(this.surface);
    return shownText && ((span: Span) => shownText(span, ref));
  }

  #anchorNow({ comment: { anchor }, document, span }: Placed): Anchor | undefined {
    if (isOnWholeSubject(anchor)) return wholeAnchor(this.version.id);
    if (!document) return undefined;
    if (anchor.whole) return wholeAnchor(document.version, document.ref);
    const text = this.texts.textOf(document.version);
    return text && span && inDocument(createAnchor(text, span, this.#shownIn(document)), document);
  }

  #placeOne<Comment extends FeedbackComment>(comment: Comment, sentAbout: Version | undefined): Placed<Comment> {
    const { anchor, kind, text } = comment;
    const statusAgainst = (version: string): Placed['status'] => (version === anchor.version ? 'unchanged' : 'changed');
    if (isOnWholeSubject(anchor)) return { comment, status: statusAgainst(this.version.id) };
    const document = documentIn(this.version, anchor.document);
    if (!document) return { comment, status: 'removed' };
    if (anchor.whole) return { comment, document, status: statusAgainst(document.version) };

    const sent = sentAbout && documentIn(sentAbout, anchor.document)?.version;
    const found = this.#finder.find({
      anchor,
      replacement: kind === 'replace' ? text : undefined,
      sentSuggestion: sentAbout && (kind === 'delete' ? '' : suggestionOf(comment)),
      via: sent === anchor.version ? undefined : sent,
      to: document.version,
    });
    if (found === 'pending') return pending(comment);
    return found === 'unreadable'
      ? { comment, document, status: 'changed' }
      : { ...toPlaced(comment, found), document };
  }
}
