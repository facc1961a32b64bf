import { css, html, type TemplateResult } from 'lit';
import type { Round } from '../../host/contract/feedback/rounds.js';
import { outcomeOf, type PlanRecord } from '../../host/contract/plans/records.js';
import type { RecordStrings } from './record-strings.js';

/** How a round or a whole plan stands. */
export interface RecordState {
  name: keyof RecordStrings['states'];
  /** The option of the agent's own that was chosen. */
  label?: string | undefined;
}

/** `isWaiting` says that the agent is waiting on the plan's last round. */
export function stateOfRound(round: Round, record: PlanRecord, isWaiting: boolean): RecordState {
  const name = outcomeOf(round, record);
  if (name !== 'unanswered') return { name, label: round.label };
  if (round !== record.rounds.at(-1)) return { name: 'replaced' };
  return { name: isWaiting ? 'waiting' : name };
}

export function stateOfPlan(record: PlanRecord, isWaiting: boolean): RecordState {
  const last = record.rounds.at(-1);
  const state: RecordState = last ? stateOfRound(last, record, isWaiting) : { name: 'unanswered' };
  if (record.acceptedAt !== undefined) return state.name === 'acceptedWithNotes' ? state : { name: 'accepted' };
  // The agent's own option may well have been a go-ahead.
  return record.setAsideAt === undefined || state.name === 'answered' ? state : { name: 'setAside' };
}

export function renderState({ name, label }: RecordState, strings: RecordStrings): TemplateResult {
  return html`<span class="outcome" data-state=${name}
    >${label ? strings.ownLabel(label) : strings.states[name]}</span
  >`;
}

export const stateStyles = css`
  .outcome {
    min-width: 0;
    padding: 1px 8px;
    border-radius: 10px;
    background: var(--_hover);
    color: var(--_text-muted);
    font-size: 12px;
    font-weight: 500;
    overflow-wrap: anywhere;
  }
  .outcome[data-state^='accepted'] {
    background: var(--_success-tint);
    color: var(--_success-text);
  }
  .outcome[data-state='waiting'] {
    background: var(--_warning-tint);
    color: var(--_warning-text);
  }
`;
