import { realpath } from 'node:fs/promises';
import { isAbsolute, join, relative } from 'node:path';
import type { Memory } from '../contract/memory/index.js';
import type { Sessions } from '../sessions/index.js';
import { isWithin } from '../sessions/projects.js';
import type { Place } from './memories.js';
import { identityOf, type Facts } from './project-facts.js';

/** So many are looked up at once, which keeps each turn of the event loop short. */
const BATCH = 32;

/** The project of each of the folders that is there. */
export async function projectsAt(sessions: Sessions, folders: string[]): Promise<Map<string, string>> {
  const distinct = [...new Set(folders)];
  const found = new Map<string, string>();
  for (let start = 0; start < distinct.length; start += BATCH) {
    const lookups = distinct.slice(start, start + BATCH).map(async (folder) => {
      const project = await sessions.projectAt(folder);
      if (project !== undefined) found.set(folder, project);
    });
    await Promise.all(lookups);
  }
  return found;
}

/** Whether a project's folder has gone, and a worktree of the repository `now` has taken its path. */
async function isReplaced({ project, identity }: Facts, now: string | undefined): Promise<boolean> {
  if (identity === undefined || now === undefined || now === project) return false;
  return (await identityOf(project)) !== identity && !isWithin(await realpath(project).catch(() => project), now);
}

/** Where some folders belong at one moment. */
export class Whereabouts {
  /** By project, for those that are there. */
  readonly identities = new Map<string, string | undefined>();
  readonly #byIdentity = new Map<string | undefined, string>();
  readonly #present: Map<string, string>;
  /** By folder, the project that it was last seen in. */
  readonly #lastSeen: Map<string, string>;
  /** By a project's old name, its new one. */
  readonly #renamed = new Map<string, string>();
  readonly #replaced = new Set<string>();
  /** Oldest first. */
  readonly #formerNames: { folder: string; until: number; project: string }[];

  private constructor(present: Map<string, string>, facts: Facts[]) {
    this.#present = present;
    this.#lastSeen = new Map(facts.flatMap(({ project, folders }) => folders.map((folder) => [folder, project])));
    // One that has had memories of its own since is a project, and must not hand them to the earlier.
    for (const { project } of facts) this.#lastSeen.delete(project);
    this.#formerNames = facts
      .flatMap(({ project, formerNames = [] }) => formerNames.map((name) => ({ ...name, project })))
      .sort((a, b) => a.until - b.until);
  }

  /** A project that is missing is looked for among the other folders. */
  static async of(sessions: Sessions, folders: string[], facts: Facts[]): Promise<Whereabouts> {
    const found = new Whereabouts(await projectsAt(sessions, folders), facts);
    const projects = [...new Set(found.#present.values())];
    await Promise.all(projects.map(async (project) => found.identities.set(project, await identityOf(project))));
    for (const [project, identity] of found.identities) if (identity) found.#byIdentity.set(identity, project);
    for (const known of facts) {
      const { project, identity } = known;
      if (await isReplaced(known, found.#present.get(project))) found.#replaced.add(project);
      const successor = found.#isAbsent(project) ? found.projectWith(identity) : undefined;
      if (successor !== undefined) found.#renamed.set(project, successor);
    }
    return found;
  }

  /** A folder that is gone, such as a removed worktree, stays with the project that it was last seen in. */
  projectOf(folder: string): string {
    const last = this.#present.has(folder) ? folder : (this.#lastSeen.get(folder) ?? folder);
    return this.#present.get(last) ?? this.#renamed.get(last) ?? last;
  }

  /** The project of what was stored under a folder's name at some time. Another may have that name by now. */
  ownerOf(folder: string, storedAt = Infinity): string {
    const name = this.#formerNames.find((each) => each.folder === folder && each.until > storedAt)?.project ?? folder;
    return this.#replaced.has(name) ? (this.#renamed.get(name) ?? name) : this.projectOf(name);
  }

  /** The old names of a project that was found under a new one. */
  renamedTo(project: string): string[] {
    return [...this.#renamed].flatMap(([oldName, newName]) => (newName === project ? oldName : []));
  }

  projectWith(identity: string | undefined): string | undefined {
    return this.#byIdentity.get(identity);
  }

  /** Whether a folder was seen to be there, and in another project. */
  hasLeft(folder: string, project: string): boolean {
    return (this.#present.get(folder) ?? project) !== project;
  }

  isMissing(project: string): boolean {
    return this.#isAbsent(project) && !this.identities.has(project);
  }

  placeOf({ project, formerProject }: Memory): Place {
    const now = this.ownerOf(project);
    if (formerProject !== undefined && this.#renamed.has(project))
      return { project: now, formerProject: join(now, relative(project, formerProject)) };
    const own = formerProject ?? project;
    const target = this.#isAbsent(own) ? now : (this.#present.get(own) ?? now);
    return { project: target, formerProject: own !== target && isWithin(own, target) ? own : undefined };
  }

  #isAbsent(folder: string): boolean {
    return this.#replaced.has(folder) || (isAbsolute(folder) && !this.#present.has(folder));
  }
}
