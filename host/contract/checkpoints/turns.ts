import type { PathState } from './states.js';

/** Why a folder gets no checkpoints. */
export type FolderRefusal = 'no-folder' | 'remote' | 'home' | 'too-many-files' | 'too-large' | 'disk-full';

/**
 * Why a turn has no checkpoint. `not-taken` is a turn from before the kit, or while the feature was off.
 * `moved` is one that changed another folder than the session is in now.
 */
export type GapReason =
  FolderRefusal | 'store-full' | 'too-slow' | 'failed' | 'not-taken' | 'pruned' | 'cleared' | 'moved';

/** The largest file whose text a page is given. */
export const MAX_TEXT_BYTES = 2 * 1024 * 1024;

export interface Gap {
  turn: number;
  reason: GapReason;
  /** The raw cause of a failure. */
  detail?: string | undefined;
}

/** What is known of one turn's files. */
export interface TurnCheckpoint {
  turn: number;
  gap?: Omit<Gap, 'turn'> | undefined;
  /** How many paths it changed. Undefined until its "after" is taken. */
  changed?: number | undefined;
  /** Differs whenever its changes do, and is the same in a branch that inherits it. */
  version?: string | undefined;
}

/** A moment of a session: the start of a turn or, with `seq`, the plan approval in it that was logged there. */
export interface Moment {
  turn: number;
  seq?: number | undefined;
}

/**
 * Why a change may not be the agent's: another session worked there meanwhile, the turn's end was missed, or it came
 * between turns while a background job was running, and the person may have been at work too.
 */
export type Doubt = 'overlap' | 'no-after' | 'background';

/** What the agent did to a path in one stretch of work. */
export interface Step {
  turn: number;
  /** When `before` was read. */
  at: number;
  before: PathState;
  after: PathState;
  doubt?: Doubt | undefined;
}

export interface PathHistory {
  path: string;
  /** Oldest first, and never empty. Where a step does not begin as the last one ended, someone else was at work. */
  steps: Step[];
}

/** What a session's agent and its children changed in some of its turns. */
export interface AgentChanges {
  paths: PathHistory[];
  /** The turns among them whose changes are unknown. */
  gaps: Gap[];
  /** The commit that was checked out when the first of them began, where git could tell. */
  head?: string | undefined;
  /** A time in the first of them, no later than any of its steps. */
  startedAt?: number | undefined;
}

export interface ProjectUsage {
  /** The project's real path. */
  root: string;
  bytes: number;
  turns: number;
  lastUsedAt: number;
}
