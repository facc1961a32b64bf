import { createHash, randomUUID } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { KitError } from '../contract/errors.js';
import type { KeptFile } from '../contract/status.js';
import { encodingProblem } from '../contract/text-encoding.js';
import { encodingProblemOf, keptFileProblem, problemFrom } from '../contract/wording/problems.js';
import type { Storage } from './collection.js';
import { codeOf, storageFailure, surviveSizeLimit } from './disk.js';

const SET_ASIDE = /\.json\.(damaged|merged)-[\w-]+$/;
const DISMISSED = '.dismissed';

function kindOf(file: string): KeptFile['kind'] {
  const mark = SET_ASIDE.exec(file)?.[1];
  return mark === 'damaged' || mark === 'merged' ? mark : 'unused-copy';
}

/** For a file system with no hard links. */
function writeCopy(file: string, bytes: Uint8Array): void {
  const staged = `${file}.${randomUUID().slice(0, 8)}.tmp`;
  try {
    surviveSizeLimit();
    writeFileSync(staged, bytes, { mode: 0o600, flush: true });
    renameSync(staged, file);
  } finally {
    rmSync(staged, { force: true });
  }
}

export function isSetAside(name: string): boolean {
  return SET_ASIDE.test(name);
}

/** A file that was set aside, whether or not its warning has been dismissed since. */
export function isKeptCopy(name: string): boolean {
  return /\.json\.(?:damaged|merged)-/.test(name);
}

/**
 * Files that the kit keeps but does not use, and warns of until the person dismisses or deletes them.
 * Each has an empty marker in `warnings/`, so that a warning outlives a restart and no collection is searched for it.
 */
export class KeptFiles {
  readonly #storage: Storage;
  readonly #markers: string;

  constructor(storage: Storage) {
    this.#storage = storage;
    this.#markers = join(storage.dataDir, 'warnings');
  }

  list(): KeptFile[] {
    try {
      return readdirSync(this.#markers)
        .filter((marker) => marker.includes('@'))
        .map((marker) => join(this.#storage.dataDir, marker.replace('@', '/')))
        .filter((file) => existsSync(file))
        .map((file) => ({ kind: kindOf(file), file }));
    } catch (error) {
      if (codeOf(error) !== 'ENOENT') this.#storage.report(problemFrom(storageFailure('list', this.#markers, error)));
      return [];
    }
  }

  /** Keeps a file under a second name, which its content gives, so that doing it again adds nothing. */
  setAside(file: string, bytes: Uint8Array, kind: 'damaged' | 'merged'): void {
    const aside = `${file}.${kind}-${createHash('sha256').update(bytes).digest('hex').slice(0, 12)}`;
    try {
      // The file itself, so that the rest arrives if something is still writing it.
      linkSync(file, aside);
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') writeCopy(aside, bytes);
    }
    this.warnOf(aside);
    const cause = encodingProblem(bytes, aside);
    if (cause) this.#storage.report(encodingProblemOf(cause, aside), aside);
  }

  warnOf(file: string): void {
    try {
      mkdirSync(this.#markers, { recursive: true, mode: 0o700 });
      writeFileSync(this.#markerOf(file), '', { mode: 0o600 });
    } catch {
      this.#storage.report(keptFileProblem({ kind: kindOf(file), file }), file);
    }
  }

  /** Ends the warning. The file stays, under a name that nothing reads. */
  dismiss(file: string): void {
    if (!this.list().some((kept) => kept.file === file)) {
      throw new KitError('NOT_FOUND', `There is no warning about ${file}.`, { params: { reason: 'warning-gone' } });
    }
    try {
      const isTaken = existsSync(`${file}${DISMISSED}`);
      renameSync(file, isTaken ? `${file}.${randomUUID().slice(0, 8)}${DISMISSED}` : `${file}${DISMISSED}`);
      rmSync(this.#markerOf(file), { force: true });
    } catch (error) {
      throw storageFailure('rename', file, error);
    }
    this.#storage.withdraw?.(file);
  }

  #markerOf(file: string): string {
    return join(this.#markers, `${basename(dirname(file))}@${basename(file)}`);
  }
}
