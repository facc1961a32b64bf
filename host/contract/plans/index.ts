import type { OpenQuestion } from '../answer.js';
import type { Call, Nothing } from '../call.js';
import type { DraftEntry } from '../feedback/drafts.js';
import type { PlanRef } from '../feedback/rounds.js';
import type { Relation, RoundDecision, ShownSeries } from './series.js';

export interface PlanFile {
  /** The file's real path. */
  path: string;
  markdown: string;
}

export interface DecisionRequest extends RoundDecision {
  plan: PlanRef;
  label: string;
  /** Present when the host's runtime asked, so that the host will see the answer arrive. */
  question?: OpenQuestion | undefined;
}

export interface PlanGetRoutes {
  'plans/file': Call<{ path: string; sessionId?: string | undefined }, PlanFile>;
  'plans/revision': Call<{ revision: string }, { markdown: string }>;
  drafts: Call<{ sessionId: string }, { entries: DraftEntry[] }>;
}

export interface PlanPostRoutes {
  'plans/shown': Call<{ plan: PlanRef; markdown: string; relation?: Relation | undefined }, ShownSeries>;
  'plans/decision': Call<DecisionRequest, { ticket: string }>;
  'plans/outcome': Call<{ ticket: string; sent: boolean }, Nothing>;
  'plans/record': Call<DecisionRequest & { id: string }, Nothing>;
  'drafts/save': Call<{ sessionId: string; entries: DraftEntry[] }, Nothing>;
}
