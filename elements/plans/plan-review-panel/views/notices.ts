import { html, nothing, type TemplateResult } from 'lit';
import { renderNotice, renderNotices } from '../../../feedback/views/notices.js';
import { failureOf } from '../../../foundation/failure.js';
import { worded } from '../../../foundation/worded.js';
import type { Intent } from '../controllers/plan-delivery.js';
import type { PanelModel } from '../panel-model.js';
import type { PanelStrings } from '../strings.js';
import { renderRelationQuestion } from './other-plans.js';

function renderFileActions(model: PanelModel, intent: Intent, strings: PanelStrings): TemplateResult {
  const { decision, session, feedback } = model;
  const isLabel = typeof intent === 'object';
  const goOn = (): Promise<void> => {
    const acceptance = session.draft.hasFeedback ? 'acceptWithNotes' : 'accept';
    return decision.decide(isLabel ? intent : acceptance, { despiteFileChange: true });
  };
  return html`
    <button class="small" @click=${() => model.showLatest()}>${strings.showLatest}</button>
    <button class="small" @click=${feedback.guard.onClick(goOn)}>
      ${isLabel ? strings.answerAnyway(intent.label) : strings.acceptAnyway}
    </button>
  `;
}

function renderProblem(model: PanelModel, strings: PanelStrings): TemplateResult | undefined {
  const { refusal, closeFailure } = model.decision;
  if (closeFailure) return renderNotice(worded(closeFailure, strings.closeFailed), 'error');
  // A refusal goes away by itself once its cause has.
  switch (refusal?.kind) {
    case 'hasFeedback':
      return model.session.draft.hasFeedback ? renderNotice(strings.hasFeedback) : undefined;
    case 'stillLoading':
      return model.plan.isLoading ? renderNotice(strings.stillLoading) : undefined;
    case 'needsChoice':
    case 'pressedAgain':
      return renderNotice(strings[refusal.kind]);
    case 'fileChanged':
      return renderNotice(strings.fileChanged, '', renderFileActions(model, refusal.intent, strings));
    case 'fileUnchecked':
      return renderNotice(
        worded(refusal.failure, strings.fileUnchecked),
        '',
        renderFileActions(model, refusal.intent, strings),
      );
    case undefined:
      return undefined;
  }
}

function historyProblem({ plan: { remote, rounds } }: PanelModel, strings: PanelStrings): unknown {
  const unrecorded = remote?.outbox.problem;
  if (unrecorded !== undefined) return worded(unrecorded, strings.answerUnrecorded);
  if (rounds?.error === undefined) return undefined;
  return worded(failureOf(rounds.error), rounds.isUnrecorded ? strings.roundUnrecorded : strings.historyFailed);
}

export function renderPlanNotices(model: PanelModel, strings: PanelStrings): TemplateResult {
  const history = historyProblem(model, strings);
  return renderNotices(model.session, strings, {
    problem: renderProblem(model, strings),
    status: [history === undefined ? nothing : renderNotice(history), renderRelationQuestion(model, strings)],
  });
}
