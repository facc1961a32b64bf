import { statSync } from 'node:fs';
import { forEachNameIn } from '../../storage/listing.js';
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

export async function stampsIn(paths: ReviewPaths): Promise<Stamps> {
  const ids: string[] = [];
  const stamps: number[] = [];
  await forEachNameIn(paths.folder, (name) => {
    const id = paths.idOf(name);
    const stamp = id === undefined ? undefined : stampOf(paths.fileOf(id));
    if (id === undefined || stamp === undefined) return;
    ids.push(id);
    stamps.push(stamp);
  });
  return { ids: ids.join('\n'), stamps: new Float64Array(stamps) };
}
