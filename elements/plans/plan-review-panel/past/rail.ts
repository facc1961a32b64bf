import { html, nothing, type TemplateResult } from 'lit';
import type { FeedbackComment } from '../../../../host/contract/feedback/comments.js';
import { hasFeedback, type Round } from '../../../../host/contract/feedback/rounds.js';
import { pending, type Placed } from '../../../feedback/placed.js';
import { renderAnswer } from '../../../feedback/views/answers.js';
import { renderThreadBefore } from '../../../feedback/views/threads.js';
import { icon } from '../../../foundation/icons.js';
import { renderState, stateOfRound } from '../../record-state.js';
import type { PastView } from './view.js';

/** Rounds further back show only their outcome, until they are opened. */
const ROUNDS_WITH_CARDS = 8;
/** The card clamps the quote to two lines anyway. */
const SHOWN_QUOTE_LENGTH = 200;

interface CardPlace {
  /** Shows the comment's passage. */
  locate: () => void;
  /** Whether it was followed into the version on screen, which is a later one. */
  hasOutcome?: boolean;
}

function renderCard({ model, strings }: PastView, placed: Placed, { locate, hasOutcome }: CardPlace): TemplateResult {
  const { comment, status } = placed;
  const { id, kind, text, anchor } = comment;
  const { talk } = model.subject;
  return html`
    <li class="card ${kind} ${id === model.session.activeId ? 'active' : ''}" data-comment=${id}>
      <div class="card-head">
        ${hasOutcome ? html`<span class="badge ${status}">${icon(status)}${strings.statuses[status]}</span>` : nothing}
        ${kind === 'comment' ? nothing : html`<span class="kind">${strings.kinds[kind]}</span>`}
        <span class="place muted">${strings.lines(...(model.session.linesOf(placed) ?? anchor.lines))}</span>
      </div>
      <button class="quote" title=${strings.locate} @click=${locate}>
        <span>${anchor.quote.slice(0, SHOWN_QUOTE_LENGTH)}</span>
      </button>
      ${renderThreadBefore(comment, talk, strings)} ${text && html`<p class="words">${text}</p>`}
      ${renderAnswer(talk.answerTo(id), strings)}
    </li>
  `;
}

function renderComments(view: PastView, round: Round, number: number): TemplateResult[] {
  const { session, subject } = view.model;
  const isOnScreen = number === view.plan.rounds.length;
  const isFollowed = number === subject.lastSent?.number && session.earlier.length > 0;
  if (isOnScreen || isFollowed) {
    return (isOnScreen ? session.comments : session.earlier).map((placed) =>
      renderCard(view, placed, { locate: () => void session.locate(placed), hasOutcome: !isOnScreen }),
    );
  }
  const open = (): void => void (view.past.panel.round = number);
  const card = (comment: FeedbackComment): TemplateResult => renderCard(view, pending(comment), { locate: open });
  return round.feedback?.comments.map(card) ?? [];
}

function renderExchange(view: PastView, round: Round, number: number): TemplateResult {
  const { strings } = view;
  const { talk } = view.model.subject;
  const note = round.feedback?.note.trim() && round.feedback.note;
  const noteCard = html`
    <li class="card">
      <div class="card-head"><span class="place muted">${strings.overallNote}</span></div>
      <p class="words">${note}</p>
    </li>
  `;
  return html`
    ${renderAnswer(talk.openingOf(round), strings, strings.message)}
    <ul class=${number === view.plan.rounds.length ? 'own' : 'earlier'}>
      ${renderComments(view, round, number)} ${note ? noteCard : nothing}
    </ul>
    ${renderAnswer(hasFeedback(round) ? talk.restOf(round) : undefined, strings, strings.message)}
  `;
}

function renderRound(view: PastView, round: Round, number: number): TemplateResult {
  const { past, plan, model, strings, words } = view;
  const distance = plan.rounds.length - number;
  const open = (): void => {
    past.panel.round = number;
    void model.feedback.focus('surface');
  };
  const name = strings.round(number);
  return html`
    <div class="round" role="group" aria-label=${name}>
      <div class="rail-title">
        ${distance > 0 ? html`<button class="quiet" @click=${open}>${name}</button>` : html`<span>${name}</span>`}
        ${renderState(stateOfRound(round, plan.record, past.panel.waiting), words)}
      </div>
      ${distance < ROUNDS_WITH_CARDS ? renderExchange(view, round, number) : nothing}
    </div>
  `;
}

/** What was said in the round on screen, and then in each round before it. */
export function renderPastRail(view: PastView): TemplateResult {
  const rounds = view.plan.rounds.map((round, index) => renderRound(view, round, index + 1));
  return html`
    <div class="rail past" role="group" aria-label=${view.strings.feedback}>
      <div class="cards" tabindex="0">${rounds.reverse()}</div>
    </div>
  `;
}
