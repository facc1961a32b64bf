import { dirname } from 'node:path';
import * as v from 'valibot';
import { byProject, newestFirst, type Memory } from '../contract/memory/index.js';
import { memoryDetails } from '../contract/memory/routes.js';
import { KeptFiles } from '../storage/kept-files.js';
import { RecordStore, type Entry, type Storage } from '../storage/record-store.js';
import { Turns } from '../storage/turns.js';
import { Deletions } from './deletions.js';

export const storedMemory = v.object({
  id: v.string(),
  text: v.string(),
  project: v.string(),
  createdAt: v.number(),
  updatedAt: v.number(),
  ...memoryDetails,
});
const scope = v.object({ memories: v.array(storedMemory) });
interface Scope {
  memories: Memory[];
}

/** Where a memory is to be. */
export type Place = Pick<Memory, 'project' | 'formerProject'>;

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

/** One record for each project and one for everywhere. */
export class Memories {
  readonly #store: RecordStore<Scope>;
  readonly #kept: KeptFiles;
  readonly #deletions: Deletions;
  /** So that a move cannot bring back what is being deleted. */
  readonly #turns = new Turns();
  #wasComplete = true;

  constructor(storage: Storage) {
    this.#store = new RecordStore<Scope>(storage, {
      name: 'memories',
      version: 1,
      schema: scope,
      isReadOften: true,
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
    return [...inPlace.filter(({ id }) => !superseded.has(id)), ...arriving].sort(newestFirst);
  }

  /** Whether the last listing may lack memories, or a file of them awaits the person's attention. */
  hasProblems(): boolean {
    return !this.#wasComplete || this.#kept.list().some(({ file }) => dirname(file) === this.#store.folder);
  }

  /** Adds or changes some and removes others. The additions come first, so a crash can leave too much but never too little. */
  write(saved: Memory[], removed: Pick<Memory, 'id' | 'project'>[] = []): Promise<void> {
    return this.#turns.take('', async () => {
      await this.#writeScopes(saved, removed);
      const savedIds = new Set(saved.map(({ id }) => id));
      const deleted = removed.map(({ id }) => id).filter((id) => !savedIds.has(id));
      if (deleted.length > 0) await this.#deletions.note(deleted);
    });
  }

  /** Moves those that are still where they were listed, as they are now. Their dates stay. */
  move(places: Map<Memory, Place>): Promise<void> {
    return this.#turns.take('', async () => {
      for (const [source, listed] of byProject([...places.keys()])) {
        const placeOf = new Map(listed.map((each) => [each.id, places.get(each)]));
        const leaving = this.#readable(source).filter(({ id }) => placeOf.has(id));
        await this.#takeIn(leaving.map((each) => ({ ...each, ...placeOf.get(each.id) })));
        await this.#writeScopes([], leaving);
      }
    });
  }

  async idle(): Promise<void> {
    await this.#turns.idle();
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

  /** Of a memory that its project has already, the later version stays. */
  async #takeIn(arriving: Memory[]): Promise<void> {
    for (const [project, added] of byProject(arriving)) {
      await this.#store.update(project, (known) => ({ memories: latestOf([...(known?.memories ?? []), ...added]) }));
    }
  }

  async #merge(arriving: Memory[], inPlace: Memory[], sources: Entry<Scope>[]): Promise<void> {
    await this.#takeIn(arriving);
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
