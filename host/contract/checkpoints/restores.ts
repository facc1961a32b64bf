import type { PathState } from './states.js';
import type { Doubt, Gap, Moment } from './turns.js';

export type RestoreTarget =
  /** The files as they were at a moment of the session. */
  | ({ kind: 'before'; sessionId: string } & Moment)
  /** The files as `sessionId` left them, for a person who arrives from its relative `fromSessionId`. */
  | { kind: 'branch'; sessionId: string; fromSessionId: string }
  /** The files as they were before a restore. */
  | { kind: 'undo'; sessionId: string; restoreId: string };

/**
 * Why a path is kept unless the person ticks it. `conflict` is a change that was not the agent's. `only-copy` is a
 * file that was moved there from a place to which the restore would not bring it back.
 */
export type Concern = Doubt | 'conflict' | 'head-moved' | 'private' | 'only-copy';

/** Why a path cannot be restored. */
export type Obstacle = 'not-saved' | 'not-empty' | 'linked-parent' | 'blocked-parent' | 'hard-link' | 'name-collision';

/** A path that is not as the target has it. It starts ticked if it has neither a concern nor an obstacle. */
export interface RestoreItem {
  path: string;
  now: PathState;
  wanted: PathState;
  concern?: Concern | undefined;
  obstacle?: Obstacle | undefined;
  /** In an undo: an agent or another restore has changed it since, and that work would be replaced. */
  isReworked?: true | undefined;
}

export interface RestorePreview {
  /** A restore names its preview, and is refused if a chosen path has changed since. */
  id: string;
  items: RestoreItem[];
  gaps: Gap[];
  hasHeadMoved: boolean;
  /** An agent is at work in this folder, or one that overlaps it. A restore is refused until it has stopped. */
  isBusy: boolean;
}

/** What the person ticked. */
export interface RestoreChoice {
  previewId: string;
  paths: string[];
}

export interface RestoreReceipt {
  id: string;
  /** `revert` is one file or hunk, from a review of changes. */
  kind: RestoreTarget['kind'] | 'revert';
  at: number;
  written: string[];
  removed: string[];
  /** The preview's paths that were left as they are. */
  kept: string[];
  isUndone: boolean;
}

/** A restore that was cut short. The person chooses between finishing and undoing it. */
export interface InterruptedRestore {
  id: string;
  root: string;
  at: number;
  pathCount: number;
}

export function startsTicked({ concern, obstacle }: RestoreItem): boolean {
  return concern === undefined && obstacle === undefined;
}
