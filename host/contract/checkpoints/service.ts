import type { RestoreChoice, RestoreItem, RestoreReceipt, RestoreTarget } from './restores.js';
import type { FileState, PathChange, PathState } from './states.js';
import type { AgentChanges, Moment, TurnCheckpoint } from './turns.js';

/** What checkpoints know of a session, its inherited turns included. Each call first waits for an "after" under way. */
export interface CheckpointHistory {
  turnsOf(sessionId: string): Promise<TurnCheckpoint[]>;
  /** From a moment to the end of the turn `through`, or of the session so far. */
  changesOf(sessionId: string, from: Moment, through?: number): Promise<AgentChanges>;
  /** The bytes of a file in the store of the session's project. */
  read(sessionId: string, hash: string): Promise<Uint8Array>;
  /** Stores bytes that no checkpoint holds, for a day at least. */
  keep(sessionId: string, bytes: Uint8Array): Promise<Pick<FileState, 'hash' | 'size'>>;
  /** Keeps the turns that have comments from being pruned. */
  pin(sessionId: string, turns: number[]): Promise<void>;
  /** Called when a session has a new checkpoint or has lost one, and after each restore or undo of its own. */
  onChange(listener: (sessionId: string) => void): void;
}

export interface Revert {
  path: string;
  /** The revert is refused with `RESTORE_CONFLICT` if the path is otherwise. */
  expected: PathState;
  wanted: PathState;
}

export interface CheckpointRestorer {
  /** What a preview of a moment would list, without opening one. */
  pending(sessionId: string, moment: Moment): Promise<RestoreItem[]>;
  /** What a preview is of, until it expires. */
  targetOf(previewId: string): RestoreTarget | undefined;
  /**
   * Carries out a preview's choice, under the preview's id. Idempotent until it is undone.
   * The session that the preview was of is told before its next turn.
   */
  restore(choice: RestoreChoice): Promise<RestoreReceipt>;
  /** Undefined for a restore that is unknown or unfinished. */
  receiptOf(restoreId: string): Promise<RestoreReceipt | undefined>;
  /** Gives a new branch the restore that was made for it: its agent is told, and its page offers Undo. Idempotent. */
  handOver(restoreId: string, branchId: string): Promise<void>;
  /**
   * One restore with no preview. A folder that is not empty, or not as expected, is left without an error.
   * `what` is told to the agent after "The user reverted".
   */
  revert(sessionId: string, reverts: Revert[], what: string): Promise<RestoreReceipt>;
  /** A session's reverts that are not undone, oldest first. */
  revertsOf(sessionId: string): { restoreId: string; at: number; changes: PathChange[] }[];
}

/** What the composition root hands to the features that build on checkpoints. */
export interface CheckpointService {
  isOn(): boolean;
  history: CheckpointHistory;
  restorer: CheckpointRestorer;
}
