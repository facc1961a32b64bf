export const MIN_REVIEW_LENGTH = 160;
export const REVIEWS_PER_PAGE = 20;
export const MAX_QUERY_LENGTH = 200;
/** Ids name files, so nothing else is one. */
export const REVIEW_ID = /^[a-z\d][a-z\d-]{4,99}$/;

/** Why a review has a Markdown file in place of a PDF. */
export interface Fallback {
  kind: 'no-browser' | 'switched-off' | 'no-font' | 'failed';
  /** The characters with no font, or what went wrong. */
  detail: string;
}

export interface Review {
  id: string;
  sessionId: string;
  /** The session's title, or ''. */
  title: string;
  /** The session's directory, or ''. */
  project: string;
  createdAt: number;
  summary: string;
  text: string;
  fallback?: Fallback | undefined;
}

/** `none` is a file that could not be written at all. */
export type FileState = 'pdf' | 'md' | 'generating' | 'none';

export interface SnippetPart {
  text: string;
  isMatch: boolean;
}

export interface ReviewRow extends Omit<Review, 'text'> {
  /** In characters. */
  length: number;
  file: FileState;
  /** Where a search matched. */
  snippet?: SnippetPart[] | undefined;
}

export interface ReviewQuery {
  /** Words that must all occur. Quotes make a phrase. */
  search?: string | undefined;
  project?: string | undefined;
  /** The `next` of the page before. */
  after?: string | undefined;
}

/** Newest first. */
export interface ReviewPage {
  rows: ReviewRow[];
  next?: string | undefined;
  /** How many reviews the whole archive holds. */
  total: number;
  projects: string[];
}

/** How the last request for a review ended. */
export type ReviewOutcome = 'archived' | 'too-short' | 'stopped' | 'withdrawn' | 'not-saved';

export interface ReviewState {
  /** `queued` is waiting for a turn to end, and `stalled` for the agent to be woken after a stop. */
  stage: 'idle' | 'queued' | 'stalled' | 'writing';
  /** Until the person dismisses it, or asks again. */
  outcome?: { kind: ReviewOutcome; detail?: string | undefined } | undefined;
  /** Whether there is anything to review. */
  hasTurns: boolean;
}
