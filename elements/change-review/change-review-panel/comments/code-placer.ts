import type { LineRange } from '../../../../host/contract/change-review/index.js';
import { isPrivate } from '../../../../host/contract/checkpoints/states.js';
import { wholeAnchor, type Anchor, type FeedbackComment } from '../../../../host/contract/feedback/comments.js';
import { wasApplied } from '../../../feedback/applied.js';
import { pending, type Outcome, type Placed } from '../../../feedback/placed.js';
import type { Placing } from '../../../feedback/placer.js';
import { contentVersionOf, NO_FILE } from '../source/contents.js';
import { wholeVersionOf, type CurrentFile, type CurrentFiles } from './current-files.js';
import { isUnquoted, lineAnchor, rangeOf, textOfLines, unquoted } from './line-anchor.js';
import type { LineTracker } from './line-tracker.js';

interface Finding {
  status: Outcome;
  /** Where the comment's lines are now. */
  lines?: LineRange | undefined;
}

/** Whether the agent has had its turn at a comment. Undefined for one that was not sent. */
export type StageOf = (comment: FeedbackComment) => 'waiting' | 'done' | undefined;

function isSameLines(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((line, index) => line === b[index]);
}

/** Says what became of comments on lines and files, and what each is about in the files as they are now. */
export class CodePlacer implements Placing {
  readonly #lines = new WeakMap<Placed, LineRange>();

  constructor(
    readonly version: CurrentFiles,
    private readonly tracker: LineTracker,
    private readonly stageOf: StageOf,
  ) {}

  get settled(): Promise<void> {
    return this.tracker.settled;
  }

  /** A quote of code never depends on what is on screen. */
  isCurrent(): boolean {
    return true;
  }

  place<Comment extends FeedbackComment>(comments: readonly Comment[]): Placed<Comment>[] {
    const fileOrder = ({ comment: { anchor } }: Placed): number =>
      anchor.criterion ? -1 : (this.version.find(anchor)?.order ?? Number.MAX_SAFE_INTEGER);
    const lineOrder = (placed: Placed): number => {
      const { criterion, start, lines } = placed.comment.anchor;
      return criterion ? start : (this.linesOf(placed) ?? lines)[0];
    };
    const sideOrder = ({ comment }: Placed): number => (comment.anchor.document?.side === 'before' ? 0 : 1);
    return comments
      .map((comment) => this.#placeOne(comment))
      .sort((a, b) => fileOrder(a) - fileOrder(b) || lineOrder(a) - lineOrder(b) || sideOrder(a) - sideOrder(b));
  }

  /** The agent is given the lines that the person saw: where they are now or, if they have changed, as they were. */
  rebase(placed: Placed): FeedbackComment {
    const { id, kind, text, anchor } = placed.comment;
    if (anchor.criterion) return { id, kind, text, anchor, sentAbout: this.version.contentId };
    const file = this.version.find(anchor);
    const now = placed.isIntact || anchor.whole ? this.#anchorNow(placed) : undefined;
    if (now || !file) return { id, kind, text, anchor: now ?? anchor };
    const sentAbout = contentVersionOf(file.state);
    const kept = isPrivate(file.state) ? unquoted(anchor) : anchor;
    if (anchor.document?.side === 'before') return { id, kind, text, anchor: kept, sentAbout };
    const document = { ...anchor.document, path: file.path };
    return { id, kind, text, anchor: { ...kept, document }, sentAbout, orphaned: true };
  }

  quoteOf({ comment }: Placed): string {
    return comment.anchor.quote;
  }

  linesOf(placed: Placed): [number, number] | undefined {
    const lines = this.#lines.get(placed);
    return lines && [lines.start + 1, lines.end];
  }

  /** A deletion never moves onto other lines. */
  anchorToResend(placed: Placed): Anchor {
    const { comment, isIntact } = placed;
    return (isIntact || comment.kind !== 'delete' ? this.#anchorNow(placed) : undefined) ?? comment.anchor;
  }

  #anchorNow(placed: Placed): Anchor | undefined {
    const { anchor } = placed.comment;
    const file = this.version.find(anchor);
    if (!file) return undefined;
    if (anchor.whole) return wholeAnchor(wholeVersionOf(file.state), { path: file.path });
    const lines = this.#lines.get(placed);
    if (!lines) return undefined;
    const version = contentVersionOf(file.state);
    const document = { path: file.path, side: 'after' as const };
    const text = this.tracker.contents.textOf(version);
    const moved = version === anchor.version ? { ...anchor, document } : text && lineAnchor(text, lines, document);
    return moved && (isPrivate(file.state) || isUnquoted(anchor)) ? unquoted(moved) : moved;
  }

  #placeOne<Comment extends FeedbackComment>(comment: Comment): Placed<Comment> {
    const stage = this.stageOf(comment);
    const finding = this.#find(comment, stage !== undefined);
    if (finding === 'pending') return pending(comment);
    const { status, lines } = finding;
    // Nothing in a draft has been asked for yet.
    const own = status === 'applied' ? 'changed' : status;
    const placed: Placed<Comment> = {
      comment,
      status: stage === 'waiting' ? 'waiting' : stage ? status : own,
      isIntact: status === 'unchanged' && lines !== undefined,
    };
    if (lines) this.#lines.set(placed, lines);
    return placed;
  }

