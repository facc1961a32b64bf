import { html, nothing, type TemplateResult } from 'lit';
import { feedbackMarkdown, toDecision } from '../../../../host/contract/plans/decision.js';
import type { Relation } from '../../../../host/contract/plans/series.js';
import type { OtherDraft } from '../controllers/draft-locator.js';
import type { PanelModel } from '../panel-model.js';
import type { PanelStrings } from '../strings.js';

/** Asks which plan this is, where its text leaves that open. */
export function renderRelationQuestion(model: PanelModel, strings: PanelStrings): TemplateResult | typeof nothing {
  const { rounds } = model.subject;
  if (!rounds.at(-1)?.inDoubt || model.session.sender.isLocked) return nothing;
  return html`
    <div class="notice info">
      <span>${rounds.length > 1 ? strings.relation.shownAsSame : strings.relation.shownAsNew}</span>
      <button class="small" @click=${() => model.relate('same')}>${strings.relation.same}</button>
      <button class="small" @click=${() => model.relate('new')}>${strings.relation.new}</button>
    </div>
  `;
}

function renderOtherDraft(model: PanelModel, other: OtherDraft, strings: PanelStrings): TemplateResult {
  const { comments, note } = other.feedback;
  const use = (): void => {
    model.subject.draftHome.take(other);
    void model.feedback.focus('surface');
  };
  const copier = model.otherCopier;
  return html`
    <div class="other-draft">
      <span class="muted">${strings.otherDraft(comments.length, note.trim() !== '')}</span>
      <div class="card-actions">
        <button class="quiet" @click=${() => copier.copy(feedbackMarkdown(toDecision('', other.feedback)))}>
          ${copier.state === 'copy' ? strings.copyOther : strings[copier.state]}
        </button>
        <button class="quiet" @click=${use}>${strings.useOther}</button>
      </div>
    </div>
  `;
}

/** Feedback that waits on other plans, and a way to overrule the panel on which plan this is. */
export function renderOtherPlans(model: PanelModel, strings: PanelStrings): TemplateResult {
  const { rounds, draftHome } = model.subject;
  const canRejoin = model.plan.rounds?.canRejoin === true;
  const relation: Relation = canRejoin ? 'same' : 'new';
  const canOverrule = (canRejoin || rounds.length > 1) && !rounds.at(-1)?.inDoubt;
  return html`
    ${draftHome.others.map((other) => renderOtherDraft(model, other, strings))}
    ${canOverrule ? html`<button class="overrule quiet" @click=${() => model.relate(relation)}>${strings.overrule[relation]}</button>` : nothing}
  `;
}
