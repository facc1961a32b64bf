import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { renderSheet } from '../../../feedback/markdown/sheet.js';
import { worded } from '../../../foundation/worded.js';
import type { PanelModel } from '../panel-model.js';
import type { PanelStrings } from '../strings.js';

function renderState({ plan }: PanelModel, strings: PanelStrings): TemplateResult | typeof nothing {
  if (plan.text) return /\S/.test(plan.text.text) ? nothing : html`<p class="state muted">${strings.empty}</p>`;
  if (!plan.failure) return html`<p class="state muted" role="status">${strings.loading}</p>`;
  const { code } = plan.failure;
  const reason = plan.past && code === 'NOT_FOUND' ? strings.textLost : worded(plan.failure);
  return html`
    <div class="state" role="alert">
      <strong>${strings.unreadable}</strong>
      <p>${reason} ${code ? html`<code class="muted">${code}</code>` : nothing}</p>
      ${plan.past ? nothing : html`<p class="muted">${strings.stillAnswerable}</p>`}
      <button class="small" @click=${() => plan.reload()}>${strings.tryAgain}</button>
    </div>
  `;
}

function renderChanges(model: PanelModel, strings: PanelStrings): TemplateResult | typeof nothing {
  const { plan, session, surface, outline } = model;
  const { shown } = model.comparison;
  if (!shown) return nothing;
  if (!shown.earlier)
    return plan.rounds?.error === undefined ? html`<p class="state muted">${strings.loading}</p>` : nothing;
  const kept = [...session.earlier, ...session.comments, surface.picks].flatMap(({ span }) => span ?? []);
  return html`
    <markdown-diff
      exportparts="changes"
      .previous=${shown.earlier.text}
      .markdown=${plan.text?.text ?? ''}
      .kept=${guard([JSON.stringify(kept)], () => kept)}
      @document-render=${() => outline.readHeadings()}
    ></markdown-diff>
  `;
}

/** The plan or its changes, or why neither is there. */
export function renderPlanSheet(model: PanelModel, strings: PanelStrings): TemplateResult {
  return renderSheet(model.session, model.surface, strings, {
    state: renderState(model, strings),
    comparison: renderChanges(model, strings),
    onRender: () => model.outline.readHeadings(),
  });
}
