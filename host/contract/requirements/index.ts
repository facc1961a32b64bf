/** The lists of a record, in the order they are shown. */
export const REQUIREMENT_LISTS = [
  'deliverables',
  'inScope',
  'outOfScope',
  'constraints',
  'acceptance',
  'assumptions',
  'questions',
] as const;
export type RequirementList = (typeof REQUIREMENT_LISTS)[number];

export interface Requirements extends Record<RequirementList, string[]> {
  goal: string;
}

export const READINESS = [
  'pending',
  'clear-request',
  'disclosed-assumptions',
  'user-confirmed',
  'cancelled',
  'stale',
] as const;

/** One revision of what the agent understood. */
export interface TaskContract extends Requirements {
  id: string;
  sessionId: string;
  /** Names the person's request that it was written for. */
  sourceVersion: string;
  revision: number;
  evidence: {
    sessionId: string;
    seq: number;
    kind: 'user' | 'tool' | 'turn' | 'manual';
    excerpt?: string | undefined;
  }[];
  readiness: (typeof READINESS)[number];
  updatedAt: number;
}

/** What both actions of the tool return. */
export interface RequirementsReading {
  /** 0 before the first record. */
  revision: number;
  /** Names the person's current request. */
  sourceVersion: string | null;
  requirements: TaskContract | null;
  interpretation: 'agent-understanding';
}
