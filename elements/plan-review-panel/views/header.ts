import { html, nothing, type TemplateResult } from 'lit';
import { messageOf } from '../../../host/contract/errors.js';
import { icon, iconButton } from '../../foundation/icons.js';
import type { Review, ViewName } from '../review.js';
import type { Layout } from '../shortcuts.js';
import type { PanelStrings } from '../strings.js';

export interface HeaderFacts {
  heading: string;
  path: string;
  acceptLabel: string;
  reviseLabel: string;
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
  const { decision, draft, plan } = review;
  const { hasFeedback } = draft;
  const locked = decision.isLocked ? 'true' : nothing;
  const subtitle = [facts.heading, facts.path].filter(Boolean).join(' · ');
  return html`
    <div class="header">
      <div class="titles">
        <div class="title">
          ${strings.title} ${plan.rounds.length > 1 ? html`<span class="badge">${strings.round(plan.rounds.length)}</span>` : nothing}
        </div>
        ${subtitle ? html`<div class="subtitle muted" title=${subtitle}>${subtitle}</div>` : nothing}
      </div>
      <div class="decisions">
        <button class=${hasFeedback ? 'primary' : ''} aria-disabled=${locked} @click=${() => decision.decide('revise')}>
          ${strings.option(facts.reviseLabel)}
        </button>
        ${
          hasFeedback
            ? html`<button aria-disabled=${locked} @click=${() => decision.decide('acceptWithNotes')}>${strings.acceptWithNotes}</button>`
            : nothing
        }
        <button class=${hasFeedback ? 'refused' : 'primary'} aria-disabled=${locked} @click=${() => decision.decide('accept')}>
          ${strings.option(facts.acceptLabel)}
        </button>
      </div>
      <div class="window">
        ${facts.fillsPage ? nothing : iconButton(facts.expanded ? 'collapse' : 'expand', facts.expanded ? strings.collapse : strings.expand, () => layout.toggleExpanded())}
        ${iconButton('close', strings.close, () => void decision.close())}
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
    html`<button class="quiet" aria-pressed=${review.viewName === name} @click=${() => review.showView(name)}>${strings.views[name]}</button>`;
  return html`
    <div class="toolbar">
      <button class="icon" aria-label=${strings.outline} title=${strings.outline} aria-expanded=${facts.showsOutline} @click=${() => layout.toggleOutline()}>
        ${icon('outline')}
      </button>
      ${
        review.comparedRound
          ? html`<div class="views" role="group" aria-label=${strings.views.label}>${viewButton('plan')}${viewButton('changes')}</div>`
          : nothing
      }
      ${review.viewName === 'changes' ? renderComparison(review, strings) : html`<span class="section muted">${review.currentHeading?.text}</span>`}
      <button class="icon keys" aria-label=${strings.help} title=${strings.help} aria-expanded=${review.showsHelp} @click=${() => review.toggleHelp()}>
        ${icon('keyboard')}
      </button>
    </div>
  `;
}

function renderProblem(review: Review, strings: PanelStrings): TemplateResult | typeof nothing {
  const { decision, draft, plan } = review;
  const { outcome } = decision;
  const notice = (text: string, tone = '', actions: unknown = nothing): TemplateResult =>
    html`<div class="notice ${tone}"><span>${text}</span>${actions}</div>`;
  const showLatest = (): void => {
    decision.outcome = undefined;
    plan.reload();
    void review.focus('.scroller');
  };
  const fileActions = html`
    <button class="small" @click=${showLatest}>${strings.showLatest}</button>
    <button class="small" @click=${() => decision.decide(draft.hasFeedback ? 'acceptWithNotes' : 'accept', { despiteFileChange: true })}>
      ${strings.acceptAnyway}
    </button>
  `;
  // A refusal goes away by itself once its cause has.
  switch (outcome?.kind) {
    case 'hasFeedback':
      return draft.hasFeedback ? notice(strings.hasFeedback) : nothing;
    case 'needsFeedback':
      return draft.hasFeedback ? nothing : notice(strings.needsFeedback);
    case 'stillLoading':
      return plan.isLoading ? notice(strings.stillLoading) : nothing;
    case 'fileChanged':
      return notice(strings.fileChanged, '', fileActions);
    case 'fileUnchecked':
      return notice(strings.fileUnchecked(outcome.reason), '', fileActions);
    case 'sendFailed':
    case 'closeFailed':
      return notice(strings[outcome.kind](outcome.reason), 'error');
    default:
      return nothing;
  }
}

export function renderNotices(review: Review, strings: PanelStrings): TemplateResult {
  const { decision, draft, plan } = review;
  const kind = decision.outcome?.kind;
  return html`
    <div class="notices" role=${kind === undefined || decision.isLocked ? nothing : 'alert'}>${renderProblem(review, strings)}</div>
    <div class="notices" role="status">
      ${kind === 'sending' ? html`<span class="visually-hidden">${strings.sending}</span>` : nothing}
      ${kind === 'sent' ? html`<div class="notice info">${strings.sent}</div>` : nothing}
      ${draft.isAtRisk ? html`<div class="notice error">${strings.draftAtRisk}</div>` : nothing}
      ${plan.historyError === undefined ? nothing : html`<div class="notice">${strings.historyFailed(messageOf(plan.historyError))}</div>`}
    </div>
  `;
}
