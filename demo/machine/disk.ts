// The page's file system, which is in memory.
import { Buffer } from 'node:buffer';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** A folder has no content. A file's is in base64. */
type Entry = [path: string, mode: number, modifiedAt: number, content?: string];

/** Every path beneath a folder, relative to it. A folder comes before what it holds. */
export function pathsIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => [
    entry.name,
    ...(entry.isDirectory() ? pathsIn(join(folder, entry.name)).map((path) => join(entry.name, path)) : []),
  ]);
}

export function writeFiles(folder: string, files: Record<string, string>): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** A folder that outlives a reload of its tab. To the host, a reload is a crash, from which it recovers. */
export class KeptFolder {
  readonly #path: string;
  readonly #key: string;

  constructor(path: string) {
    this.#path = path;
    this.#key = `dsh-review-kit-demo-disk:${path}`;
    addEventListener('pagehide', () => this.#save());
    // A hidden tab may be discarded without a word.
    document.addEventListener('visibilitychange', () => document.hidden && this.#save());
  }

  restore(): void {
    this.empty();
    try {
      for (const entry of JSON.parse(sessionStorage.getItem(this.#key) ?? '[]') as Entry[]) this.#write(entry);
    } catch {
      // Storage is blocked, or holds something else.
      this.empty();
    }
  }

  empty(): void {
    rmSync(this.#path, { recursive: true, force: true });
    mkdirSync(this.#path, { recursive: true });
  }

  #write([path, mode, modifiedAt, content]: Entry): void {
    const file = join(this.#path, path);
    if (content === undefined) mkdirSync(file, { mode });
    else writeFileSync(file, Buffer.from(content, 'base64'), { mode });
    utimesSync(file, new Date(modifiedAt), new Date(modifiedAt));
  }

  #read(path: string): Entry {
    const file = join(this.#path, path);
    const stats = statSync(file);
    const entry: Entry = [path, stats.mode & 0o777, stats.mtimeMs];
    if (stats.isFile()) entry.push(readFileSync(file).toString('base64'));
    return entry;
  }

  #save(): void {
    try {
      // First, so that a folder too large to keep does not come back as it once was.
      sessionStorage.removeItem(this.#key);
      sessionStorage.setItem(this.#key, JSON.stringify(pathsIn(this.#path).map((path) => this.#read(path))));
    } catch {
      // The next load starts over.
    }
  }
}
