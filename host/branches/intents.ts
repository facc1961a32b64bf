import * as v from 'valibot';
import type { BranchRequest } from '../contract/branches/index.js';
import { RecordStore, type Storage } from '../storage/record-store.js';

const progress = v.object({
  childId: v.optional(v.string()),
  /** Names the content of the last attempt to send. */
  requestId: v.optional(v.string()),
  /** The approval that the child was forked at, and that the files were restored to. */
  approval: v.optional(v.number()),
  restoreId: v.optional(v.string()),
});

/** How far an intent has come. */
export type Progress = v.InferOutput<typeof progress>;

export type Intent = Pick<BranchRequest, 'sessionId' | 'messageId' | 'intent'>;

export const keyOf = ({ sessionId, messageId, intent }: Intent): string =>
  JSON.stringify([sessionId, messageId, intent]);

/** Remembers what each intent has done, so that a repeat does none of it again. */
export class Intents {
  readonly #store: RecordStore<Progress>;
  /** Progress that could not be saved. */
  readonly #unsaved = new Map<string, Progress>();

  constructor(storage: Storage) {
    this.#store = new RecordStore(storage, { name: 'branch-intents', version: 1, schema: progress });
  }

  read(intent: Intent): Progress | undefined {
    return this.#unsaved.get(keyOf(intent)) ?? this.#store.read(keyOf(intent));
  }

  /** Writes, so that a disk that cannot remember a step stops it from being taken. */
  async begin(intent: Intent): Promise<Progress> {
    return this.#unsaved.get(keyOf(intent)) ?? this.#store.update(keyOf(intent), (stored) => stored ?? {});
  }

  async remember(intent: Intent, made: Progress): Promise<void> {
    const key = keyOf(intent);
    this.#unsaved.set(key, made);
    await this.#store.update(key, () => made);
    this.#unsaved.delete(key);
  }
}
