import { indexAt, type Span } from '../../../host/contract/text.js';
import { align, type Item } from '../../markdown/compare/align.js';
import { mapWork, type Work } from '../../markdown/work.js';
import { wordingOf, type Reading, type Wording } from './wording.js';

/** Past this many tokens from a passage, any line that has a counterpart bounds its surroundings. */
const FAR = 300;

/** A line and what it became, as stretches of tokens. */
interface Twins {
  old: Span;
  fresh: Span;
  /** It is unchanged and stands once in each version, so it cannot have been taken for another. */
  isSure: boolean;
}

function countsOf({ lines }: Wording): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { key } of lines) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

function itemsOf({ lines }: Wording): Work<Item[]> {
  return mapWork(lines, ({ key }) => ({ key, text: key, kind: 'line' }));
}

/** Two versions of a text in one reading, with their lines paired. */
export class Revision {
  static *between(before: string, after: string, reading: Reading): Work<Revision> {
    const revision = new Revision(yield* wordingOf(before, reading), yield* wordingOf(after, reading));
    const pairs = yield* align(yield* itemsOf(revision.old), yield* itemsOf(revision.fresh));
    for (const [row, column] of pairs) revision.#pair(row, column);
    return revision;
  }

  readonly #oldCounts: Map<string, number>;
  readonly #freshCounts: Map<string, number>;
  readonly #twins: Twins[] = [];

  private constructor(
    readonly old: Wording,
    readonly fresh: Wording,
  ) {
    this.#oldCounts = countsOf(old);
    this.#freshCounts = countsOf(fresh);
  }

  /** The tokens around a passage, and the stretch of the new version that they have become. */
  around(passage: Span): { old: Span; fresh: Span } {
    const above = this.#twins.findLast(
      ({ old, isSure }) => old.end <= passage.start && (isSure || passage.start - old.end > FAR),
    );
    const below = this.#twins.find(
      ({ old, isSure }) => old.start >= passage.end && (isSure || old.start - passage.end > FAR),
    );
    return {
      old: { start: above?.old.start ?? 0, end: below?.old.end ?? this.old.tokens.length },
      fresh: { start: above?.fresh.start ?? 0, end: below?.fresh.end ?? this.fresh.tokens.length },
    };
  }

  /** Whether each line of a passage stands in the new version as often as it did. */
  keepsLinesOf({ start, end }: Span): boolean {
    const { lines } = this.old;
    const lineAt = (token: number): number => indexAt(lines, token, (line) => line.start);
    return lines
      .slice(lineAt(start), lineAt(end - 1) + 1)
      .every(({ key }) => (this.#freshCounts.get(key) ?? 0) >= (this.#oldCounts.get(key) ?? 0));
  }

  #pair(row: number, column: number): void {
    const old = this.old.lines[row];
    const fresh = this.fresh.lines[column];
    if (!old || !fresh) return;
    const isUnique = this.#oldCounts.get(old.key) === 1 && this.#freshCounts.get(old.key) === 1;
    this.#twins.push({ old, fresh, isSure: isUnique && old.key === fresh.key });
  }
}
