import { statSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { forEachBatchIn } from '../../storage/listing.js';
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

/** Takes documents in batches. Nested callbacks would each be compiled anew, which the first search feels. */
class StampList {
  readonly #idsByBatch: string[] = [];
  readonly #stamps: number[] = [];
  #sum = 0;

  constructor(private readonly files: Pick<StoredFiles, 'fileOf'>) {}

  get whole(): Stamps {
    return { ids: this.#idsByBatch.join('\n'), stamps: new Float64Array(this.#stamps), sum: this.#sum };
  }

  add(ids: string[]): void {
    const found: string[] = [];
    for (const id of ids) {
      const file = this.files.fileOf(id);
      const stamp = file === undefined ? undefined : stampOf(file);
      if (stamp === undefined) continue;
      found.push(id);
      this.#stamps.push(stamp);
      this.#sum += stampDigestOf(id, stamp);
    }
    if (found.length > 0) this.#idsByBatch.push(found.join('\n'));
  }
}

export async function stampsIn(paths: ReviewPaths): Promise<Stamps> {
  const list = new StampList(paths);
  const idOf = (name: string): string | undefined => paths.idOf(name);
  await forEachBatchIn(paths.folder, (names) => list.add(names.map(idOf).filter((id) => id !== undefined)));
  return list.whole;
}

export async function stampsOf(source: StoredFiles): Promise<Stamps> {
  const list = new StampList(source);
  await forEachInSlices(source.ids(), (id) => list.add([id]));
  return list.whole;
}
