import { appendFileSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Reachable } from '../types.js';
import { unlessMissing } from './files.js';

const LINE = /^(\d+) (snapshots|files) ([0-9a-f]{64})$/gm;

/**
 * The hashes that the store has handed out lately. An object's own age would not do, since a new snapshot is mostly
 * old objects. The log is not synced: after a crash nobody is left who holds a hash but has not recorded it.
 */
export class Recent {
  readonly #file: string;

  constructor(folder: string) {
    this.#file = join(folder, 'recent.log');
  }

  note(kind: keyof Reachable, hashes: string[]): void {
    const now = Date.now();
    // A line begins with its break, so one that was cut short spoils no other.
    appendFileSync(this.#file, hashes.map((hash) => `\n${now} ${kind} ${hash}`).join(''), { mode: 0o600 });
  }

  /** Forgets what is older, and gives the rest. */
  keepAfter(time: number, staging: string): Reachable {
    const recent: Reachable = { snapshots: [], files: [] };
    const lines: string[] = [];
    const log = unlessMissing(() => readFileSync(this.#file, 'latin1')) ?? '';
    for (const [line, at, kind, hash] of log.matchAll(LINE)) {
      if (Number(at) <= time) continue;
      lines.push(line);
      recent[kind as keyof Reachable].push(hash as string);
    }
    const staged = join(staging, 'recent.log');
    writeFileSync(staged, lines.join('\n'), { mode: 0o600 });
    renameSync(staged, this.#file);
    return recent;
  }
}
