import type {
  BranchPoint,
  BranchPreview,
  BranchRequest,
  BranchResult,
  BranchTarget,
  ModelOption,
} from './branches/index.js';
import type { Call, Nothing } from './call.js';
import type { Changes } from './changes.js';
import type { ClarifyGetRoutes, ClarifyPostRoutes } from './clarify/index.js';
import type { GoneSession } from './settings/gone-sessions.js';
import type { ImportSummary } from './originals/index.js';
import type { MemoryGetRoutes, MemoryPostRoutes } from './memory/index.js';
import type { ObserverGetRoutes, ObserverPostRoutes } from './observer/index.js';
import type { PlanGetRoutes, PlanPostRoutes } from './plans/index.js';
import type { RequirementsView } from './requirements/index.js';
import type { Review, ReviewPage, ReviewQuery, ReviewState } from './reviews/index.js';
import type { Settings, Status } from './status.js';

/** Relative, because a runtime may be mounted under a path prefix. */
export const API_PATH = 'api/review-kit/';

/** Routes under {@link API_PATH} that take their input from the query string. */
export interface GetRoutes extends ClarifyGetRoutes, MemoryGetRoutes, ObserverGetRoutes, PlanGetRoutes {
  status: Call<Nothing, Status>;
  imports: Call<Nothing, { imports: ImportSummary[] }>;
  'gone-sessions': Call<Nothing, { sessions: GoneSession[] }>;
  changes: Call<{ after?: string | undefined }, Changes>;
  branches: Call<{ sessionId: string }, { points: BranchPoint[]; fixedTurns: number[] }>;
  requirements: Call<{ sessionId: string }, RequirementsView>;
  review: Call<{ sessionId: string }, ReviewState>;
  reviews: Call<ReviewQuery, ReviewPage>;
  'reviews/item': Call<{ id: string }, { review: Review }>;
  'branches/models': Call<Nothing, { models: ModelOption[] }>;
  'branches/image': Call<{ sessionId: string; messageId: string; index: string }, { mediaType: string; data: string }>;
}

/** Routes under {@link API_PATH} that take a JSON body. */
export interface PostRoutes extends ClarifyPostRoutes, MemoryPostRoutes, ObserverPostRoutes, PlanPostRoutes {
  settings: Call<Partial<Settings>, Status>;
  'gone-sessions/delete': Call<{ sessionIds: string[] }, Nothing>;
  'kept-files/dismiss': Call<{ file: string }, Status>;
  'review/request': Call<{ sessionId: string; language: 'en' | 'zh' }, ReviewState>;
  'review/dismiss': Call<{ sessionId: string }, Nothing>;
  'reviews/refresh': Call<Nothing, Nothing>;
  'reviews/print': Call<{ id: string }, Nothing>;
  'reviews/delete': Call<{ id: string }, Nothing>;
  'branches/preview': Call<BranchTarget, BranchPreview>;
  'branches/create': Call<BranchRequest, BranchResult>;
}
