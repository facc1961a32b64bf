import { splitLines } from '../../../../host/contract/change-review/lines.js';
import type { FeedbackComment } from '../../../../host/contract/feedback/comments.js';
import { suggestionOf } from '../../../feedback/applied.js';
import type { SourceText } from '../../../markdown/compare/anchor.js';
import { relocateWithoutSource } from '../../../markdown/compare/relocate.js';
import { runInSlices } from '../../../markdown/work.js';
import type { Contents } from '../source/contents.js';
import { rangeOf } from './line-anchor.js';
import { LineMap, type Followed } from './line-map.js';

/** `unknown`: one of the texts cannot be read. */
export type Tracked<Result> = Result | 'pending' | 'unknown';

function linesOf({ text }: SourceText): string[] {
  return splitLines(text).map((line) => (line.endsWith('\n') ? line.slice(0, -1) : line));
}

/** Follows comments between versions of a file. Each pair of texts is fetched and compared once, in slices. */
export class LineTracker {
  readonly #maps = new Map<string, LineMap | undefined>();
  readonly #running = new Map<string, Promise<void>>();
  readonly #followed = new Map<string, Followed | 'unknown'>();

  constructor(
    readonly contents: Contents,
    private readonly onCompared: () => void,
  ) {}

  /** Resolves once nothing that was asked for is pending. */
  get settled(): Promise<void> {
    return Promise.all(this.#running.values()).then(() => undefined);
  }

  between(from: string, to: string): Tracked<LineMap> {
    const key = `${from} ${to}`;
    const known = this.#maps.get(key);
    if (known) return known;
    if (this.#running.has(key)) return 'pending';
    const isSettled = [from, to].every((version) => this.contents.isSettled(version));
    if (isSettled && [from, to].some((version) => !this.contents.textOf(version))) return 'unknown';
    this.#running.set(key, this.#compare(key, from, to));
    return 'pending';
  }

  follow(comment: FeedbackComment, to: string): Tracked<Followed> {
    const { anchor, kind } = comment;
    if (anchor.version === to) return { status: 'unchanged', lines: rangeOf(anchor) };
    const map = this.between(anchor.version, to);
    if (map === 'pending') return map;
    if (map === 'unknown') return this.#byQuote(comment, to);
    const wanted = kind === 'delete' ? [] : suggestionOf(comment)?.split('\n');
    const key = JSON.stringify([anchor.version, to, anchor.lines, wanted]);
    const followed = this.#followed.get(key) ?? map.follow(rangeOf(anchor), wanted);
    this.#followed.set(key, followed);
    return followed;
  }

  /** For a comment whose own text is no longer kept. */
  #byQuote({ anchor }: FeedbackComment, to: string): Followed | 'unknown' {
    const text = this.contents.textOf(to);
    const found = text && anchor.exact !== '' ? relocateWithoutSource(anchor, text) : undefined;
    if (!text || !found || found.status === 'removed' || !found.intact) return 'unknown';
    const start = text.lineAt(found.intact.start) - 1;
    return { status: 'unchanged', lines: { start, end: start + anchor.lines[1] - anchor.lines[0] + 1 } };
  }

  async #compare(key: string, from: string, to: string): Promise<void> {
    await Promise.all([this.contents.load(from), this.contents.load(to)]);
    const before = this.contents.textOf(from);
    const after = this.contents.textOf(to);
    if (before && after) this.#maps.set(key, await runInSlices(LineMap.between(linesOf(before), linesOf(after))));
    this.#running.delete(key);
    this.onCompared();
  }
}
