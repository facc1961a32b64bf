import { html, nothing, type TemplateResult } from 'lit';
import { messageOf } from '../../../../host/contract/errors.js';
import type { Intent } from '../controllers/decision-controller.js';
import type { Review } from '../review.js';
import type { PanelStrings } from '../strings.js';
import { renderRelationQuestion } from './other-plans.js';

function renderFileActions(review: Review, intent: Intent, strings: PanelStrings): TemplateResult {
  const { decision, draft, plan } = review;
  const showLatest = (): void => {
    decision.outcome = undefined;
    plan.reload();
    void review.focus('.scroller');
  };
  const isLabel = typeof intent === 'object';
  const goOn = (): Promise<void> => {
    const acceptance = draft.hasFeedback ? 'acceptWithNotes' : 'accept';
    return decision.decide(isLabel ? intent : acceptance, { despiteFileChange: true });
  };
  return html`
    <button class="small" @click=${showLatest}>${strings.showLatest}</button>
    <button class="small" @click=${decision.guard.onClick(goOn)}>
      ${isLabel ? strings.answerAnyway(intent.label) : strings.acceptAnyway}
    </button>
  `;
}

function renderProblem(review: Review, strings: PanelStrings): TemplateResult | typeof nothing {
  const { decision, draft, plan } = review;
  const { outcome } = decision;
  const notice = (text: string, tone = '', actions: unknown = nothing): TemplateResult =>
    html`<div class="notice ${tone}"><span>${text}</span>${actions}</div>`;
  // A refusal goes away by itself once its cause has.
  switch (outcome?.kind) {
    case 'hasFeedback':
      return draft.hasFeedback ? notice(strings.hasFeedback) : nothing;
    case 'needsFeedback':
      return draft.hasFeedback ? nothing : notice(strings.needsFeedback);
    case 'stillLoading':
      return plan.isLoading ? notice(strings.stillLoading) : nothing;
    case 'needsChoice':
    case 'pressedAgain':
      return notice(strings[outcome.kind]);
    case 'fileChanged':
      return notice(strings.fileChanged, '', renderFileActions(review, outcome.intent, strings));
    case 'fileUnchecked':
      return notice(strings.fileUnchecked(outcome.reason), '', renderFileActions(review, outcome.intent, strings));
    case 'sendFailed':
    case 'closeFailed':
      return notice(strings[outcome.kind](outcome.reason), 'error');
    default:
      return nothing;
  }
}

function historyProblem({ plan }: Review, strings: PanelStrings): string | undefined {
  const unrecorded = plan.outbox?.problem;
  if (unrecorded !== undefined) return strings.answerUnrecorded(unrecorded);
  if (plan.historyError === undefined) return undefined;
  const reason = messageOf(plan.historyError);
  return plan.isUnrecorded ? strings.roundUnrecorded(reason) : strings.historyFailed(reason);
}

export function renderNotices(review: Review, strings: PanelStrings): TemplateResult {
  const { decision, draft } = review;
  const history = historyProblem(review, strings);
  const kind = decision.outcome?.kind;
  return html`
    <div class="notices" role=${kind === undefined || decision.isLocked ? nothing : 'alert'}>
      ${renderProblem(review, strings)}
    </div>
    <div class="notices" role="status">
      ${kind === 'sending' ? html`<span class="visually-hidden">${strings.sending}</span>` : nothing}
      ${kind === 'sent' ? html`<div class="notice info">${strings.sent}</div>` : nothing}
      ${draft.risk ? html`<div class="notice ${draft.risk === 'pageOnly' ? 'error' : ''}">${strings.risks[draft.risk]}</div>` : nothing}
      ${history === undefined ? nothing : html`<div class="notice">${history}</div>`}
      ${renderRelationQuestion(review, strings)}
    </div>
  `;
}
