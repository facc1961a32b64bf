import { statSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { forEachNameIn } from '../../storage/listing.js';
import { forEachInSlices } from '../../storage/slices.js';
import type { ReviewPaths } from '../review-paths.js';

/** The stamp of each stored document, in a form that is quick to pass between threads. */
export interface Stamps {
  /** One a line. */
  ids: string;
  stamps: Float64Array;
  /** Of their digests, so that an index that is current is known without going through them. */
  sum: number;
}

export interface StoredFiles {
  ids(): string[];
  /** Undefined for a document that is not the source's. */
  fileOf(id: string): string | undefined;
}

interface Indexed {
  catalogue: { count: number; names: { stampsSum: number } };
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

/** Whether the segments hold just these documents, as they are now. */
export function areIndexed({ stamps, sum }: Stamps, segments: Indexed[]): boolean {
  const indexedCount = segments.reduce((total, { catalogue }) => total + catalogue.count, 0);
  const indexedSum = segments.reduce((total, { catalogue }) => total + catalogue.names.stampsSum, 0);
  return indexedCount === stamps.length && indexedSum === sum;
}

async function collect(forEachFile: (visit: (id: string, file: string) => void) => Promise<void>): Promise<Stamps> {
  const ids: string[] = [];
  const stamps: number[] = [];
  let sum = 0;
  await forEachFile((id, file) => {
    const stamp = stampOf(file);
    if (stamp === undefined) return;
    ids.push(id);
    stamps.push(stamp);
    sum += stampDigestOf(id, stamp);
  });
  return { ids: ids.join('\n'), stamps: new Float64Array(stamps), sum };
}

/** Of the reviews, whose folder may be too large to list in one go. */
export function stampsIn(paths: ReviewPaths): Promise<Stamps> {
  return collect((visit) =>
    forEachNameIn(paths.folder, (name) => {
      const id = paths.idOf(name);
      if (id !== undefined) visit(id, paths.fileOf(id));
    }),
  );
}

export function stampsOf(source: StoredFiles): Promise<Stamps> {
  return collect((visit) =>
    forEachInSlices(source.ids(), (id) => {
      const file = source.fileOf(id);
      if (file !== undefined) visit(id, file);
    }),
  );
}
