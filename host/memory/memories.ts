import { dirname } from 'node:path';
import * as v from 'valibot';
import type { Memory } from '../contract/memory/index.js';
import { memorySource } from '../contract/memory/routes.js';
import { KeptFiles } from '../storage/kept-files.js';
import { RecordStore, type Entry, type Storage } from '../storage/record-store.js';
import { Deletions } from './deletions.js';

const memory = v.object({
  id: v.string(),
  text: v.string(),
  project: v.string(),
  createdAt: v.number(),
  updatedAt: v.number(),
  source: v.optional(memorySource),
});
const scope = v.object({ memories: v.array(memory) });
interface Scope {
  memories: Memory[];
}

/** Of each memory its latest version, newest first. */
function latestOf(memories: Memory[]): Memory[] {
  const byId = new Map<string, Memory>();
  for (const each of memories.toSorted((a, b) => b.updatedAt - a.updatedAt)) {
    if (!byId.has(each.id)) byId.set(each.id, each);
  }
  return [...byId.values()];
}

/** Those of a file's memories that belong in another: all of a sync tool's copy, or one whose project was edited. */
function misplacedIn(entry: Entry<Scope>): Set<Memory> {
  const projects = new Set(entry.data.memories.map(({ project }) => project));
  const foreign = new Set([...projects].filter((project) => !entry.isRecordOf(project)));
  return new Set(entry.data.memories.filter(({ project }) => foreign.has(project)));
}

/** One record for each project and one for everywhere, so a step of the agent reads two cached files. */
export class Memories {
  readonly #store: RecordStore<Scope>;
  readonly #kept: KeptFiles;
  readonly #deletions: Deletions;
  #wasComplete = true;

  constructor(storage: Storage) {
    this.#store = new RecordStore<Scope>(storage, {
      name: 'memories',
      version: 1,
      schema: scope,
      onlyList: { name: 'memories', firstKey: 'id' },
    });
    this.#kept = new KeptFiles(storage);
    this.#deletions = new Deletions(storage);
  }

  /** What applies in a project. */
  inScope(project: string): Memory[] {
    return [...new Set(['', project])].flatMap((each) => this.#readable(each));
  }

  /** Newest first. Memories in a misplaced file are first moved to their projects' own, where they can be changed. */
  async all(): Promise<Memory[]> {
    const { entries, isComplete } = await this.#store.entries({ withCopies: true });
    this.#wasComplete = isComplete;
    const files = entries.map((entry) => ({ entry, misplaced: misplacedIn(entry) }));
    const inPlace = files.flatMap(({ entry, misplaced }) => entry.data.memories.filter((each) => !misplaced.has(each)));
    const strays = new Set(files.flatMap(({ misplaced }) => [...misplaced]));
    const sources = files.filter(({ misplaced }) => misplaced.size > 0).map(({ entry }) => entry);
    let arriving = latestOf([...inPlace, ...strays]).filter((each) => strays.has(each));
    try {
      arriving = this.#deletions.surviving(arriving);
      await this.#merge(arriving, inPlace, sources);
    } catch {
      // The store has reported it, and the next listing tries again.
      this.#wasComplete = false;
    }
    const superseded = new Set(arriving.map(({ id }) => id));
    return [...inPlace.filter(({ id }) => !superseded.has(id)), ...arriving].sort((a, b) => b.updatedAt - a.updatedAt);
  }

  /** Whether the last listing may lack memories, or a file of them awaits the person's attention. */
  hasProblems(): boolean {
    return !this.#wasComplete || this.#kept.list().some(({ file }) => dirname(file) === this.#store.folder);
  }

  /** Adds or changes some and removes others. The additions come first, so a crash can leave too much but never too little. */
  async write(saved: Memory[], removed: Pick<Memory, 'id' | 'project'>[] = []): Promise<void> {
    await this.#writeScopes(saved, removed);
    const deleted = removed.map(({ id }) => id).filter((id) => !saved.some((each) => each.id === id));
    if (deleted.length > 0) await this.#deletions.note(deleted);
  }

  async idle(): Promise<void> {
    await this.#store.idle();
    await this.#deletions.idle();
  }

  async #writeScopes(saved: Memory[], removed: Pick<Memory, 'id' | 'project'>[]): Promise<void> {
    for (const project of new Set([...saved, ...removed].map((each) => each.project))) {
      const isHere = (each: Pick<Memory, 'project'>): boolean => each.project === project;
      const leaving = new Set([...saved, ...removed].filter(isHere).map(({ id }) => id));
      await this.#store.change(project, (known) => {
        const memories = [...(known?.memories ?? []).filter(({ id }) => !leaving.has(id)), ...saved.filter(isHere)];
        return memories.length > 0 ? { memories } : undefined;
      });
    }
  }

  #readable(project: string): Memory[] {
    try {
      return this.#store.read(project)?.memories.filter((each) => each.project === project) ?? [];
    } catch {
      // The store has reported it, and the other scope still applies.
      return [];
    }
  }

  async #merge(arriving: Memory[], inPlace: Memory[], sources: Entry<Scope>[]): Promise<void> {
    for (const project of new Set(arriving.map((each) => each.project))) {
      await this.#store.update(project, (known) => ({
        memories: latestOf([...(known?.memories ?? []), ...arriving.filter((each) => each.project === project)]),
      }));
    }
    const projectOf = new Map(arriving.map(({ id, project }) => [id, project]));
    const movedAway = inPlace.filter(({ id, project }) => (projectOf.get(id) ?? project) !== project);
    await this.#writeScopes([], movedAway);
    for (const entry of sources) {
      await entry.changeMerged((known) => {
        const memories = known?.memories.filter(({ project }) => entry.isRecordOf(project)) ?? [];
        return memories.length > 0 ? { memories } : undefined;
      });
    }
  }
}
