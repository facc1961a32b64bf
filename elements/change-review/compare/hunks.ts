import type { HunkRange } from '../../../host/contract/change-review/index.js';
import { CONTEXT_LINES } from './limits.js';
import type { TextComparison } from './text-comparison.js';

/** Changes that lie close together. `before` and `after` take in their context. */
export interface Hunk extends HunkRange {
  ranges: HunkRange[];
}

export function hunksOf({ ranges, lines }: TextComparison): Hunk[] {
  const hunks: Hunk[] = [];
  for (const range of ranges) {
    const { before, after } = range;
    const above = Math.min(CONTEXT_LINES, after.start, before.start);
    const below = Math.min(CONTEXT_LINES, lines.after.length - after.end, lines.before.length - before.end);
    let hunk = hunks.at(-1);
    if (!hunk || after.start - above > hunk.after.end) {
      hunk = {
        before: { start: before.start - above, end: 0 },
        after: { start: after.start - above, end: 0 },
        ranges: [],
      };
      hunks.push(hunk);
    }
    hunk.before.end = before.end + below;
    hunk.after.end = after.end + below;
    hunk.ranges.push(range);
  }
  return hunks;
}

/** As a patch writes it. */
export function headingOf({ before, after }: Hunk): string {
  const [old, fresh] = [before, after].map(({ start, end }) => `${end > start ? start + 1 : start},${end - start}`);
  return `@@ -${old} +${fresh} @@`;
}
