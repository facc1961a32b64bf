import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import { icon } from '../../foundation/icons.js';
import type { FeedbackController } from '../feedback-controller.js';
import type { FeedbackSession } from '../session.js';
import type { FeedbackStrings } from '../strings.js';
import { renderAnswer, renderProgress } from './answers.js';
import { renderOwnCard, renderSentCard, renderSentNote, valueOf } from './cards.js';

/** A longer message stands below the comments, which it would push out of sight. */
const SHORT_MESSAGE_LENGTH = 600;

function renderDraft(session: FeedbackSession, strings: FeedbackStrings): TemplateResult | typeof nothing {
  const inThreads = new Set([...session.earlier, ...session.older].map((sent) => session.replyTo(sent)));
  const comments = session.comments.filter((placed) => !inThreads.has(placed));
  if (comments.length === 0) return session.subject.version ? html`<p class="hint muted">${strings.hint}</p>` : nothing;
  const cards = repeat(
    comments,
    ({ comment }) => comment.id,
    (placed) => renderOwnCard(session, placed, strings),
  );
  return html`<ul class="own">
    ${cards}
  </ul>`;
}

function renderLastSent(session: FeedbackSession, strings: FeedbackStrings): TemplateResult | typeof nothing {
  const { subject } = session;
  const { lastSent } = subject;
  if (!lastSent) return nothing;
  const title = strings.earlier(lastSent.number);
  const { note } = lastSent.feedback;
  const round = subject.rounds[lastSent.number - 1];
  const progress = round && subject.progressOf?.(round);
  const answer = progress?.answer?.trim();
  const isOnCard = answer && session.earlier.some(({ comment }) => subject.answerTo?.(comment.id) === answer);
  return html`
    <div class="rail-title">${title}</div>
    <ul class="earlier" aria-label=${title}>
      ${repeat(
        session.earlier,
        ({ comment }) => comment.id,
        (placed) => renderSentCard(session, placed, strings),
      )}
      ${note.trim() && renderSentNote(session, note, strings)}
    </ul>
    ${isOnCard ? nothing : renderProgress(progress, strings)}
  `;
}

function renderOlderThreads(session: FeedbackSession, strings: FeedbackStrings): TemplateResult | typeof nothing {
  if (session.older.length === 0) return nothing;
  const cards = repeat(
    session.older,
    ({ comment }) => comment.id,
    (placed) => renderSentCard(session, placed, strings, { isOlder: true }),
  );
  return html`
    <div class="rail-title">${strings.olderThreads}</div>
    <ul class="older" aria-label=${strings.olderThreads}>
      ${cards}
    </ul>
  `;
}

/** The overall note, with Undo and Copy. */
export function renderOverall(feedback: FeedbackController, strings: FeedbackStrings): TemplateResult {
  const { session, copier } = feedback;
  const { draft } = session;
  const dropped = html`<div class="removed-notice muted">${strings.unchangedReplacement.dropped}</div>`;
  const undo = html`<div class="removed-notice muted">
    ${strings.removed}<button class="undo small" @click=${() => session.undo()}>${strings.undo}</button>
  </div>`;
  const copy = html`<button class="copy quiet" @click=${() => feedback.copyFeedback()}>
    ${icon('copy')}${strings[copier.state]}
  </button>`;
  return html`
    <div class="overall">
      <div role="status">
        ${draft.unchangedReplacement === 'dropped' ? dropped : nothing} ${draft.canUndo ? undo : nothing}
      </div>
      <textarea
        rows="2"
        aria-label=${strings.overallNote}
        placeholder=${strings.overallNote}
        .value=${live(draft.note)}
        @input=${(event: Event) => session.typeNote(valueOf(event))}
      ></textarea>
      ${draft.hasFeedback ? copy : nothing}
    </div>
  `;
}

/** The draft's comments, those last sent, whatever the element adds `below` them, and the overall note. */
export function renderRail(
  feedback: FeedbackController,
  strings: FeedbackStrings,
  below: unknown = nothing,
): TemplateResult {
  const { session } = feedback;
  const words = session.subject.talk?.message ?? '';
  const message = renderAnswer(words, strings, strings.message);
  const isShort = words.length <= SHORT_MESSAGE_LENGTH;
  return html`
    <div class="rail" role="group" aria-label=${strings.feedback} ?inert=${session.sender.isLocked}>
      <div class="cards">
        ${renderDraft(session, strings)} ${isShort ? message : nothing} ${renderLastSent(session, strings)}
        ${isShort ? nothing : message} ${renderOlderThreads(session, strings)} ${below}
      </div>
      ${renderOverall(feedback, strings)}
    </div>
  `;
}
