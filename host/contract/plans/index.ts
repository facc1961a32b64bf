import type { OpenQuestion } from '../answer.js';
import type { PlanRef } from '../feedback/rounds.js';
import type { RoundDecision } from './series.js';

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
