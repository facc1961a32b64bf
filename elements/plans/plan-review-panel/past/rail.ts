import { html, nothing, type TemplateResult } from 'lit';
import type { FeedbackComment } from '../../../../host/contract/feedback/comments.js';
import { hasFeedback, type Round } from '../../../../host/contract/feedback/rounds.js';
import { pending, type Placed } from '../../../feedback/placed.js';
import { renderAnswer } from '../../../feedback/views/answers.js';
import { renderCard, renderNoteCard, renderPlace, renderStatus } from '../../../feedback/views/cards.js';
import { renderThreadBefore } from '../../../feedback/views/threads.js';
import { renderState, stateOfRound } from '../../record-state.js';
import type { PastView } from './view.js';

/** Rounds further back show only their outcome, until they are opened. */
const ROUNDS_WITH_CARDS = 8;

interface CardPlace {
  /** Opens the comment's round, where that is not in view. */
  locate?: () => void;
  /** Whether it was followed into the version on screen, which is a later one. */
  hasOutcome?: boolean;
}

function renderPastCard(
  { model, strings }: PastView,
  placed: Placed,
  { locate, hasOutcome }: CardPlace,
): TemplateResult {
  const { session, subject } = model;
  const { comment } = placed;
  const place = strings.lines(...(session.linesOf(placed) ?? comment.anchor.lines));
  const head = [hasOutcome ? renderStatus(placed, strings) : nothing, renderPlace(placed, place, strings)];
  const body = html`
    ${renderThreadBefore(comment, subject.talk, strings)} ${comment.text && html`<p class="words">${comment.text}</p>`}
    ${renderAnswer(subject.answerTo(comment.id), strings)}
  `;
  return renderCard(session, placed, { head, quote: comment.anchor.quote, body, locate }, strings);
}

function renderComments(view: PastView, round: Round, number: number): TemplateResult[] {
  const { session, subject } = view.model;
  const isOnScreen = number === view.plan.rounds.length;
  const isFollowed = number === subject.lastSent?.number && session.earlier.length > 0;
  if (isOnScreen || isFollowed) {
    return (isOnScreen ? session.comments : session.earlier).map((placed) =>
      renderPastCard(view, placed, { hasOutcome: !isOnScreen }),
    );
  }
  const open = (): void => void (view.past.panel.round = number);
  const card = (comment: FeedbackComment): TemplateResult => renderPastCard(view, pending(comment), { locate: open });
  return round.feedback?.comments.map(card) ?? [];
}

function renderExchange(view: PastView, round: Round, number: number): TemplateResult {
  const { strings } = view;
  const { talk } = view.model.subject;
  const note = round.feedback?.note.trim() && round.feedback.note;
  return html`
    ${renderAnswer(talk.openingOf(round), strings, strings.message)}
    <ul class=${number === view.plan.rounds.length ? 'own' : 'earlier'}>
      ${renderComments(view, round, number)} ${note ? renderNoteCard(note, strings) : nothing}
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
