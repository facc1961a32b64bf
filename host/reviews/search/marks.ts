const LAST_MARK = 0xffff;

/** Marks on numbered things. Each new mark differs from all that are set, so the array is seldom cleared. */
export class Marks {
  values = new Uint16Array(0);
  #last = 0;

  /** Returns the first of `count` marks in a row, for so many things. Earlier marks may be wiped. */
  reserve(things: number, count: number): number {
    if (this.values.length < things || this.#last + count > LAST_MARK) {
      this.values = new Uint16Array(Math.max(things, this.values.length));
      this.#last = 0;
    }
    this.#last += count;
    return this.#last - count + 1;
  }
}