  #find(comment: FeedbackComment, isSent: boolean): Finding | 'pending' {
    const { anchor, orphaned, sentAbout } = comment;
    if (anchor.criterion) return { status: isSent && sentAbout !== this.version.contentId ? 'changed' : 'unchanged' };
    const file = this.version.find(anchor);
    if (anchor.whole) return { status: file ? this.#statusOfWhole(anchor, file) : 'unchanged' };
    const now = file ? contentVersionOf(file.state) : (sentAbout ?? anchor.version);
    const isOnOldSide = anchor.document?.side === 'before';
    if (isSent && (isOnOldSide || orphaned)) return this.#findEarlier(comment, now);
    return isOnOldSide ? { status: 'unchanged' } : this.#findLines(comment, now);
  }

  #statusOfWhole({ version, document }: Anchor, { path, state }: CurrentFile): Outcome {
    if (version === wholeVersionOf(state) && path === document?.path) return 'unchanged';
    return state.kind === 'absent' ? 'removed' : 'changed';
  }

  #findLines(comment: FeedbackComment, now: string): Finding | 'pending' {
    const { anchor } = comment;
    const gone = { status: wasApplied(comment, anchor.exact, undefined) ? 'applied' : 'removed' } as const;
    if (now === NO_FILE) return gone;
    const followed = this.tracker.follow(comment, now);
    if (followed === 'pending') return followed;
    if (followed === 'unknown') return { status: 'changed' };
    if (followed.status !== 'changed') return followed.status === 'removed' ? gone : followed;
    const [old, fresh] = [anchor.version, now].map((version) => this.tracker.contents.textOf(version));
    const isApplied =
      old && fresh && wasApplied(comment, textOfLines(old, rangeOf(anchor)), textOfLines(fresh, followed.lines));
    return { status: isApplied ? 'applied' : 'changed', lines: followed.lines };
  }

  /** For lines that the file no longer had when the comment was sent: whether anything has happened in their place. */
  #findEarlier({ anchor, sentAbout = anchor.version, ...comment }: FeedbackComment, now: string): Finding | 'pending' {
    if (now === sentAbout) return { status: 'unchanged' };
    if (now === NO_FILE) return { status: 'removed' };
    const toSent = this.tracker.between(anchor.version, sentAbout);
    const toNow = this.tracker.between(sentAbout, now);
    if (toSent === 'pending' || toNow === 'pending') return 'pending';
    if (toSent === 'unknown' || toNow === 'unknown') return { status: 'changed' };
    const then = this.tracker.follow({ ...comment, anchor }, sentAbout);
    if (typeof then === 'object' && then.status === 'unchanged') return { status: toNow.follow(then.lines).status };
    const place = toSent.placeOf(rangeOf(anchor));
    const { start, end } = toNow.placeOf(place);
    const isSame = isSameLines(toNow.before.slice(place.start, place.end), toNow.after.slice(start, end));
    return { status: isSame ? 'unchanged' : 'changed' };
  }
}
