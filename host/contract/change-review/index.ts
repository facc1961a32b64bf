import type { PathChange } from '../checkpoints/states.js';
import type { Doubt, Gap } from '../checkpoints/turns.js';

export const SESSION_SCOPES = ['session', 'since-approval', 'since-review'] as const;
export type SessionScope = (typeof SESSION_SCOPES)[number];

/** Which turns to show. A number is that one turn. */
export type ChangeScope = SessionScope | number;

export interface LineCounts {
  added: number;
  removed: number;
}

/** What the agent did to one file, link or empty folder. The counts are 0 for anything but text. */
export interface ChangedFile extends PathChange, LineCounts {
  status: 'added' | 'modified' | 'deleted' | 'renamed';
  /** Where `before` stood, if it was renamed. */
  formerPath?: string | undefined;
  isGenerated?: boolean | undefined;
  /**
   * Someone else changed it between these turns. If `left-out`, `before` holds their edits too, so that only the
   * agent's show. They are `included` where that cannot be done, as in a binary file.
   */
  ownEdits?: 'left-out' | 'included' | undefined;
  doubt?: Doubt | undefined;
  /** The reverts that `after` already reflects, oldest first. After a whole revert, `after` is `before`. */
  restoreIds?: string[] | undefined;
}

export interface ChangeSet {
  /** In the order of a file tree. */
  files: ChangedFile[];
  /** Paths that changed while the checkpoint held only their size and time. */
  skipped: PathChange[];
  /** The scope's turns whose changes are unknown. */
  gaps: Gap[];
}

export interface TurnSummary extends LineCounts {
  turn: number;
  /** Skipped paths included. */
  files: number;
}

export interface ChangeSummary {
  /** The turns that changed something. */
  turns: TurnSummary[];
  /** Those that the session has. */
  scopes: SessionScope[];
}

/** Lines of a file, counted from 0, with `end` not among them. Lines end after each `\n`. */
export interface LineRange {
  start: number;
  end: number;
}

/** The lines `after` took the place of the lines `before`. */
export interface HunkRange {
  before: LineRange;
  after: LineRange;
}

export interface RevertRequest {
  sessionId: string;
  scope: ChangeScope;
  path: string;
  /** {@link versionOf} the file that was shown. The revert is refused if that is no longer the change. */
  version: string;
  /** Without them, the whole file. In order, and apart. */
  hunks?: HunkRange[] | undefined;
}

/** Names both sides of a change. */
export function versionOf({ before, after }: PathChange): string {
  return JSON.stringify([before, after].map((state) => Object.entries(state).sort()));
}
