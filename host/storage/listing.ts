import { opendirSync } from 'node:fs';
import { codeOf, storageFailure } from './disk.js';
import { forEachInSlices } from './slices.js';

/** Reading the clock after each name would cost a tenth of what most visits do. */
const NAMES_IN_BATCH = 20;

function* batchesOfNamesIn(folder: string): Generator<string[]> {
  const listing = opendirSync(folder, { bufferSize: 1000 });
  try {
    let batch: string[] = [];
    for (let entry = listing.readSync(); entry; entry = listing.readSync()) {
      if (batch.push(entry.name) < NAMES_IN_BATCH) continue;
      yield batch;
      batch = [];
    }
    yield batch;
  } finally {
    listing.closeSync();
  }
}

/** In no order, and some at a time: `readdir` makes all of a large folder's names in one go. A missing folder has none. */
export async function forEachNameIn(folder: string, visit: (name: string) => void): Promise<void> {
  await forEachInSlices(batchesOfNamesIn(folder), (names) => names.forEach(visit)).catch((error: unknown) => {
    if (codeOf(error) !== 'ENOENT') throw storageFailure('list', folder, error);
  });
}
