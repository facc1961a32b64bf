import { statSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { forEachNameIn } from '../../storage/listing.js';
import type { ReviewPaths } from '../review-paths.js';

/** The stamp of each stored review, in a form that is quick to pass between threads. */
export interface Stamps {
  /** One a line. */
  ids: string;
  stamps: Float64Array;
  /** Of their digests, so that an index that is current is known without going through them. */
  sum: number;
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

export function stampDigestOf(id: string, stamp: number): number {
  const microseconds = Math.round(stamp * 1000);
  return crc32(id, microseconds >>> 0);
}

export function mapOf({ ids, stamps }: Stamps): Map<string, number> {
  const lines = ids.split('\n');
  const byId = new Map<string, number>();
  stamps.forEach((stamp, index) => byId.set(lines[index] ?? '', stamp));
  return byId;
}

export async function stampsIn(paths: ReviewPaths): Promise<Stamps> {
  const ids: string[] = [];
  const stamps: number[] = [];
  let sum = 0;
  await forEachNameIn(paths.folder, (name) => {
    const id = paths.idOf(name);
    const stamp = id === undefined ? undefined : stampOf(paths.fileOf(id));
    if (id === undefined || stamp === undefined) return;
    ids.push(id);
    stamps.push(stamp);
    sum += stampDigestOf(id, stamp);
  });
  return { ids: ids.join('\n'), stamps: new Float64Array(stamps), sum };
}
