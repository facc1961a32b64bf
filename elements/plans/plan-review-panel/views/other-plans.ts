import { html, nothing, type TemplateResult } from 'lit';
import { feedbackMarkdown, toDecision } from '../../../../host/contract/plans/decision.js';
import type { Relation } from '../../../../host/contract/plans/series.js';
import type { OtherDraft } from '../controllers/draft-locator.js';
import type { Review } from '../review.js';
import type { PanelStrings } from '../strings.js';

async function relate(review: Review, relation: Relation): Promise<void> {
  const { plan, draft, decision } = review;
  if (decision.isLocked) return;
  const written = draft.address;
  await review.showView('plan');
  await plan.relate(relation);
  // The series that it was written in is gone.
  if (relation === 'same' && written) draft.take(written);
  await review.focus('.scroller');
}

/** Asks which plan this is, where its text leaves that open. */
export function renderRelationQuestion(review: Review, strings: PanelStrings): TemplateResult | typeof nothing {
  const { rounds } = review.plan;
  if (!rounds.at(-1)?.inDoubt || review.decision.isLocked) return nothing;
  return html`
    <div class="notice info">
      <span>${rounds.length > 1 ? strings.relation.shownAsSame : strings.relation.shownAsNew}</span>
      <button class="small" @click=${() => relate(review, 'same')}>${strings.relation.same}</button>
      <button class="small" @click=${() => relate(review, 'new')}>${strings.relation.new}</button>
    </div>
  `;
}

function renderOtherDraft(review: Review, other: OtherDraft, strings: PanelStrings): TemplateResult {
  const { comments, note } = other.feedback;
  const use = (): void => {
    review.draft.take(other);
    void review.focus('.scroller');
  };
  const copier = review.otherCopier;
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
export function renderOtherPlans(review: Review, strings: PanelStrings): TemplateResult {
  const { rounds, canRejoin } = review.plan;
  const relation: Relation = canRejoin ? 'same' : 'new';
  const canOverrule = (canRejoin || rounds.length > 1) && !rounds.at(-1)?.inDoubt;
  return html`
    ${review.draft.others.map((other) => renderOtherDraft(review, other, strings))}
    ${canOverrule ? html`<button class="overrule quiet" @click=${() => relate(review, relation)}>${strings.overrule[relation]}</button>` : nothing}
  `;
}
