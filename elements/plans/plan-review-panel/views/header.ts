import { html, nothing, type TemplateResult } from 'lit';
import { icon, iconButton } from '../../../foundation/icons.js';
import type { Review, ViewName } from '../review.js';
import type { Layout } from '../shortcuts.js';
import type { PanelStrings } from '../strings.js';
import { renderDecisions } from './decisions.js';

export interface HeaderFacts {
  heading: string;
  path: string;
  expanded: boolean;
  fillsPage: boolean;
  showsOutline: boolean;
}

export function renderHeader(
  review: Review,
  facts: HeaderFacts,
  layout: Layout,
  strings: PanelStrings,
): TemplateResult {
  const { decision, plan } = review;
  // The second half of a double click may land on the next plan.
  const close = (event?: MouseEvent): void => {
    if ((event?.detail ?? 0) < 2) void decision.close();
  };
  const subtitle = [facts.heading, facts.path].filter(Boolean).join(' · ');
  return html`
    <div class="header">
      <div class="titles">
        <div class="title">
          ${strings.title}
          ${plan.rounds.length > 1 ? html`<span class="badge">${strings.round(plan.rounds.length)}</span>` : nothing}
        </div>
        ${subtitle ? html`<div class="subtitle muted" title=${subtitle}>${subtitle}</div>` : nothing}
      </div>
      ${renderDecisions(review, strings)}
      <div class="window">
        ${facts.fillsPage ? nothing : iconButton(facts.expanded ? 'collapse' : 'expand', facts.expanded ? strings.collapse : strings.expand, () => layout.toggleExpanded())}
        ${iconButton('close', strings.close, close)}
      </div>
    </div>
  `;
}

function renderComparison(review: Review, strings: PanelStrings): TemplateResult {
  const earlier = review.plan.rounds.slice(0, -1);
  const { changeCount = 0, changePosition = 0 } = review.changesView ?? {};
  const onChoose = (event: Event): void => {
    const round = earlier[(event.target as HTMLSelectElement).selectedIndex];
    if (round) review.compareWith(round);
  };
  return html`
    <select aria-label=${strings.compareWith} @change=${onChoose}>
      ${earlier.map((round, index) => html`<option .selected=${round === review.comparedRound}>${strings.sinceRound(index + 1)}</option>`)}
    </select>
    <span class="stepper">
      ${iconButton('up', strings.previousChange, () => void review.stepChange(-1))}
      ${iconButton('down', strings.nextChange, () => void review.stepChange(1))}
      <span class="muted" role="status">${strings.changeCount(changePosition, changeCount)}</span>
    </span>
  `;
}

export function renderToolbar(
  review: Review,
  facts: HeaderFacts,
  layout: Layout,
  strings: PanelStrings,
): TemplateResult {
  const viewButton = (name: ViewName): TemplateResult =>
    html`<button class="quiet" aria-pressed=${review.viewName === name} @click=${() => review.showView(name)}>
      ${strings.views[name]}
    </button>`;
  return html`
    <div class="toolbar">
      <button
        class="icon"
        aria-label=${strings.outline}
        title=${strings.outline}
        aria-expanded=${facts.showsOutline}
        @click=${() => layout.toggleOutline()}
      >
        ${icon('outline')}
      </button>
      ${
        review.comparedRound
          ? html`<div class="views" role="group" aria-label=${strings.views.label}>
              ${viewButton('plan')}${viewButton('changes')}
            </div>`
          : nothing
      }
      ${review.viewName === 'changes' ? renderComparison(review, strings) : html`<span class="section muted">${review.currentHeading?.text}</span>`}
      <button
        class="icon keys"
        aria-label=${strings.help}
        title=${strings.help}
        aria-expanded=${review.showsHelp}
        @click=${() => review.toggleHelp()}
      >
        ${icon('keyboard')}
      </button>
    </div>
  `;
}
