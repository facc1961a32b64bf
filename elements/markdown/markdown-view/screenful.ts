import { FIRST_CHUNK_LENGTH } from '../render/limits.js';

/** At the default text size, in a wide column. */
const ROW = { pixels: 24, characters: 110 };

/**
 * About how much source fills a height. Lists and code take up several times the room of prose, and measuring
 * would force a layout. A short document counts whole, which spares it the Worker.
 */
export function screenfulLength(source: string, pixels: number): number {
  if (source.length <= FIRST_CHUNK_LENGTH) return FIRST_CHUNK_LENGTH;
  let length = 0;
  let rows = 0;
  for (const line of source.slice(0, FIRST_CHUNK_LENGTH).split('\n')) {
    // A blank line stands for the margin between two blocks.
    rows += line === '' ? 0.5 : Math.ceil(line.length / ROW.characters);
    length += line.length + 1;
    if (rows * ROW.pixels >= pixels) break;
  }
  return length;
}
