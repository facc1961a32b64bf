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
   * agent's show. Where lines cannot be told apart, as in a binary file, the change is `restarted` from their version.
   */
  ownEdits?: 'left-out' | 'restarted' | undefined;
  doubt?: Doubt | undefined;
  /** The reverts that `after` already reflects, oldest first. */
  restoreIds?: string[] | undefined;
  /** All of it was reverted, so `after` is `before` and a renamed file is back at `formerPath`. */
  isReverted?: boolean | undefined;
}

/** A change of more files than this lists only so many. */
export const MAX_LISTED_FILES = 5000;

export interface ChangeSet {
  /** In the order of a file tree. */
  files: ChangedFile[];
  /** Paths that changed while the checkpoint held only their size and time. */
  skipped: PathChange[];
  /** Paths that the turns changed, and left as they began. */
  undone?: PathChange[] | undefined;
  /** The scope's turns whose changes are unknown. */
  gaps: Gap[];
  /** How many more paths changed, past {@link MAX_LISTED_FILES}. */
  unlisted?: number | undefined;
}

export interface TurnSummary extends LineCounts {
  turn: number;
  /** Skipped paths included. */
  files: number;
  /** Some files are unlisted, so their lines are not counted. */
  isPartial?: boolean | undefined;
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

/** A changed file, or some of its lines. */
export interface ChangeLocation {
  path: string;
  /** Whose lines they are. By default, `after`. */
  side?: 'before' | 'after' | undefined;
  /** Counted from 1. */
  line?: number | undefined;
  lastLine?: number | undefined;
}

/** Finds the changed lines of a turn that hold a quote, or the file that it names. Undefined if there are none to show. */
export type FindInChanges = (sessionId: string, turn: number, quote: string) => Promise<ChangeLocation | undefined>;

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
  return JSON.stringify([before, after], ['kind', 'hash', 'mode', 'target']);
}
