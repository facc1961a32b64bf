import { statSync } from 'node:fs';

/** The stamp of each stored review, in a form that is quick to pass between threads. */
export interface Stamps {
  /** One a line. */
  ids: string;
  stamps: number[];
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
