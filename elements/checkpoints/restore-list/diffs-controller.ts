import type { ReactiveControllerHost } from 'lit';
import type { RestoreItem } from '../../../host/contract/checkpoints/restores.js';
import type { FileContent, PathState } from '../../../host/contract/checkpoints/states.js';
import { failureOf, type Failure } from '../../foundation/failure.js';

/** Empty while it is being read. */
interface Reading {
  content?: FileContent | undefined;
  failure?: Failure | undefined;
}

const hashesOf = ({ now, wanted }: RestoreItem): string[] =>
  [now, wanted].flatMap((state) => (state.kind === 'file' ? state.hash : []));

/** Whether both sides are known, and one is a file. */
export function hasDiff(item: RestoreItem): boolean {
  return item.now.kind !== 'skipped' && item.wanted.kind !== 'skipped' && hashesOf(item).length > 0;
}

/** Knows which rows show their diff. A file is read only when the person asks, since it may be private. */
export class DiffsController {
  readonly #host: ReactiveControllerHost;
  readonly #read: (hash: string) => Promise<FileContent>;
  readonly #open = new Set<string>();
  readonly #readings = new Map<string, Reading>();

  constructor(host: ReactiveControllerHost, read: (hash: string) => Promise<FileContent>) {
    this.#host = host;
    this.#read = read;
  }

  /** A diff closes when its file changes. */
  isOpen(item: RestoreItem): boolean {
    return this.#open.has(item.path) && hashesOf(item).every((hash) => this.#readings.has(hash));
  }

  contentOf(state: PathState): FileContent | undefined {
    return state.kind === 'file' ? this.#readings.get(state.hash)?.content : undefined;
  }

  failureOf(item: RestoreItem): Failure | undefined {
    return hashesOf(item)
      .map((hash) => this.#readings.get(hash)?.failure)
      .find(Boolean);
  }

  toggle(item: RestoreItem): void {
    if (this.isOpen(item)) this.#open.delete(item.path);
    else this.open(item);
    this.#host.requestUpdate();
  }

  /** Also tries again what could not be read. */
  open(item: RestoreItem): void {
    this.#open.add(item.path);
    for (const hash of hashesOf(item)) {
      const known = this.#readings.get(hash);
      if (!known || known.failure) void this.#load(hash);
    }
    this.#host.requestUpdate();
  }

  async #load(hash: string): Promise<void> {
    const reading: Reading = {};
    this.#readings.set(hash, reading);
    try {
      reading.content = await this.#read(hash);
    } catch (error) {
      reading.failure = failureOf(error);
    }
    this.#host.requestUpdate();
  }
}
