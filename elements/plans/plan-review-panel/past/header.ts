import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { renderNotice } from '../../../feedback/views/notices.js';
import { failureOf } from '../../../foundation/failure.js';
import { iconButton } from '../../../foundation/icons.js';
import { worded } from '../../../foundation/worded.js';
import { PlanOpenEvent } from '../../open-event.js';
import { renderState, stateOfPlan } from '../../record-state.js';
import { renderWindowButtons } from '../views/header.js';
import type { PastView } from './view.js';

function renderRoundChoice({ past: { panel }, plan, words }: PastView): TemplateResult | typeof nothing {
  const { rounds } = plan.record;
  if (rounds.length < 2) return nothing;
  const onChoose = (event: Event): void => {
    panel.round = (event.target as HTMLSelectElement).selectedIndex + 1;
  };
  const option = (_: unknown, index: number): TemplateResult =>
    html`<option .selected=${live(index + 1 === plan.rounds.length)}>
      ${words.roundOf(index + 1, rounds.length)}
    </option>`;
  return html`<select aria-label=${words.chooseRound} @change=${onChoose}>
    ${rounds.map(option)}
  </select>`;
}

/** In place of the decisions: what became of the plan, and the way to its other rounds. */
export function renderPastHeader(view: PastView): TemplateResult {
  const { model, past, plan, strings, words } = view;
  const { panel, fileState } = past;
  const { title, path } = plan.record;
  const back = (): void => void panel.dispatchEvent(new PlanOpenEvent({ sessionId: panel.sessionId }));
  const error = model.plan.rounds?.error;
  const subtitle = [words.readOnly, path].filter(Boolean).join(' · ');
  return html`
    <div class="header past">
      ${panel.withBack ? iconButton('previous', words.allPlans, back) : nothing}
      <div class="titles">
        <div class="title"><span title=${title}>${title || words.untitled}</span></div>
        <div class="subtitle muted" title=${subtitle}>${subtitle}</div>
      </div>
      <div class="decisions">
        ${renderState(stateOfPlan(plan.record, panel.waiting), words)} ${renderRoundChoice(view)}
      </div>
      ${renderWindowButtons(model, strings)}
    </div>
    <div class="notices" role="status">
      ${fileState ? renderNotice(words.file[fileState], 'info') : nothing}
      ${error === undefined ? nothing : renderNotice(worded(failureOf(error), strings.historyFailed))}
    </div>
  `;
}
