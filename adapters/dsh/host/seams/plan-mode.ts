import * as v from 'valibot';
import type { Answer } from '../../../../host/contract/answer.js';
import type { Context } from '../../cordis.js';
import { LogReader } from './log/reader.js';
import type { Agent } from './sessions.js';
import type { ExecutionResult } from './tool-calls.js';

interface PlanMode {
  set(agent: Agent, isOn: boolean): unknown;
}

export { EXIT_PLAN_TOOL } from './log/approvals.js';

/** The id of the question that the tool asks. */
export const EXIT_PLAN_QUESTION = 'plan-review';

const approved = v.object({ approved: v.literal(true) });

/** Whether the tool's result carries this answer. Feedback comes back inside an error. */
export function carriesPlanAnswer(result: ExecutionResult, { selected, custom }: Answer): boolean {
  if (custom !== undefined) return result.error?.message?.includes(custom) ?? false;
  // In later 0.2 a dismissal is a success too, with `approved: false`.
  return selected[0] === 'Approve' && !result.isError && v.is(approved, result.value);
}

/** Returns whether an idle agent is now in the wanted mode. */
export function setPlanMode(ctx: Context, agent: Agent, isOn: boolean): boolean {
  const matches = (): boolean => LogReader.of(agent.session).settings.inPlanMode === isOn;
  if (matches()) return true;
  // Each agent preset has a plan mode of its own.
  const presets = ctx.get('agentPresets') as { serviceFor(agent: Agent, name: string): unknown } | undefined;
  const planMode = (presets?.serviceFor(agent, 'planMode') ?? ctx.get('planMode')) as PlanMode | undefined;
  planMode?.set(agent, isOn);
  return matches();
}
