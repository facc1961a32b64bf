import { createPacer } from '../foundation/scheduling.js';

/** A long computation. It yields wherever it may be paused, and whoever runs it decides whether to. */
export type Work<Result = void> = Generator<void, Result, void>;

/** Steps this cheap are not worth a pause each. */
const STEPS_PER_PAUSE = 512;

export function isPausePoint(step: number): boolean {
  return step % STEPS_PER_PAUSE === STEPS_PER_PAUSE - 1;
}

export function* mapWork<Value, Result>(
  values: readonly Value[],
  map: (value: Value, index: number) => Result,
): Work<Result[]> {
  const results: Result[] = [];
  for (const value of values) {
    results.push(map(value, results.length));
    if (isPausePoint(results.length)) yield;
  }
  return results;
}

/** Runs work without a pause. */
export function runNow<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Runs work in slices, between which the page handles input and paints. Rejects once `signal` aborts. */
export async function runInSlices<Result>(work: Work<Result>, signal?: AbortSignal): Promise<Result> {
  const pace = createPacer();
  for (;;) {
    signal?.throwIfAborted();
    const step = work.next();
    if (step.done) return step.value;
    await pace();
  }
}
