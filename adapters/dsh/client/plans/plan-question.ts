import { taggedPlanOf, type PlanQuestion } from '../../../../host/contract/plans/question.js';
import type { Question } from '../seams/pending-question.js';

/** The plan review that a request holds, or undefined to leave the request to DSH's own card. */
export function planQuestionOf(questions: readonly Question[], claimNative: boolean): PlanQuestion | undefined {
  const [asked, ...others] = questions;
  const labels = asked?.options?.map(({ label }) => label) ?? [];
  if (!asked || others.length > 0 || asked.multiSelect || labels.length > 2) return undefined;
  const question = { id: asked.id, labels };

  if (asked.intent?.kind === 'plan-review') {
    const { approve } = asked.intent;
    if (!claimNative || asked.detail === undefined || approve === undefined || !labels.includes(approve))
      return undefined;
    return { markdown: asked.detail, path: '', heading: '', question, acceptLabel: approve };
  }

  return taggedPlanOf(asked, question);
}
