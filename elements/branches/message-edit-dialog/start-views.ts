import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { GivenAnswer } from '../../../host/contract/branches/index.js';
import type { DraftView, Part } from './views.js';

/** The choice between the turn's start and the plan that was approved in it. */
export function renderStarts({ draft, files, isSending, strings, change }: DraftView): Part {
  if (!draft.preview.approval) return nothing;
  const option = (isFromApproval: boolean, label: string, hint: string): TemplateResult => html`
    <label class="choice">
      <input
        type="radio"
        name="start"
        .checked=${live(draft.isFromApproval === isFromApproval)}
        @change=${() => change(() => draft.setStart(isFromApproval))}
      />
      <span>${label}<small class="muted">${hint}</small></span>
    </label>
  `;
  return html`
    <fieldset class="starts" aria-label=${strings.start} ?disabled=${isSending || files.receipt !== undefined}>
      ${option(true, strings.fromApproval, strings.fromApprovalHint)}
      ${option(false, strings.fromStart, strings.fromStartHint)}
    </fieldset>
  `;
}

/** What the person answered in the turn, and whether the agent is told it again. */
export function renderAnswers({ draft, strings, change }: DraftView): Part {
  const { answers = [] } = draft.preview;
  if (answers.length === 0 || draft.isFromApproval) return nothing;
  const item = ({ question, answers: words, isOnPlan }: GivenAnswer): TemplateResult => html`
    <dt class="muted">${isOnPlan ? strings.onPlan : question}</dt>
    ${words.map((text) => html`<dd>${text}</dd>`)}
  `;
  return html`
    <div class="answers">
      <label class="choice">
        <input
          type="checkbox"
          .checked=${live(draft.carriesAnswers)}
          @change=${({ target }: Event) => change(() => draft.setCarriesAnswers((target as HTMLInputElement).checked))}
        />
        ${strings.carryAnswers}
      </label>
      <dl class="scrolls" tabindex="0">${answers.map(item)}</dl>
    </div>
  `;
}
