import { opendirSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { codeOf, storageFailure } from './disk.js';
import { batchesOf, forEachInSlices } from './slices.js';

/** Reading the clock after each name would cost a tenth of what most visits do. */
const NAMES_IN_BATCH = 20;
/** A folder's own size grows with its names. This is some 30,000 of them, which `readdir` makes in about 10 ms. */
const MOST_BYTES_AT_ONCE = 2_000_000;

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

function unlessMissing(folder: string, listing: Promise<void>): Promise<void> {
  return listing.catch((error: unknown) => {
    if (codeOf(error) !== 'ENOENT') throw storageFailure('list', folder, error);
  });
}

/** In no order, and some at a time: `readdir` makes all of a large folder's names in one go. A missing folder has none. */
export function forEachNameIn(folder: string, visit: (name: string) => void): Promise<void> {
  return unlessMissing(
    folder,
    forEachInSlices(batchesOfNamesIn(folder), (names) => names.forEach(visit)),
  );
}

/** The same in batches, and quicker for thousands of names. Windows gives no size for a folder. */
export function forEachBatchIn(folder: string, visit: (names: string[]) => void): Promise<void> {
  async function list(): Promise<void> {
    const { size } = statSync(folder);
    const isModest = size > 0 && size <= MOST_BYTES_AT_ONCE;
    await forEachInSlices(
      isModest ? batchesOf(await readdir(folder), NAMES_IN_BATCH) : batchesOfNamesIn(folder),
      visit,
    );
  }
  return unlessMissing(folder, list());
}
