import type { Memory } from '../contract/memory/index.js';
import type { Facts } from './project-facts.js';
import type { Whereabouts } from './whereabouts.js';

const MAX_FOLDERS = 100;

export interface Findings {
  memories: Memory[];
  whereabouts: Whereabouts;
  /** Folders whose sessions are given their project's memories from now on. */
  used: string[];
  /** Projects that took in more than fits. */
  crowded: Set<string>;
}

/** The other folders that a project's memories have reached. */
export function foldersOf(facts: Facts | undefined): string[] {
  return [...(facts?.folders ?? []), ...(facts?.parted ?? [])];
}

function latest(folders: string[]): string[] {
  return [...new Set(folders)].slice(-MAX_FOLDERS);
}

function updated(facts: Facts, arriving: string[], { whereabouts, crowded }: Findings): Facts {
  const { project } = facts;
  const identity = whereabouts.identities.get(project);
  const formerIdentity = identity === facts.identity ? facts.formerIdentity : facts.identity;
  const displaced = whereabouts.projectWith(formerIdentity);
  const hasLeft = (folder: string): boolean => whereabouts.hasLeft(folder, project);
  const folders = latest([...facts.folders, ...arriving]).filter((folder) => folder !== project);
  const parted = [...(facts.parted ?? []), ...folders.filter(hasLeft), ...(displaced ? [displaced] : [])];
  return {
    project,
    identity,
    formerIdentity: displaced ? undefined : formerIdentity,
    formerNames: facts.formerNames,
    folders: folders.filter((folder) => !hasLeft(folder)),
    parted: latest(parted),
    isCrowded: crowded.has(project) || facts.isCrowded,
  };
}

function withFormerNames(facts: Facts, oldNames: string[], earlier: Map<string, Facts>): Facts {
  if (oldNames.length === 0) return facts;
  const added = oldNames.flatMap((folder) => [
    ...(earlier.get(folder)?.formerNames ?? []),
    { folder, until: Date.now() },
  ]);
  return { ...facts, formerNames: [...(facts.formerNames ?? []), ...added].slice(-MAX_FOLDERS) };
}

/** The facts of each project that has memories. Those of one that is missing stay as they were. */
export function currentFacts(known: Facts[], findings: Findings): Facts[] {
  const { memories, whereabouts, used } = findings;
  const earlier = new Map(known.map((each) => [each.project, each]));
  const arriving = new Map<string, string[]>();
  for (const folder of used) {
    const project = whereabouts.projectOf(folder);
    const brought = folder === project ? [] : [...(earlier.get(folder)?.folders ?? []), folder];
    arriving.set(project, [...(arriving.get(project) ?? []), ...brought]);
  }
  const projects = [...new Set(memories.map(({ project }) => project))].filter(Boolean).sort();
  return projects.flatMap((project) => {
    const facts = earlier.get(project);
    if (!whereabouts.identities.has(project)) return facts ?? [];
    const named = withFormerNames(facts ?? { project, folders: [] }, whereabouts.renamedTo(project), earlier);
    return updated(named, arriving.get(project) ?? [], findings);
  });
}
