import { html, nothing, type TemplateResult } from 'lit';
import type { PlanHit } from '../../../host/contract/reviews/index.js';
import { worded } from '../../foundation/worded.js';
import { renderPlace, renderSnippet, type RowView } from './row-view.js';

export interface PlanView extends Pick<RowView, 'strings' | 'language' | 'projects' | 'failure'> {
  open: () => void;
  goToSession: () => void;
}

export function renderPlan(plan: PlanHit, view: PlanView): TemplateResult {
  const { strings, failure } = view;
  return html`
    <li class="row" data-id=${plan.id} aria-labelledby="title-${plan.id}">
      <h2 id="title-${plan.id}">${plan.title}</h2>
      <p class="facts">
        ${renderPlace(plan.acceptedAt, plan.project, view)}
        <span class="tag">${strings.acceptedPlan}</span>
      </p>
      <p>${renderSnippet(plan.snippet)}</p>
      ${failure ? html`<p class="notice error" role="alert">${worded(failure, strings.failed)}</p>` : nothing}
      <div class="actions">
        <button class="quiet" @click=${view.open}>${strings.openPlan}</button>
        <button class="quiet" @click=${view.goToSession}>${strings.goToSession}</button>
      </div>
    </li>
  `;
}
