import type { OpenQuestion } from './answer.js';
import type { Call, Nothing } from './call.js';
import type { Feedback } from './comments.js';
import type { Verdict } from './decision.js';
import type { DraftEntry } from './drafts.js';
import type { PlanRef, Round } from './rounds.js';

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

export interface PlanGetRoutes {
  'plans/file': Call<{ path: string; sessionId?: string | undefined }, PlanFile>;
  'plans/revision': Call<{ revision: string }, { markdown: string }>;
  drafts: Call<{ sessionId: string }, { entries: DraftEntry[] }>;
}

export interface PlanPostRoutes {
  'plans/shown': Call<{ plan: PlanRef; markdown: string }, { rounds: Round[] }>;
  'plans/decision': Call<DecisionRequest, { ticket: string }>;
  'plans/outcome': Call<{ ticket: string; sent: boolean }, Nothing>;
  'drafts/save': Call<{ sessionId: string; entries: DraftEntry[] }, Nothing>;
}
