import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { isPrivate } from '../../../../host/contract/checkpoints/states.js';
import type { CommentKind, FeedbackComment } from '../../../../host/contract/feedback/comments.js';
import type { DraftComment } from '../../../../host/contract/feedback/drafts.js';
import type { Placed } from '../../../feedback/placed.js';
import { renderAnswer } from '../../../feedback/views/answers.js';
import { renderOwnCard, renderSentCard } from '../../../feedback/views/cards.js';
import { spelledOutCode } from '../../../markdown/code/visible-text.js';
import { isUnquoted, rangeOf, textOfLines } from '../comments/line-anchor.js';
import { kindsFor } from '../controllers/diff-surface.js';
import type { PanelModel } from '../panel-model.js';
import { hashOf, type Card, type Section } from '../sections.js';
import type { PanelStrings } from '../strings.js';

/** The card clamps code and answers to a few lines anyway. */
const SHOWN_LENGTH = 600;
/** A longer answer is folded where it would stand under each of several comments. */
const SHORT_ANSWER_LENGTH = 240;

export function slotOf({ placed }: Card): string {
  return `comment-${placed.comment.id}`;
}

function placeOf({ placed, pick, isNearby }: Card, strings: PanelStrings): string {
  const { anchor } = placed.comment;
  if (anchor.whole) return '';
  if (pick && !isNearby) return (pick.side === 'before' ? strings.oldLines : strings.lines)(pick.first, pick.last);
  return strings.otherVersion(strings.lines(...anchor.lines));
}

function quoteOf({ comment: { anchor } }: Placed, strings: PanelStrings): string {
  if (isUnquoted(anchor)) return strings.unquoted;
  if (anchor.quote.trim() === '') return strings.blank;
  return spelledOutCode(anchor.quote.slice(0, SHOWN_LENGTH));
}

function renderKinds({ session, surface }: PanelModel, comment: DraftComment, strings: PanelStrings): TemplateResult {
  const choose = (kind: CommentKind) => () => session.changeKind(comment, kind, surface.editableTextOf(comment.anchor));
  const button = (kind: CommentKind): TemplateResult => html`
    <button class="quiet" aria-pressed=${kind === comment.kind} @click=${choose(kind)}>
      ${kind === 'comment' ? strings.kinds.comment : strings.actions[kind]}
    </button>
  `;
  return html`<div class="views kinds" role="group" aria-label=${strings.kindOfFeedback}>
    ${kindsFor(comment.anchor).map(button)}
  </div>`;
}

/** What the lines have become, where the diff on screen is an earlier one. */
function renderNow(model: PanelModel, { file }: Section, placed: Placed, strings: PanelStrings): unknown {
  const { anchor } = placed.comment;
  const state = model.subject.version?.find(anchor)?.state;
  const hash = state && !isPrivate(state) ? hashOf(state) : undefined;
  const lines = model.session.linesOf(placed);
  const isNews = (placed.status === 'changed' || placed.status === 'applied') && hash !== hashOf(file.after);
  const text = isNews && hash !== undefined ? model.subject.textOf(hash) : undefined;
  if (!text || !lines) return nothing;
  const code = textOfLines(text, rangeOf({ lines })).slice(0, SHOWN_LENGTH);
  return html`
    <div class="now">
      <span class="muted">${strings.now}</span>
      <code>${spelledOutCode(code)}</code>
    </div>
  `;
}

/** The whole answer to a comment's round, if that does not say which of its parts is about the comment. */
function wholeAnswerTo(
  { subject }: PanelModel,
  comment: FeedbackComment,
): { text: string; isFolded: boolean } | undefined {
  const round = subject.roundOf(comment);
  const text = round && subject.progressOf(round)?.answer;
  if (!text || subject.answerTo(comment.id)) return undefined;
  return { text, isFolded: text.length > SHORT_ANSWER_LENGTH && round.feedback?.comments.length !== 1 };
}

/** Whether a comment's card shows all of an answer. */
export function showsAnswer(model: PanelModel, comment: FeedbackComment, answer: string): boolean {
  return wholeAnswerTo(model, comment)?.isFolded === false || model.subject.answerTo(comment.id) === answer.trim();
}

/** A long answer shows its beginning until it is opened. */
export function renderClampedAnswer(answer: string, strings: PanelStrings): unknown {
  if (answer.length <= SHORT_ANSWER_LENGTH) return renderAnswer(answer, strings);
  return html`<details class="long-answer">
    <summary>${strings.answer}<span class="beginning">${answer.slice(0, SHOWN_LENGTH)}</span></summary>
    ${renderAnswer(answer, strings)}
  </details>`;
}

export function renderWholeAnswer(model: PanelModel, { comment }: Placed, strings: PanelStrings): unknown {
  const answer = wholeAnswerTo(model, comment);
  return answer?.isFolded ? renderClampedAnswer(answer.text, strings) : renderAnswer(answer?.text, strings);
}

export function renderResolve({ outcomes }: PanelModel, id: string, strings: PanelStrings): TemplateResult {
  const isResolved = outcomes.resolved.has(id);
  return html`<button class="quiet" @click=${() => outcomes.setResolved(id, !isResolved)}>
    ${isResolved ? strings.reopen : strings.resolve}
  </button>`;
}

function renderCard(model: PanelModel, section: Section, card: Card, strings: PanelStrings): TemplateResult {
  const { session } = model;
  const { placed } = card;
  const words = { place: placeOf(card, strings), quote: quoteOf(placed, strings) };
  if (!card.isSent) {
    const own = placed as Placed<DraftComment>;
    return renderOwnCard(session, own, strings, { ...words, detail: renderKinds(model, own.comment, strings) });
  }
  return renderSentCard(session, placed, strings, {
    ...words,
    detail: [renderNow(model, section, placed, strings), renderWholeAnswer(model, placed, strings)],
    actions: placed.status === 'waiting' ? nothing : renderResolve(model, placed.comment.id, strings),
  });
}

/** Each card has a list of its own, which a diff puts under its lines. */
export function renderCards(
  model: PanelModel,
  section: Section,
  cards: readonly Card[],
  strings: PanelStrings,
): unknown {
  return repeat(
    cards,
    ({ placed, isSent }) => `${isSent} ${placed.comment.id}`,
    (card) => html`
      <ul
        class="thread ${card.isSent ? 'earlier' : 'own'}"
        slot=${slotOf(card)}
        ?inert=${model.session.sender.isLocked}
      >
        ${renderCard(model, section, card, strings)}
      </ul>
    `,
  );
}
