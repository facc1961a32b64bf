import { byProject, newestFirst, withinBudget, type Memory, type MemoryWarning } from '../contract/memory/index.js';
import type { Sessions } from '../sessions/index.js';
import type { Storage } from '../storage/record-store.js';
import type { Memories, Place } from './memories.js';
import { currentFacts, foldersOf } from './current-facts.js';
import { ProjectFacts, type Facts } from './project-facts.js';
import { projectsAt, Whereabouts } from './whereabouts.js';

/** The memories, each under the project that its folder belongs to now. */
export interface Settled {
  /** Newest first. */
  memories: Memory[];
  /** Knows the folders of the memories, of the workspaces, and those that were asked about. */
  whereabouts: Whereabouts;
}

export interface ProjectsOptions {
  storage: Storage;
  sessions: Sessions;
  memories: Memories;
  budget: number;
  workspaces: () => string[];
  onMoved: () => void;
}

/** Those for everywhere, and the project's own. */
export function applyingIn(project: string, memories: Memory[]): Memory[] {
  return memories.filter((each) => each.project === '' || each.project === project);
}

/** Keeps memories with their projects while folders move, and repositories come and go. */
export class Projects {
  readonly #options: ProjectsOptions;
  readonly #facts: ProjectFacts;

  constructor(options: ProjectsOptions) {
    this.#options = options;
    this.#facts = new ProjectFacts(options.storage);
  }

  /** Without a look at the disk. */
  lastProjectOf(folder: string): string {
    return this.#facts.all().find(({ folders }) => folders.includes(folder))?.project ?? folder;
  }

  /** Moves what is out of place. The result holds also where that cannot be saved. `inUse` is a session's folder. */
  async settle(inUse = '', others: string[] = []): Promise<Settled> {
    const { sessions, memories, workspaces, onMoved } = this.#options;
    const stored = await memories.all();
    const named = stored.flatMap(({ project, formerProject }) => [project, formerProject ?? project]);
    const folders = [inUse, ...others, ...named, ...workspaces()];
    const whereabouts = await Whereabouts.of(sessions, folders, this.#facts.all());
    const moves = new Map<Memory, Place>();
    for (const memory of stored) {
      const place = whereabouts.placeOf(memory);
      if (place.project !== memory.project) moves.set(memory, place);
    }
    const settled = moves.size > 0 ? stored.map((each) => ({ ...each, ...moves.get(each) })).sort(newestFirst) : stored;
    const used = [inUse, ...new Set([...moves.keys()].map(({ project }) => project))];
    const crowded = this.#crowdedBy(moves, stored, settled);
    try {
      // The facts come last, since a renamed folder is known only by them until its memories have moved.
      if (moves.size > 0) await memories.move(moves).then(onMoved);
      await this.#facts.change((known) => currentFacts(known, { memories: settled, whereabouts, used, crowded }));
    } catch {
      // The store has reported it, and the next call tries again.
    }
    return { memories: settled, whereabouts };
  }

  /** With `folder`, only those that a session there has yet to be shown. */
  async warnings({ memories, whereabouts }: Settled, folder?: string): Promise<MemoryWarning[]> {
    const facts = new Map(this.#facts.all().map((each) => [each.project, each]));
    const own = folder === undefined ? undefined : whereabouts.projectOf(folder);
    const now = await projectsAt(this.#options.sessions, [...facts.values()].flatMap(foldersOf));
    const groups = byProject(memories);
    return [...groups].flatMap(([project, group]): MemoryWarning[] => {
      const { isKnownMissing, isCrowded } = facts.get(project) ?? {};
      const count = group.length;
      if (whereabouts.isMissing(project))
        return own !== undefined && isKnownMissing ? [] : [{ kind: 'missing', project, count }];
      const parted = [...new Set(foldersOf(facts.get(project)).map((each) => now.get(each) ?? project))]
        .filter((other) => other !== project && (own ?? other) === other)
        .map((other): MemoryWarning => ({ kind: 'parted', project, folder: other, count }));
      const leftOut = isCrowded && (own ?? project) === project ? this.#leftOutIn(project, memories).length : 0;
      return leftOut > 0 ? [...parted, { kind: 'crowded', project, count: leftOut }] : parted;
    });
  }

  /** The list of memories goes on showing that a folder is missing. */
  async acknowledge({ kind, project, folder }: Omit<MemoryWarning, 'count'>): Promise<void> {
    const folders = foldersOf(this.#facts.all().find((each) => each.project === project));
    const now = await projectsAt(this.#options.sessions, folders);
    const isOther = (each: string): boolean => now.get(each) !== folder;
    const acknowledged = (facts: Facts): Facts => {
      if (kind === 'missing') return { ...facts, isKnownMissing: true };
      if (kind === 'crowded') return { ...facts, isCrowded: undefined };
      return { ...facts, folders: facts.folders.filter(isOther), parted: facts.parted?.filter(isOther) };
    };
    await this.#facts.change((known) => [
      ...known.filter((each) => each.project !== project),
      acknowledged(known.find((each) => each.project === project) ?? { project, folders: [] }),
    ]);
  }

  idle(): Promise<void> {
    return this.#facts.idle();
  }

  #leftOutIn(project: string, memories: Memory[]): Memory[] {
    return withinBudget(applyingIn(project, memories), this.#options.budget).leftOut;
  }

  /** The projects in which more is left out after the moves than was in the projects that they join. */
  #crowdedBy(moves: Map<Memory, Place>, before: Memory[], after: Memory[]): Set<string> {
    const sources = new Map<string, Set<string>>();
    for (const [memory, { project }] of moves)
      sources.set(project, (sources.get(project) ?? new Set([project])).add(memory.project));
    const isCrowded = ([project, joined]: [string, Set<string>]): boolean => {
      const earlier = new Set([...joined].flatMap((each) => this.#leftOutIn(each, before).map(({ id }) => id)));
      return this.#leftOutIn(project, after).some(({ id }) => !earlier.has(id));
    };
    return new Set([...sources].filter(isCrowded).map(([project]) => project));
  }
}
