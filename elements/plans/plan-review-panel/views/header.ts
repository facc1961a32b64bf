import { html, nothing, type TemplateResult } from 'lit';
import { renderHelpButton } from '../../../feedback/views/help.js';
import { icon, iconButton } from '../../../foundation/icons.js';
import type { ViewName } from '../controllers/comparison-controller.js';
import type { PanelModel } from '../panel-model.js';
import type { PanelStrings } from '../strings.js';
import { renderDecisions } from './decisions.js';

function renderFoldButton({ panel: { collapsed }, collapse }: PanelModel, strings: PanelStrings): TemplateResult {
  const label = collapsed ? strings.unfold : strings.fold;
  return html`
    <button
      class="icon fold"
      aria-label=${label}
      title=${label}
      aria-expanded=${!collapsed}
      @click=${() => collapse.toggle()}
    >
      ${icon(collapsed ? 'up' : 'down')}
    </button>
  `;
}

/** Reminds of a draft that is out of sight. */
function renderUnsent(
  { panel, session: { draft } }: PanelModel,
  strings: PanelStrings,
): TemplateResult | typeof nothing {
  if (!panel.collapsed || !draft.hasFeedback) return nothing;
  return html`<span class="badge own">${strings.unsent(draft.feedback.comments.length)}</span>`;
}

export function renderWindowButtons(model: PanelModel, strings: PanelStrings): TemplateResult {
  const { expanded, collapsed, fillsPage } = model.panel;
  const resize = expanded ? 'collapse' : 'expand';
  // The second half of a double click may land on the next plan.
  const close = (event?: MouseEvent): void => {
    if ((event?.detail ?? 0) < 2) void model.decision.close();
  };
  return html`
    <div class="window">
      ${fillsPage || collapsed ? nothing : iconButton(resize, strings[resize], () => model.toggleExpanded())}
      ${model.collapse.isPossible ? renderFoldButton(model, strings) : nothing}
      ${iconButton('close', strings.close, close)}
    </div>
  `;
}

export function renderHeader(model: PanelModel, subtitle: string, strings: PanelStrings): TemplateResult {
  const round = model.subject.rounds.length;
  return html`
    <div class="header">
      <div class="titles">
        <div class="title">
          ${strings.title} ${round > 1 ? html`<span class="badge">${strings.round(round)}</span>` : nothing}
          ${renderUnsent(model, strings)}
        </div>
        ${subtitle ? html`<div class="subtitle muted" title=${subtitle}>${subtitle}</div>` : nothing}
      </div>
      ${renderDecisions(model, strings)} ${renderWindowButtons(model, strings)}
    </div>
  `;
}

function renderComparison({ comparison, subject }: PanelModel, strings: PanelStrings): TemplateResult {
  const earlier = subject.rounds.slice(0, -1);
  const { changeCount = 0, changePosition = 0, isComplete } = comparison.view ?? {};
  const onChoose = (event: Event): void => {
    const round = earlier[(event.target as HTMLSelectElement).selectedIndex];
    if (round) comparison.compareWith(round);
  };
  const options = earlier.map(
    (round, index) => html`<option .selected=${round === comparison.round}>${strings.sinceRound(index + 1)}</option>`,
  );
  return html`
    <select aria-label=${strings.compareWith} @change=${onChoose}>
      ${options}
    </select>
    <span class="stepper">
      ${iconButton('up', strings.previousChange, () => void comparison.stepChange(-1))}
      ${iconButton('down', strings.nextChange, () => void comparison.stepChange(1))}
      <span class="muted" role="status"
        >${isComplete ? strings.changeCount(changePosition, changeCount) : nothing}</span
      >
    </span>
  `;
}

function renderViews({ comparison }: PanelModel, strings: PanelStrings): TemplateResult | typeof nothing {
  if (!comparison.round) return nothing;
  const button = (name: ViewName): TemplateResult => html`
    <button class="quiet" aria-pressed=${comparison.viewName === name} @click=${() => comparison.show(name)}>
      ${strings.views[name]}
    </button>
  `;
  return html`<div class="views" role="group" aria-label=${strings.views.label}>
    ${button('plan')}${button('changes')}
  </div>`;
}

export function renderToolbar(model: PanelModel, strings: PanelStrings): TemplateResult {
  const { outline, comparison, feedback } = model;
  const section = html`<span class="section muted">${outline.current?.text}</span>`;
  return html`
    <div class="toolbar">
      <button
        class="icon"
        aria-label=${strings.outline}
        title=${strings.outline}
        aria-expanded=${outline.isShown}
        @click=${() => outline.toggle()}
      >
        ${icon('outline')}
      </button>
      ${renderViews(model, strings)} ${comparison.viewName === 'changes' ? renderComparison(model, strings) : section}
      ${renderHelpButton(feedback, strings)}
    </div>
  `;
}
