import * as v from 'valibot';
import type { Memory } from '../contract/memory.js';
import { RecordStore, type Storage } from '../storage/record-store.js';

export const memorySource = v.object({ reviewId: v.string(), title: v.string() });

const memory = v.object({
  id: v.string(),
  text: v.string(),
  project: v.string(),
  createdAt: v.number(),
  updatedAt: v.number(),
  source: v.optional(memorySource),
});
const scope = v.object({ memories: v.array(memory) });

/** One record for each project and one for everywhere, so a step of the agent reads two cached files. */
export class Memories {
  readonly #store: RecordStore<{ memories: Memory[] }>;

  constructor(storage: Storage) {
    this.#store = new RecordStore(storage, { name: 'memories', version: 1, schema: scope });
  }

  /** What applies in a project. */
  inScope(project: string): Memory[] {
    return [...new Set(['', project])].flatMap((each) => this.#store.read(each)?.memories ?? []);
  }

  /** Newest first. */
  async all(): Promise<Memory[]> {
    return (await this.#store.all()).flatMap(({ memories }) => memories).sort((a, b) => b.updatedAt - a.updatedAt);
  }

  /** Adds or changes some and removes others. The additions come first, so a crash can leave too much but never too little. */
  async write(saved: Memory[], removed: Pick<Memory, 'id' | 'project'>[] = []): Promise<void> {
    for (const project of new Set([...saved, ...removed].map((each) => each.project))) {
      const isHere = (each: Pick<Memory, 'project'>): boolean => each.project === project;
      const leaving = new Set([...saved, ...removed].filter(isHere).map(({ id }) => id));
      await this.#store.change(project, (known) => {
        const memories = [...(known?.memories ?? []).filter(({ id }) => !leaving.has(id)), ...saved.filter(isHere)];
        return memories.length > 0 ? { memories } : undefined;
      });
    }
  }

  idle(): Promise<void> {
    return this.#store.idle();
  }
}
