import type { Anchor, DocumentRef, FeedbackComment } from '../../host/contract/feedback/comments.js';
import type { Span } from '../../host/contract/text.js';
import type { Placement } from '../markdown/compare/relocate.js';
import { asksSomething } from './answers/cues.js';
import type { Talk } from './answers/talk.js';
import type { SubjectDocument, Version } from './subject.js';

/**
 * What became of a comment's passage. A comment is `waiting` until the agent has had its turn.
 * A question is `asked` where the agent's words may or may not answer it.
 */
export type Outcome = Placement['status'] | 'applied' | 'waiting' | 'answered' | 'asked';

/** A comment, and where it belongs in the version on screen. */
export interface Placed<Comment extends FeedbackComment = FeedbackComment> {
  comment: Comment;
  status: Outcome;
  /** Absent if the document is gone, or the comment is about the whole subject. */
  document?: SubjectDocument | undefined;
  /** Absent if the passage was not found, or the comment is about no passage. */
  span?: Span | undefined;
  /** Whether `span` holds the very words that the comment was made about. */
  isIntact?: boolean;
  /** Where the passage is in its document, or where it stood. */
  position?: number | undefined;
  /** Set while the passage is still being looked for. The other fields say nothing yet. */
  isPending?: boolean;
}

export function pending<Comment extends FeedbackComment>(comment: Comment): Placed<Comment> {
  return { comment, status: 'unchanged', isPending: true };
}

/** A question needs no change to its passage. A reply may need none, and so may a comment that asks something. */
export function outcomeIn(talk: Talk, { comment, status }: Placed): Outcome {
  const { id, kind, replyTo } = comment;
  const mayNeedNone = replyTo !== undefined || asksSomething(comment);
  if (kind !== 'question' && !(mayNeedNone && status === 'unchanged')) return status;
  if (talk.answerTo(id) !== undefined) return 'answered';
  return status === 'unchanged' && talk.mayBeAnswered(id) ? 'asked' : status;
}

export function isOnWholeSubject({ whole, document }: Anchor): boolean {
  return whole === true && document === undefined;
}

function nameOf(path = '', side = ''): string {
  return `${side}:${path}`;
}

const indexes = new WeakMap<Version, Map<string, number>>();

function indexByName(version: Version): Map<string, number> {
  const known = indexes.get(version);
  if (known) return known;
  const byName = new Map<string, number>();
  version.documents.forEach(({ ref, formerPath }, index) => {
    byName.set(nameOf(ref?.path, ref?.side), index);
    if (formerPath === undefined) return;
    // A document that has the name now comes before one that had it.
    const former = nameOf(formerPath, ref?.side);
    if (!byName.has(former)) byName.set(former, index);
  });
  indexes.set(version, byName);
  return byName;
}

/** The document of a version that is, or was, under a name. */
export function documentIn(version: Version, ref: DocumentRef | undefined): SubjectDocument | undefined {
  return version.documents[indexByName(version).get(nameOf(ref?.path, ref?.side)) ?? -1];
}

/** What is about a whole comes before its parts, and what has no place comes last. */
export function inReadingOrder<Item extends Placed>(version: Version, items: Item[]): Item[] {
  const last = Number.MAX_SAFE_INTEGER;
  const documentOrder = ({ comment: { anchor } }: Placed): number =>
    isOnWholeSubject(anchor)
      ? -1
      : (indexByName(version).get(nameOf(anchor.document?.path, anchor.document?.side)) ?? last);
  const passageOrder = ({ comment, position }: Placed): number => (comment.anchor.whole ? -1 : (position ?? last));
  return items.sort((a, b) => documentOrder(a) - documentOrder(b) || passageOrder(a) - passageOrder(b));
}
