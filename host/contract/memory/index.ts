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
}

export interface Candidate {
  text: string;
  /** Something already known that says the same, or nearly. */
  match?:
    | { kind: 'instructions'; file: string; text: string }
    | { kind: 'repeat' | 'similar'; id: string; text: string }
    | undefined;
}

/** The memories that one review proposed, awaiting the person's answer. */
export interface Offer {
  reviewId: string;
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

/** The newest memories go in, up to the first that does not fit, so that a correction beats what it corrects. */
export function withinBudget(memories: Memory[], budget: number): { given: Memory[]; leftOut: Memory[]; used: number } {
  const given: Memory[] = [];
  const leftOut: Memory[] = [];
  let used = 0;
  for (const memory of memories.toSorted((a, b) => b.updatedAt - a.updatedAt || (a.id < b.id ? -1 : 1))) {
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
  const own = [...new Set(memories.map(({ project }) => project))].filter(Boolean).sort();
  const usage = [...own, ''].map((project) => {
    const { used, leftOut } = withinBudget(
      memories.filter((memory) => memory.project === '' || memory.project === project),
      budget,
    );
    return { project, used, leftOut: leftOut.map(({ id }) => id) };
  });
  return { memories, budget, usage, projects: [...new Set([...own, ...workspaces])].sort() };
}
