import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { repeat } from 'lit/directives/repeat.js';
import type { DraftComment } from '../../../../host/contract/feedback/drafts.js';
import { renderUnread } from '../../../checkpoints/failure-view.js';
import type { Placed } from '../../../feedback/placed.js';
import { renderOwnCard, renderSentCard } from '../../../feedback/views/cards.js';
import { spelledOutCode } from '../../../markdown/code/visible-text.js';
import type { CriterionFeedbackEvent, CriterionTickEvent } from '../../acceptance-criteria/events.js';
import type { PanelModel } from '../panel-model.js';
import type { PanelStrings } from '../strings.js';
import { renderResolve, renderWholeAnswer } from './cards.js';

/** The checklist, if there is one. Why it could not be read is said only where the changes could. */
export function renderCriteria({ panel, criteria, shown }: PanelModel, strings: PanelStrings): unknown {
  const { source, drafted } = criteria;
  const { all, failure } = source;
  if (all.length === 0) {
    if (!failure || !shown) return nothing;
    return html`<div class="unread-criteria">
      ${renderUnread(strings.criteriaNotRead, failure, strings, () => source.refresh())}
    </div>`;
  }
  const onTick = (event: CriterionTickEvent): void => {
    event.stopPropagation();
    event.waitUntil(criteria.tick(event.detail.criterion, event.detail.isTicked));
  };
  const onFeedback = (event: CriterionFeedbackEvent): void => {
    event.stopPropagation();
    void criteria.comment(event.detail.criterion, strings.unmet);
  };
  return html`
    <acceptance-criteria
      commentable
      .sessionId=${panel.sessionId}
      .criteria=${guard([JSON.stringify(all)], () => all)}
      .drafted=${guard([JSON.stringify(drafted)], () => drafted)}
      .turn=${criteria.turn}
      .stale=${source.isStale}
      .collapsed=${!criteria.isWide}
      @criterion-tick=${onTick}
      @criterion-feedback=${onFeedback}
    ></acceptance-criteria>
  `;
}

function renderCard(model: PanelModel, placed: Placed, isSent: boolean, strings: PanelStrings): TemplateResult {
  const { session, criteria } = model;
  const { id, anchor } = placed.comment;
  const place = criteria.isOutdated(placed) ? strings.formerCriterion : strings.criterion;
  const words = { place, quote: spelledOutCode(anchor.quote) };
  if (!isSent) return renderOwnCard(session, placed as Placed<DraftComment>, strings, words);
  return renderSentCard(session, placed, strings, {
    ...words,
    detail: renderWholeAnswer(model, placed, strings),
    actions: placed.status === 'waiting' ? nothing : renderResolve(model, id, strings),
  });
}

/** They stand above the files, where they stay within reach whatever becomes of the checklist. */
export function renderCriterionCards(model: PanelModel, strings: PanelStrings): unknown {
  const isSent = (placed: Placed): boolean => model.session.earlier.includes(placed);
  return repeat(
    model.criteria.comments,
    (placed) => `${isSent(placed)} ${placed.comment.id}`,
    (placed) => html`
      <ul class="thread on-criterion ${isSent(placed) ? 'earlier' : 'own'}" ?inert=${model.session.sender.isLocked}>
        ${renderCard(model, placed, isSent(placed), strings)}
      </ul>
    `,
  );
}
