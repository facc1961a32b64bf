import { mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { KitError } from '../../../contract/errors.js';
import { syncFolder, unlessMissing } from './files.js';
import { hashOf } from './pack-index.js';
import { PackWriter } from './pack-writer.js';
import { Pack } from './pack.js';

/** Stores bytes unless they are there already, and gives their hash. */
export type Put = (bytes: Uint8Array) => string;

/** Another process may merge a pack away between the listing and the read, and then do so again. */
const READ_ATTEMPTS = 3;

export function damaged(hash: string): KitError {
  const message = `A saved copy (${hash.slice(0, 12)}) is missing from the checkpoint store, or damaged.`;
  return new KitError('CHECKPOINT_DAMAGED', message);
}

/** All the packs of a project. Reading needs no lock. `staging` is the folder of the lock's holder. */
export class Objects {
  readonly #folder: string;
  #packs: Pack[] = [];
  /** Rises whenever an object that was here may be gone. */
  losses = 0;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Largest first. */
  get packs(): readonly Pack[] {
    return this.#packs;
  }

  /** Catches up with other processes, and with whatever else befell the files. */
  refresh(): void {
    const known = new Map(this.#packs.map((pack) => [pack.path, pack]));
    const indexes = this.#fileNames().filter((name) => name.endsWith('.idx'));
    const paths = indexes.map((name) => join(this.#folder, basename(name, '.idx')));
    const current = new Set(paths.flatMap((path) => Pack.open(path, known.get(path)) ?? []));
    if (this.#packs.some((pack) => !current.has(pack))) this.losses++;
    this.#packs = [...current].sort((a, b) => b.size - a.size);
  }

  has(hash: string): boolean {
    return this.#packs.some((pack) => pack.has(hash));
  }

  /** The bytes of any sound copy in the packs that are known. */
  find(hash: string): Buffer | undefined {
    for (const pack of this.#packs) {
      const place = pack.index.find(hash);
      if (!place) continue;
      const wasReliedOn = pack.has(hash);
      const object = pack.read(hash, place);
      if (object) return object.bytes;
      if (wasReliedOn) this.losses++;
    }
    return undefined;
  }

  read(hash: string): Buffer {
    for (let attempt = 0; attempt <= READ_ATTEMPTS; attempt++) {
      if (attempt > 0) this.refresh();
      const bytes = this.find(hash);
      if (bytes) return bytes;
    }
    throw damaged(hash);
  }

  /** Publishes all that `work` puts as one pack. With `readsBack`, an older copy counts only if it reads whole now. */
  write<Result>(staging: string, { readsBack }: { readsBack: boolean }, work: (put: Put) => Result): Result {
    return this.writePack(staging, (writer) =>
      work((bytes) => {
        const hash = hashOf(bytes);
        const isStored = writer.has(hash) || (readsBack ? this.find(hash) !== undefined : this.has(hash));
        if (!isStored) writer.add(hash, bytes);
        return hash;
      }),
    );
  }

  writePack<Result>(staging: string, work: (writer: PackWriter) => Result): Result {
    const writer = new PackWriter(staging);
    try {
      const result = work(writer);
      if (!writer.isEmpty) this.#publish(writer);
      return result;
    } finally {
      writer.close();
    }
  }

  remove(pack: Pack, staging: string): void {
    for (const ending of ['.idx', '.pack']) this.#removeFile(basename(pack.path) + ending, staging);
  }

  /** Removes the half of a pack that a process left when it died between two renames. */
  removeHalves(staging: string): void {
    const names = new Set(this.#fileNames());
    for (const name of names) {
      const stem = name.replace(/\.(?:idx|pack)$/, '');
      if (names.has(`${stem}.idx`) !== names.has(`${stem}.pack`)) this.#removeFile(name, staging);
    }
  }

  #publish(writer: PackWriter): void {
    if (mkdirSync(this.#folder, { recursive: true, mode: 0o700 })) syncFolder(dirname(this.#folder));
    writer.publishIn(this.#folder);
    // Only a known pack is missed when it goes.
    this.refresh();
  }

  #fileNames(): string[] {
    return unlessMissing(() => readdirSync(this.#folder)) ?? [];
  }

  /** By way of the holder's folder, which fails once the lock is lost. */
  #removeFile(name: string, staging: string): void {
    renameSync(join(this.#folder, name), join(staging, name));
    rmSync(join(staging, name));
  }
}
