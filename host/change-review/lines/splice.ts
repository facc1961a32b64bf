import type { HunkRange } from '../../contract/change-review/index.js';
import { KitError } from '../../contract/errors.js';

/** The one ending that all these lines have, but for a last line with none. */
function endingOf(lines: string[]): string | undefined {
  const ended = lines.filter((line) => line.endsWith('\n'));
  const endings = new Set(ended.map((line) => (line.endsWith('\r\n') ? '\r\n' : '\n')));
  return endings.size === 1 ? [...endings][0] : undefined;
}

/** Where the change converted a whole file's endings, lines that come back take the new ones, so it is not left mixed. */
function withEndingsOf(kept: string[], before: string[]): string[] {
  const ending = endingOf(kept);
  const isConverted = ending !== undefined && (endingOf(before) ?? ending) !== ending;
  return isConverted ? before.map((line) => line.replace(/\r?\n$/, ending)) : before;
}

/** `after`, with the lines of `before` back in the place of each hunk's. */
export function withoutHunks(before: string[], after: string[], hunks: HunkRange[]): string[] {
  const kept: string[][] = [];
  let taken = { before: 0, after: 0 };
  for (const hunk of hunks) {
    const fits = (side: keyof HunkRange, { length }: string[]): boolean =>
      taken[side] <= hunk[side].start && hunk[side].start <= hunk[side].end && hunk[side].end <= length;
    if (!fits('before', before) || !fits('after', after))
      throw new KitError('INVALID_INPUT', 'Invalid request: hunks must be in order, apart, and within the file.');
    kept.push(after.slice(taken.after, hunk.after.start));
    taken = { before: hunk.before.end, after: hunk.after.end };
  }
  kept.push(after.slice(taken.after));
  const earlier = withEndingsOf(kept.flat(), before);
  const returned = hunks.map((hunk) => earlier.slice(hunk.before.start, hunk.before.end));
  return kept.flatMap((lines, index) => [...lines, ...(returned[index] ?? [])]);
}
