import type { SnippetPart } from '../search/match.js';
import type { Words } from '../wording/words.js';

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

export type { SnippetPart };

export interface ReviewRow extends Omit<Review, 'text'> {
  /** In characters. */
  length: number;
  file: FileState;
  /** Where a search matched. */
  snippet?: SnippetPart[] | undefined;
}

/** An accepted plan that a search found. */
export interface PlanHit {
  /** Tells it from every other hit. */
  id: string;
  sessionId: string;
  planId: string;
  title: string;
  /** '' if it is not known. */
  project: string;
  acceptedAt: number;
  snippet: SnippetPart[];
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
  /** In a search, the accepted plans that share the page with the reviews. */
  plans?: PlanHit[] | undefined;
  /** In a search, how many reviews match on all pages. */
  matches?: number | undefined;
  /** In a search, how many accepted plans match on all pages. */
  planMatches?: number | undefined;
  next?: string | undefined;
  /** How many reviews the whole archive holds. */
  total: number;
  projects: string[];
}

/** How the last request for a review ended. */
export type ReviewOutcome = 'archived' | 'too-short' | 'no-review' | 'unclear' | 'stopped' | 'withdrawn' | 'not-saved';

export interface ReviewState {
  /** `queued` is waiting for a turn to end, and `stalled` for the agent to be woken after a stop. */
  stage: 'idle' | 'queued' | 'stalled' | 'writing';
  /** Until the person dismisses it, or asks again. One that is `unclear` has the reply's `text`, and waits for a choice. */
  outcome?:
    { kind: ReviewOutcome; detail?: string | undefined; cause?: Words; reviewId?: string; text?: string } | undefined;
  /** Whether there is anything to review. */
  hasTurns: boolean;
  /** Why this host can review no session. */
  unavailable?: Words | undefined;
}
