import { crc32 } from 'node:zlib';

/** The smallest hashes of a file's distinct lines, in order. Two sketches tell how many lines their files share. */
export type Sketch = number[];

const SKETCH_SIZE = 128;
/** Of all the lines that either file has. */
const MIN_SHARED = 0.4;

export function sketchOf(lines: string[]): Sketch {
  const worded = lines.map((line) => line.trim()).filter((line) => line !== '');
  const hashes = new Set(worded.map((line) => crc32(line)));
  return [...Uint32Array.from(hashes).sort().subarray(0, SKETCH_SIZE)];
}

function likenessOf(first: Sketch, second: Sketch): number {
  let inFirst = 0;
  let inSecond = 0;
  let seen = 0;
  for (; seen < SKETCH_SIZE && (inFirst < first.length || inSecond < second.length); seen++) {
    const a = first[inFirst] ?? Infinity;
    const b = second[inSecond] ?? Infinity;
    if (a <= b) inFirst++;
    if (b <= a) inSecond++;
  }
  return seen === 0 ? 0 : (inFirst + inSecond - seen) / seen;
}

/** Pairs each of `deleted` with at most one of `added`, the most alike first. Gives their indexes. */
export function pairAlike(deleted: Sketch[], added: Sketch[]): [deleted: number, added: number][] {
  const candidates = deleted.flatMap((old, from) =>
    added
      .map((sketch, to) => ({ from, to, likeness: likenessOf(old, sketch) }))
      .filter(({ likeness }) => likeness >= MIN_SHARED),
  );
  const pairs = new Map<number, number>();
  const taken = new Set<number>();
  for (const { from, to } of candidates.sort((a, b) => b.likeness - a.likeness)) {
    if (pairs.has(from) || taken.has(to)) continue;
    pairs.set(from, to);
    taken.add(to);
  }
  return [...pairs];
}
