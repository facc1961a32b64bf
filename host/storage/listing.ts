import { opendirSync } from 'node:fs';
import { codeOf, storageFailure } from './disk.js';
import { forEachInSlices } from './slices.js';

function* eachNameIn(folder: string): Generator<string> {
  const listing = opendirSync(folder, { bufferSize: 1000 });
  try {
    for (let entry = listing.readSync(); entry; entry = listing.readSync()) yield entry.name;
  } finally {
    listing.closeSync();
  }
}

/** In no order, and some at a time: `readdir` makes all of a large folder's names in one go. A missing folder has none. */
export async function forEachNameIn(folder: string, visit: (name: string) => void): Promise<void> {
  await forEachInSlices(eachNameIn(folder), visit).catch((error: unknown) => {
    if (codeOf(error) !== 'ENOENT') throw storageFailure('list', folder, error);
  });
}
