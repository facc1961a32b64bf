import type { HunkRange } from '../../contract/change-review/index.js';
import { KitError } from '../../contract/errors.js';

/** `after`, with the lines of `before` back in the place of each hunk's. */
export function withoutHunks(before: string[], after: string[], hunks: HunkRange[]): string[] {
  const parts: string[][] = [];
  let taken = { before: 0, after: 0 };
  for (const hunk of hunks) {
    const fits = (side: keyof HunkRange, { length }: string[]): boolean =>
      taken[side] <= hunk[side].start && hunk[side].start <= hunk[side].end && hunk[side].end <= length;
    if (!fits('before', before) || !fits('after', after))
      throw new KitError('INVALID_INPUT', 'Invalid request: hunks must be in order, apart, and within the file.');
    parts.push(after.slice(taken.after, hunk.after.start), before.slice(hunk.before.start, hunk.before.end));
    taken = { before: hunk.before.end, after: hunk.after.end };
  }
  return [...parts.flat(), ...after.slice(taken.after)];
}
