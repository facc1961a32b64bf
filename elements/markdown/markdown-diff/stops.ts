import type { Marks } from '../dom/mark-words.js';

/** A longer run of added or removed blocks has a stop for each screen or so, or stepping would skip some of it. */
const MAX_RUN_LENGTH = 1500;

function wholeChangeOf(element: Element): string | undefined {
  return ['added', 'removed'].find((change) => element.classList.contains(change));
}

function follows(element: Element, previous: Element): boolean {
  const chunk = element.parentElement?.closest('.chunk');
  const opensChunk = chunk?.firstElementChild === element;
  return (opensChunk ? chunk.previousElementSibling?.lastElementChild : element.previousElementSibling) === previous;
}

/** The edits that "Next change" goes through, and the one that it is at. */
export class Stops {
  /** From 0, or -1 before the first move. */
  position = -1;
  #stops: Marks[] = [];
  #lastLength = 0;

  get count(): number {
    return this.#stops.length;
  }

  /** Adds edits that are in the DOM, and come after all earlier ones. */
  add(edits: readonly Marks[]): void {
    for (const marks of edits) {
      const last = this.#stops.at(-1);
      if (last && marks.length === 1 && this.#continues(last, marks[0])) {
        last.push(marks[0]);
      } else {
        this.#stops.push([...marks]);
        this.#lastLength = 0;
      }
      this.#lastLength += marks[0].textContent.length;
    }
    this.#show(true);
  }

  /** Forgets the edits. The position stays, for those that take their place. */
  clear(): void {
    this.#show(false);
    this.#stops = [];
  }

  /** Goes round at the ends. */
  move(direction: 1 | -1): Marks | undefined {
    const { count } = this;
    if (count === 0) return undefined;
    this.#show(false);
    this.position = (Math.max(this.position, direction < 0 ? 0 : -1) + direction + count) % count;
    this.#show(true);
    return this.#stops[this.position];
  }

  /** Blocks that came or went together are one edit, as are those and the blocks that replace them. */
  #continues(last: Marks, element: HTMLElement): boolean {
    const previous = last.at(-1) ?? last[0];
    const change = wholeChangeOf(element);
    const previousChange = wholeChangeOf(previous);
    if (!change || !previousChange || !follows(element, previous)) return false;
    if (change !== previousChange)
      return change === 'added' && (last.length === 1 || this.#lastLength < MAX_RUN_LENGTH);
    return this.#lastLength < MAX_RUN_LENGTH && !/^H\d$/.test(element.tagName);
  }

  #show(isCurrent: boolean): void {
    for (const mark of this.#stops[this.position] ?? []) {
      mark.classList.toggle('current-edit', isCurrent);
      mark.closest('.changed')?.classList.toggle('current', isCurrent);
    }
  }
}
