/** One byte for each thing keeps a segment's marks in the processor's cache. */
export const MOST_MARKS = 0xff;
const ROOM_TO_GROW = 1.25;

/** Marks on numbered things. Each new mark differs from all that are set, so the array is seldom cleared. */
export class Marks {
  values = new Uint8Array(0);
  #last = 0;

  /** Returns the first of `count` marks in a row, for so many things. Earlier marks may be wiped. */
  reserve(things: number, count: number): number {
    if (this.values.length < things) this.values = new Uint8Array(Math.ceil(things * ROOM_TO_GROW));
    if (this.#last + count > MOST_MARKS) {
      this.values.fill(0);
      this.#last = 0;
    }
    this.#last += count;
    return this.#last - count + 1;
  }
}
