import { setImmediate } from 'node:timers/promises';

/** How long the host works before it lets the runtime's own work run. Several such loops may share one turn. */
const SLICE_MS = 5;

/** For a long loop: await what `pause` returns after each step. */
export class Slices {
  #start = performance.now();

  /** Undefined while the slice lasts. */
  pause(): Promise<void> | undefined {
    if (performance.now() - this.#start < SLICE_MS) return undefined;
    return setImmediate().then(() => {
      this.#start = performance.now();
    });
  }
}

export async function forEachInSlices<Item>(items: Iterable<Item>, visit: (item: Item) => void): Promise<void> {
  const slices = new Slices();
  for (const item of items) {
    visit(item);
    const pause = slices.pause();
    if (pause) await pause;
  }
}

/** Pieces small enough to be copied to another thread, or written as JSON, in one go. */
export function* batchesOf<Item>(items: readonly Item[], size = 2000): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}
