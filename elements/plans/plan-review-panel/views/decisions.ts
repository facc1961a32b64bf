import { html, nothing, type TemplateResult } from 'lit';
import type { Intent } from '../controllers/plan-delivery.js';
import type { PanelModel } from '../panel-model.js';
import type { PanelStrings } from '../strings.js';

/** The buttons that answer. A label of unknown meaning gets no emphasis, and is never reworded. */
export function renderDecisions(
  { decision, session, feedback: { guard } }: PanelModel,
  strings: PanelStrings,
): TemplateResult {
  const { accept, revise, others } = decision.options;
  const { hasFeedback } = session.draft;
  const disabled = session.sender.isLocked || guard.isPaused ? 'true' : nothing;
  const button = (intent: Intent, text: string, style = ''): TemplateResult =>
    html`<button class=${style} aria-disabled=${disabled} @click=${guard.onClick(() => decision.decide(intent))}>
      ${text}
    </button>`;
  const primary = others.length === 0 ? 'primary' : '';
  const reviseText = revise === undefined ? hasFeedback && strings.sendFeedback : strings.option(revise);
  return html`
    <div class="decisions">
      ${reviseText ? button('revise', reviseText, hasFeedback ? primary : '') : nothing}
      ${others.map((label) => button({ label }, label))}
      ${accept !== undefined && hasFeedback ? button('acceptWithNotes', strings.acceptWithNotes) : nothing}
      ${accept === undefined ? nothing : button('accept', strings.option(accept), hasFeedback ? 'refused' : primary)}
    </div>
  `;
}
