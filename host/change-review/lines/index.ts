import pMap from 'p-map';
import QuickLRU from 'quick-lru';
import type { HunkRange } from '../../contract/change-review/index.js';
import { MAX_LISTED_FILES } from '../../contract/change-review/index.js';
import type { CheckpointHistory } from '../../contract/checkpoints/service.js';
import type { FileState, PathState } from '../../contract/checkpoints/states.js';
import { MAX_TEXT_BYTES } from '../../contract/checkpoints/turns.js';
import { WorkerThread } from '../../storage/worker-thread.js';
import type { QuoteMatch } from './quotes.js';
import type { lineWork, Measure } from './work.js';

export type Stored = Pick<FileState, 'hash' | 'size'>;

/** Bounds how many files' bytes are in memory at once. */
export const FEW_AT_A_TIME = { concurrency: 8 };

const NO_BYTES = new Uint8Array();
const NO_LINES: Measure = { added: 0, removed: 0, hasGeneratedMark: false };

const hashOf = (state: PathState): string => (state.kind === 'file' ? state.hash : '');
const isOversized = (state: PathState): boolean => state.kind === 'file' && state.size > MAX_TEXT_BYTES;

/** The lines of the files in sessions' checkpoints. Whatever is no file has none. */
export class StoredLines {
  readonly #history: CheckpointHistory;
  readonly #worker = new WorkerThread<typeof lineWork>(new URL('./lines-worker.js', import.meta.url));
  readonly #measures = new QuickLRU<string, Measure>({ maxSize: 2 * MAX_LISTED_FILES });

  constructor(history: CheckpointHistory) {
    this.#history = history;
  }

  async measure(sessionId: string, before: PathState, after: PathState): Promise<Measure> {
    if (hashOf(before) === hashOf(after) || isOversized(before) || isOversized(after)) return NO_LINES;
    const key = `${hashOf(before)} ${hashOf(after)}`;
    const measure =
      this.#measures.get(key) ?? (await this.#worker.call('measure', ...(await this.#read(sessionId, before, after))));
    this.#measures.set(key, measure);
    return measure;
  }

  async findQuote(
    sessionId: string,
    before: PathState,
    after: PathState,
    readings: string[],
  ): Promise<QuoteMatch | undefined> {
    if (hashOf(before) === hashOf(after) || isOversized(before) || isOversized(after)) return undefined;
    const [oldBytes, newBytes] = await this.#read(sessionId, before, after);
    return this.#worker.call('findQuote', oldBytes, newBytes, readings);
  }

  /** The indexes of the deleted and added files that share many of their lines. */
  async pairAlike(sessionId: string, deleted: FileState[], added: FileState[]): Promise<[number, number][]> {
    const sketch = async (file: FileState): Promise<number[]> =>
      isOversized(file) ? [] : this.#worker.call('sketch', await this.#history.read(sessionId, file.hash));
    const oldSketches = await pMap(deleted, sketch, FEW_AT_A_TIME);
    const newSketches = await pMap(added, sketch, FEW_AT_A_TIME);
    return this.#worker.call('pairAlike', oldSketches, newSketches);
  }

  /** `base` with the edits that turned `left` into `found`. Undefined unless all three are text. */
  async withOwnEdits(
    sessionId: string,
    base: PathState,
    left: FileState,
    found: FileState,
  ): Promise<Stored | undefined> {
    if ([base, left, found].some(isOversized)) return undefined;
    const bytes = await this.#worker.call('withOwnEdits', ...(await this.#read(sessionId, base, left, found)));
    return bytes && this.#history.keep(sessionId, bytes);
  }

  /** Undefined unless both sides are text. */
  async withoutHunks(
    sessionId: string,
    before: PathState,
    after: PathState,
    hunks: HunkRange[],
  ): Promise<Stored | undefined> {
    const [oldBytes, newBytes] = await this.#read(sessionId, before, after);
    const bytes = await this.#worker.call('withoutHunks', oldBytes, newBytes, hunks);
    return bytes && this.#history.keep(sessionId, bytes);
  }

  close(): Promise<void> {
    return this.#worker.end();
  }

  #read<States extends PathState[]>(
    sessionId: string,
    ...states: States
  ): Promise<{ [Index in keyof States]: Uint8Array }> {
    const reads = states.map(async (state) =>
      state.kind === 'file' ? this.#history.read(sessionId, state.hash) : NO_BYTES,
    );
    return Promise.all(reads) as Promise<{ [Index in keyof States]: Uint8Array }>;
  }
}
