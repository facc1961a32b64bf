import type { OpenQuestion } from './answer.js';
import type { BranchPoint, BranchPreview, BranchRequest, BranchResult, BranchTarget, ModelOption } from './branches.js';
import type { Changes } from './changes.js';
import type { ClarifyState } from './clarify.js';
import type { Feedback } from './comments.js';
import type { Verdict } from './decision.js';
import type { DraftEntry } from './drafts.js';
import type { ImportSummary } from './imports.js';
import type { Memory, MemoryOverview, Offer, OfferAnswer, OfferResult } from './memory.js';
import type { ObserverGetRoutes, ObserverPostRoutes } from './observer.js';
import type { RequirementsView } from './requirements.js';
import type { Review, ReviewPage, ReviewQuery, ReviewState } from './reviews.js';
import type { PlanRef, Round } from './rounds.js';
import type { Settings, Status } from './status.js';

/** Relative, because a runtime may be mounted under a path prefix. */
export const API_PATH = 'api/review-kit/';

export interface PlanFile {
  /** The file's real path. */
  path: string;
  markdown: string;
}

export interface DecisionRequest {
  plan: PlanRef;
  /** The revision decided on. Absent when the plan could not be shown. */
  revision?: string | undefined;
  verdict: Verdict;
  label: string;
  feedback: Feedback;
  /** Present when the host's runtime asked, so that the host will see the answer arrive. */
  question?: OpenQuestion | undefined;
}

export interface Call<Input, Output> {
  input: Input;
  output: Output;
}

export type Nothing = Record<string, never>;

/** Routes under {@link API_PATH} that take their input from the query string. */
export interface GetRoutes extends ObserverGetRoutes {
  status: Call<Nothing, Status>;
  imports: Call<Nothing, { imports: ImportSummary[] }>;
  changes: Call<{ after?: string | undefined }, Changes>;
  'plans/file': Call<{ path: string; sessionId?: string | undefined }, PlanFile>;
  'plans/revision': Call<{ revision: string }, { markdown: string }>;
  drafts: Call<{ sessionId: string }, { entries: DraftEntry[] }>;
  branches: Call<{ sessionId: string }, { points: BranchPoint[]; fixedTurns: number[] }>;
  clarify: Call<{ sessionId: string }, ClarifyState>;
  requirements: Call<{ sessionId: string }, RequirementsView>;
  review: Call<{ sessionId: string }, ReviewState>;
  reviews: Call<ReviewQuery, ReviewPage>;
  'reviews/item': Call<{ id: string }, { review: Review }>;
  'memory-candidates': Call<{ sessionId: string }, { offer: Offer | null; waiting: number }>;
  memories: Call<Nothing, MemoryOverview>;
  'branches/models': Call<Nothing, { models: ModelOption[] }>;
  'branches/image': Call<{ sessionId: string; messageId: string; index: string }, { mediaType: string; data: string }>;
}

/** Routes under {@link API_PATH} that take a JSON body. */
export interface PostRoutes extends ObserverPostRoutes {
  settings: Call<Partial<Settings>, Status>;
  'plans/shown': Call<{ plan: PlanRef; markdown: string }, { rounds: Round[] }>;
  'plans/decision': Call<DecisionRequest, { ticket: string }>;
  'plans/outcome': Call<{ ticket: string; sent: boolean }, Nothing>;
  'drafts/save': Call<{ sessionId: string; entries: DraftEntry[] }, Nothing>;
  'clarify/switch': Call<{ sessionId: string; enabled: boolean }, ClarifyState>;
  'clarify/defaults': Call<{ sessionId: string }, ClarifyState>;
  'review/request': Call<{ sessionId: string; language: 'en' | 'zh' }, ReviewState>;
  'review/dismiss': Call<{ sessionId: string }, Nothing>;
  'reviews/refresh': Call<Nothing, Nothing>;
  'reviews/print': Call<{ id: string }, Nothing>;
  'reviews/delete': Call<{ id: string }, Nothing>;
  'memory-candidates/answer': Call<OfferAnswer, OfferResult>;
  'memories/save': Call<{ id?: string | undefined; text: string; project: string }, Nothing>;
  'memories/delete': Call<{ id: string }, Nothing>;
  'memories/restore': Call<Memory, Nothing>;
  'branches/preview': Call<BranchTarget, BranchPreview>;
  'branches/create': Call<BranchRequest, BranchResult>;
}
