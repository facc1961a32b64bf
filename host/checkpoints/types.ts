import type { CheckpointHistory, CheckpointRestorer } from '../contract/checkpoints/service.js';
import type { Part } from '../feature.js';
import type { ProjectStore, Reachable, Stores } from './store/types.js';

/** What restoring needs to know of turns. */
export interface Timeline {
  stores: Stores;
  history: CheckpointHistory;
  /** The store that holds what `history` says of the session. Throws `CHECKPOINT_MISSING` if its folder is refused. */
  storeOf(sessionId: string): Promise<ProjectStore>;
  /** Whether an agent, a child of one or a background job is at work in, above or below a folder, in any process. */
  isBusy(root: string): Promise<boolean>;
  /**
   * Runs `work` once the checkpoints under way are saved, and has turns that begin meanwhile in an overlapping folder
   * wait for it. Throws `RESTORE_BUSY` if the folder is busy. Call it outside `store.exclusively`, and not `history` inside it.
   */
  whileIdle<Result>(root: string, work: () => Promise<Result>): Promise<Result>;
  /**
   * Throws `RESTORE_BUSY` if another host has begun a turn there. Call it once the store's lock is held: a turn that
   * begins later waits for that lock, but an earlier one has its "before" and would be blamed for the work.
   */
  requireIdleElsewhere(root: string): Promise<void>;
  /** Tells open pages and `history.onChange`. */
  announce(sessionId: string): void;
}

/** What taking and pruning need to know of restores. */
export interface Restores extends Part {
  restorer: CheckpointRestorer;
  /** What journals, open previews and recent rescues need. Runs under the store's lock. A rejection stops the sweep. */
  reachable(store: ProjectStore): Promise<Reachable>;
  /** Whether a restore of the project is under way or was interrupted. */
  isUnfinished(store: ProjectStore): Promise<boolean>;
  /** Drops the project's previews and receipts, just before its store is cleared. */
  forget(store: ProjectStore): Promise<void>;
}
