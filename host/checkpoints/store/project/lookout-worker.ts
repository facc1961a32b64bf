import { workerData } from 'node:worker_threads';
import { hasStamp, type LookoutMemory } from './lookout-memory.js';
import { look } from './reading.js';

const { stamps, round, reached, seenIn, paths } = workerData as LookoutMemory;
const files = paths.split('\0');

for (let finished = 0; ;) {
  Atomics.wait(round, 0, finished);
  const current = Atomics.load(round, 0);
  for (let slot = files.length - 1; slot > Atomics.load(reached, 0) && Atomics.load(round, 0) === current; slot--) {
    const stats = look(files[slot] as string);
    if (typeof stats === 'object' && hasStamp(stamps, slot, stats)) Atomics.store(seenIn, slot, current);
  }
  finished = current;
}
