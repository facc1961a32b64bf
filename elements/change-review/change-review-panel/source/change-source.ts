import type {
  ChangedFile,
  ChangeScope,
  ChangeSet,
  ChangeSummary,
  HunkRange,
} from '../../../../host/contract/change-review/index.js';
import type { Round } from '../../../../host/contract/feedback/rounds.js';
import type { Delivery, DraftHome, Progress } from '../../../feedback/subject.js';
import type { Failure } from '../../../foundation/failure.js';
import type { Contents } from './contents.js';
import type { Rename } from './renames.js';

/** One file of a change. A side that is left out did not exist. */
export interface GivenFile {
  path: string;
  /** Where `before` stood, if the file was renamed. */
  formerPath?: string | undefined;
  before?: string | undefined;
  after?: string | undefined;
  /** Its diff starts collapsed. */
  isGenerated?: boolean | undefined;
  /** It starts collapsed, and feedback never quotes it. */
  isPrivate?: boolean | undefined;
}

/** The properties of the panel that its sources read. */
export interface SourceProperties {
  sessionId: string;
  scope: ChangeScope;
  files: readonly GivenFile[] | undefined;
  answer: string | undefined;
}

/** Where a panel's changes come from, and where its feedback and reverts go. */
export interface ChangeSource {
  /** Tells one review from another. */
  readonly id: string;
  /** The scope on screen. */
  readonly shown: ChangeSet | undefined;
  /** All of the session, which may be read later than {@link shown}. */
  readonly whole: ChangeSet | undefined;
  /** What has changed since the last round, if there is one. */
  readonly recent: ChangeSet | undefined;
  /** The renames that {@link whole} may not show, oldest first. */
  readonly renames: readonly Rename[];
  readonly summary: ChangeSummary | undefined;
  readonly isLoading: boolean;
  /** Why the scope on screen could not be read. */
  readonly failure: Failure | undefined;
  /** Why the sent comments or their outcomes could not be read. */
  readonly roundsFailure: Failure | undefined;
  readonly contents: Contents;

  readonly draftHome: DraftHome;
  readonly delivery: Delivery;
  readonly rounds: readonly Round[];
  readonly wasWithdrawn: boolean;
  progressOf(round: Round): Progress | undefined;
  /** Whether what the agent did about a round is yet to be seen. */
  isWaiting(round: Round): boolean;
  answerTo(commentId: string): string | undefined;

  /** Resolves once all that was asked for has arrived, or failed to. */
  settled(): Promise<void>;
  refresh(): Promise<void>;
  /** Says that the scope on screen has a new comment. */
  pin(): void;
  revert(file: ChangedFile, hunks?: HunkRange[]): Promise<void>;
  undoRevert(file: ChangedFile): Promise<void>;
}
