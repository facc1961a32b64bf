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
