export const MAX_MEMORY_LENGTH = 1000;
export const DEFAULT_MEMORY_BUDGET = 4000;

/** Stands for the session of memory candidates that were imported, and so belong to none. */
export const IMPORTED_CANDIDATES = 'imported-lessons';

export interface Memory {
  id: string;
  text: string;
  /** The directory of the project that it applies to, or '' for everywhere. */
  project: string;
  createdAt: number;
  updatedAt: number;
  /** The review that proposed it. */
  source?: { reviewId: string; title: string } | undefined;
  /** Whether the agent proposed it, outside a review. */
  isProposed?: boolean | undefined;
  /** Its place among those that were written with it. */
  order?: number | undefined;
  /** The folder that it was for until a repository around that took it in. It returns if the two part again. */
  formerProject?: string | undefined;
}

/** Why memories of a project may have fallen out of use. */
export interface MemoryWarning {
  /** `missing`: its folder cannot be found. `parted`: `folder` has left it. `crowded`: what it took in does not all fit. */
  kind: 'missing' | 'parted' | 'crowded';
  project: string;
  folder?: string | undefined;
  /** How many memories it concerns. */
  count: number;
}

/** What a session in one project is given. */
export interface MemoryUsage {
  /** '' stands for any project with no memories of its own. */
  project: string;
  used: number;
  /** The ids of memories that do not fit. */
  leftOut: string[];
}

export interface MemoryOverview {
  /** Newest first. */
  memories: Memory[];
  /** In characters. */
  budget: number;
  usage: MemoryUsage[];
  /** Where a memory can be put, besides everywhere. */
  projects: string[];
  /** Whether some stored memories are damaged or could not be read. */
  hasProblems?: boolean | undefined;
  /** Whether the feature is off, so that no session is given any. */
  isOff?: boolean | undefined;
  warnings?: MemoryWarning[] | undefined;
}

export interface Candidate {
  text: string;
  /** Something already known that says the same, or nearly. */
  match?:
    | { kind: 'instructions'; file: string; text: string }
    | { kind: 'repeat' | 'similar'; id: string; text: string }
    | undefined;
}

/** The memories that one review, or one call of the agent's tool, proposed. They await the person's answer. */
export interface Offer {
  /** Names the offer, also where it is the agent's. */
  reviewId: string;
  /** Whether the agent made it, outside a review. */
  isProposed?: boolean | undefined;
  /** The review's title, and when it made the offer. */
  title?: string | undefined;
  createdAt?: number | undefined;
  /** How many other offers wait behind this one. */
  following?: number | undefined;
  /** '' where it is unknown. The person then says where each candidate applies. */
  project: string;
  /** The projects to pick from, where its own is unknown. */
  projects?: string[] | undefined;
  candidates: Candidate[];
  /** Memories in scope, any of which a candidate can replace. */
  existing: Pick<Memory, 'id' | 'text' | 'project'>[];
}

export interface ChosenMemory {
  /** The candidate's place in the offer. */
  index: number;
  text: string;
  isEverywhere: boolean;
  /** The project that the person picked. Only an offer with no project takes it, and needs it unless `isEverywhere`. */
  project?: string | undefined;
  /** The id of a memory that it replaces. */
  replaces?: string | undefined;
}

/** Names one offer. */
export interface OfferKey {
  sessionId: string;
  reviewId: string;
}

/** An offer that was refused as a whole, and can still be brought back. */
export interface Refusal {
  reviewId: string;
  /** How many candidates it has. */
  count: number;
}

/** No choices is a refusal. */
export interface OfferAnswer {
  sessionId: string;
  reviewId: string;
  chosen: ChosenMemory[];
}

export interface OfferResult {
  written: number;
  /** The texts of memories that no longer fit this project's budget. */
  leftOut: string[];
}

/** What an answer or `/remember` wrote. It can be undone until the person dismisses it. */
export interface Receipt extends OfferResult {
  reviewId: string;
  /** In the order of writing. */
  memoryIds: string[];
  /** For `/remember`: the words, where they apply, and whether they were there already. */
  remembered?: { text: string; project: string; wasKnown: boolean } | undefined;
  /** How many more are left out than `leftOut` names. */
  moreLeftOut?: number | undefined;
}

/** What a session has to show above its composer. */
export interface SessionMemory {
  offer: Offer | null;
  /** The candidates in all of its unanswered offers. */
  waiting: number;
  /** Oldest first. */
  refusals: Refusal[];
  /** The last that was not dismissed. */
  receipt?: Receipt | undefined;
  /** The first that the person has not seen. */
  warning?: MemoryWarning | undefined;
}

/** One item of the list that a session's agent was last given. It has no id if it has changed or gone since. */
export interface GivenMemory {
  text: string;
  id?: string | undefined;
}

const byOrder = (a: Memory, b: Memory): number => (a.order ?? 0) - (b.order ?? 0);

/** For sorting. Those that were written together stay in their order, either way. */
export const newestFirst = (a: Memory, b: Memory): number => b.updatedAt - a.updatedAt || byOrder(a, b);
export const oldestFirst = (a: Memory, b: Memory): number => a.updatedAt - b.updatedAt || byOrder(a, b);

/** By project, with '' for everywhere. */
export function byProject(memories: Memory[]): Map<string, Memory[]> {
  const groups = new Map<string, Memory[]>();
  for (const memory of memories) {
    const group = groups.get(memory.project) ?? [];
    group.push(memory);
    groups.set(memory.project, group);
  }
  return groups;
}

/** The newest memories go in, up to the first that does not fit, so that a correction beats what it corrects. */
export function withinBudget(memories: Memory[], budget: number): { given: Memory[]; leftOut: Memory[]; used: number } {
  const given: Memory[] = [];
  const leftOut: Memory[] = [];
  let used = 0;
  for (const memory of memories.toSorted(newestFirst)) {
    const fits = leftOut.length === 0 && used + memory.text.length <= budget;
    if (fits) {
      given.push(memory);
      used += memory.text.length;
    } else {
      leftOut.push(memory);
    }
  }
  return { given, leftOut, used };
}

/** `workspaces` are projects that may have no memory yet. */
export function overviewOf(memories: Memory[], budget: number, workspaces: string[]): MemoryOverview {
  const groups = byProject(memories);
  const own = [...groups.keys()].filter(Boolean).sort();
  const usage = [...own, ''].map((project) => {
    const applying = [...new Set(['', project])].flatMap((scope) => groups.get(scope) ?? []);
    const { used, leftOut } = withinBudget(applying, budget);
    return { project, used, leftOut: leftOut.map(({ id }) => id) };
  });
  return { memories, budget, usage, projects: [...new Set([...own, ...workspaces])].sort() };
}
