import { opendirSync, statSync } from 'node:fs';
import { codeOf, storageFailure } from '../../storage/disk.js';
import { forEachInSlices } from '../../storage/slices.js';
import type { ReviewPaths } from '../review-paths.js';

/** The stamp of each stored review, in a form that is quick to pass between threads. */
export interface Stamps {
  /** One a line. */
  ids: string;
  stamps: Float64Array;
}

/** Changes with a file's size or time. Undefined if there is no such file. */
export function stampOf(file: string): number | undefined {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    return stats && stats.mtimeMs + stats.size;
  } catch {
    return undefined;
  }
}

/** Some at a time: all the names of a large archive at once would stall the runtime. */
function* eachNameIn(folder: string): Generator<string> {
  const listing = opendirSync(folder, { bufferSize: 1000 });
  try {
    for (let entry = listing.readSync(); entry; entry = listing.readSync()) yield entry.name;
  } finally {
    listing.closeSync();
  }
}

export async function stampsIn(paths: ReviewPaths): Promise<Stamps> {
  const ids: string[] = [];
  const stamps: number[] = [];
  await forEachInSlices(eachNameIn(paths.folder), (name) => {
    const id = paths.idOf(name);
    const stamp = id === undefined ? undefined : stampOf(paths.fileOf(id));
    if (id === undefined || stamp === undefined) return;
    ids.push(id);
    stamps.push(stamp);
  }).catch((error: unknown) => {
    if (codeOf(error) !== 'ENOENT') throw storageFailure('list', paths.folder, error);
  });
  return { ids: ids.join('\n'), stamps: new Float64Array(stamps) };
}
