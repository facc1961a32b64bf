import type { Span } from '../../../host/contract/text.js';
import type { Work } from '../../markdown/work.js';
import type { Revision } from './revision.js';
import { copiesOf, keysOf } from './wording.js';

/** Bounds on the work for one passage, in tokens. */
const MAX_CONTEXT = 600;
const MAX_STRETCH = 20_000;
const ROWS_PER_PAUSE = 16;

/** For each beginning of `text`, the length of the longest sequence that it has in common with `context`. */
function* sharedLengths(context: readonly string[], text: readonly string[]): Work<Uint16Array> {
  const lengths = new Uint16Array(text.length + 1);
  for (const [row, key] of context.entries()) {
    let diagonal = 0;
    for (let column = 1; column <= text.length; column++) {
      const above = lengths[column] ?? 0;
      lengths[column] = key === text[column - 1] ? diagonal + 1 : Math.max(above, lengths[column - 1] ?? 0);
      diagonal = above;
    }
    if (row % ROWS_PER_PAUSE === 0) yield;
  }
  return lengths;
}

/**
 * The stretch of the new version in which a passage's place is. The words that were around the passage say how well
 * each part of it fits that place, however many of them have been edited too. All spans count tokens.
 */
export class Site {
  /** Undefined if too much has been rewritten around the passage. */
  static *of(revision: Revision, passage: Span): Work<Site | undefined> {
    const { old, fresh } = revision.around(passage);
    if (fresh.end - fresh.start > MAX_STRETCH) return undefined;
    const text = keysOf(revision.fresh.tokens.slice(fresh.start, fresh.end));
    const lead = revision.old.tokens.slice(Math.max(old.start, passage.start - MAX_CONTEXT), passage.start);
    const tail = revision.old.tokens.slice(passage.end, Math.min(old.end, passage.end + MAX_CONTEXT));
    const before = yield* sharedLengths(keysOf(lead), text);
    const after = yield* sharedLengths(keysOf(tail).reverse(), text.toReversed());
    return new Site(revision, old, fresh, before, after.reverse());
  }

  /** The fit of the best place. */
  readonly best: number;

  private constructor(
    private readonly revision: Revision,
    private readonly old: Span,
    private readonly fresh: Span,
    private readonly before: Uint16Array,
    private readonly after: Uint16Array,
  ) {
    this.best = this.bestWithin(fresh);
  }

  /** How many of the old surroundings are still on their side of a stretch. */
  fitOf({ start, end }: Span): number {
    return (this.before[start - this.fresh.start] ?? 0) + (this.after[end - this.fresh.start] ?? 0);
  }

  bestWithin({ start, end }: Span): number {
    let best = 0;
    for (let at = start; at <= end; at++) best = Math.max(best, this.fitOf({ start: at, end: at }));
    return best;
  }

  copiesOf(phrase: readonly string[]): Span[] {
    const { start: first, end: last } = this.fresh;
    return copiesOf(phrase, this.revision.fresh.tokens.slice(first, last)).map(({ start, end }) => ({
      start: first + start,
      end: first + end,
    }));
  }

  hasGained(phrase: readonly string[]): boolean {
    const earlier = copiesOf(phrase, this.revision.old.tokens.slice(this.old.start, this.old.end));
    return this.copiesOf(phrase).length > earlier.length;
  }

  /** Whether it reads as it did, but for so many tokens at the passage's place. */
  lacksOnly(count: number): boolean {
    const length = this.fresh.end - this.fresh.start;
    return this.best === length && length === this.old.end - this.old.start - count;
  }

  /** What stands between the old surroundings. Of several equally good places, the one that holds least. */
  get gap(): Span {
    let narrowest = this.fresh;
    for (let start = this.fresh.start; start <= this.fresh.end; start++) {
      if (this.fitOf({ start, end: start }) < this.best) continue;
      let end = start;
      while (end < this.fresh.end && this.fitOf({ start, end: end + 1 }) === this.best) end++;
      if (end - start < narrowest.end - narrowest.start) narrowest = { start, end };
      start = end;
    }
    return narrowest;
  }
}
