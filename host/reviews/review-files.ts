import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { KitError } from '../contract/errors.js';
import type { FileState } from '../contract/reviews/index.js';
import { problemOf } from '../contract/wording/problems.js';
import type { Storage } from '../storage/collection.js';
import { storageFailure } from '../storage/disk.js';
import { withLock } from '../storage/lock.js';
import type { Archive } from './archive.js';
import type { PrintOptions } from './pdf/print.js';

const TYPES = { pdf: 'application/pdf', md: 'text/markdown; charset=utf-8' };
type Kind = keyof typeof TYPES;

/** Each review's PDF, or the Markdown that stands in for it. They are made in the background, one at a time. */
export class ReviewFiles {
  readonly folder: string;
  readonly #waiting = new Set<string>();
  /** Reviews whose file could not be written. They are tried again only when asked. */
  readonly #failed = new Set<string>();
  readonly #closing = new AbortController();
  #queue = Promise.resolve();

  constructor(
    private readonly storage: Storage,
    private readonly archive: Archive,
    private readonly options: PrintOptions,
    private readonly onChange: () => void,
  ) {
    this.folder = join(storage.dataDir, 'review-files');
  }

  /** `id` must be that of a stored review. */
  pathOf(id: string, kind: Kind): string {
    return join(this.folder, `${id}.${kind}`);
  }

  kindOf(id: string): Kind | undefined {
    return (['pdf', 'md'] as const).find((kind) => existsSync(this.pathOf(id, kind)));
  }

  /** Starts making a file that is missing, as after a restart in mid-print. */
  stateOf(id: string): FileState {
    if (this.#failed.has(id)) return this.kindOf(id) ?? 'none';
    const kind = this.#waiting.has(id) ? undefined : this.kindOf(id);
    if (!kind) this.make(id);
    return kind ?? 'generating';
  }

  make(id: string): void {
    if (this.#waiting.has(id)) return;
    this.#waiting.add(id);
    this.#failed.delete(id);
    this.#queue = this.#queue.then(async () => {
      await this.#make(id).catch((error: unknown) => {
        // Deleting a review takes the lock away from its print.
        if (!this.archive.has(id)) return;
        this.#failed.add(id);
        this.storage.report(
          problemOf({ en: `The file of the review ${id} was not written`, zh: `未能写入复盘 ${id} 的文件` }, error),
        );
      });
      this.#waiting.delete(id);
      this.onChange();
    });
  }

  async respond(id: string, isDownload: boolean): Promise<Response> {
    this.archive.read(id);
    const kind = this.kindOf(id);
    if (!kind) {
      this.make(id);
      throw new KitError('REVIEW_FILE_PENDING', "The review's file is still being made.");
    }
    const headers = {
      'content-type': TYPES[kind],
      'content-disposition': `${isDownload ? 'attachment' : 'inline'}; filename="review-${id}.${kind}"`,
      'cache-control': 'no-store',
      'x-content-type-options': 'nosniff',
    };
    return new Response(await readFile(this.pathOf(id, kind)), { headers });
  }

  /** Takes a file that was made elsewhere. */
  async adopt(id: string, kind: Kind, content: Buffer | string): Promise<void> {
    const file = this.pathOf(id, kind);
    await withLock(file, (locked) => locked.replace(content)).catch((error: unknown) => {
      throw storageFailure('save', file, error);
    });
  }

  /** Also takes the lock of each, with whatever a killed host had half written in it. */
  async delete(id: string): Promise<void> {
    const files = (['pdf', 'md'] as const).map((kind) => this.pathOf(id, kind));
    // The lock goes first, so that a write which is under way cannot land afterwards.
    for (const path of [...files.map((file) => `${file}.lock`), ...files])
      await rm(path, { force: true, recursive: true, maxRetries: 3 });
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#queue;
  }

  async #make(id: string): Promise<void> {
    const review = this.archive.find(id);
    if (!review || this.#isClosing) return;
    // Loaded here, so that the Markdown parser costs nothing at the runtime's start.
    const { print } = await import('./pdf/print.js');
    const printed = await print(review, this.options, this.#closing.signal);
    const isPdf = Buffer.isBuffer(printed);
    if (!isPdf && this.#closing.signal.aborted) return;
    await this.adopt(id, isPdf ? 'pdf' : 'md', isPdf ? printed : review.text);
    if (isPdf) await rm(this.pathOf(id, 'md'), { force: true });
    await this.archive.setFallback(id, isPdf ? undefined : printed);
    // It was deleted during the print.
    if (!this.archive.find(id)) await this.delete(id);
  }

  get #isClosing(): boolean {
    return this.#closing.signal.aborted;
  }
}
