import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import type { DraftComment } from '../../../../host/contract/feedback/drafts.js';
import { icon, iconButton } from '../../../foundation/icons.js';
import type { Placed } from '../controllers/passages.js';
import type { Review } from '../review.js';
import type { PanelStrings } from '../strings.js';
import { renderOtherPlans } from './other-plans.js';

/** The card clamps the quote to two lines anyway. */
const SHOWN_QUOTE_LENGTH = 200;

function valueOf(event: Event): string {
  return (event.target as HTMLTextAreaElement).value;
}

function renderPlace(
  { plan: { source } }: Review,
  { comment, span, isPending }: Placed,
  strings: PanelStrings,
): TemplateResult {
  const [first, last] =
    source && span ? [source.lineAt(span.start), source.lineAt(span.end - 1)] : comment.anchor.lines;
  return html`<span class="place muted"
    >${source && !span && !isPending ? strings.notFound : strings.lines(first, last)}</span
  >`;
}

function renderCard(
  review: Review,
  placed: Placed,
  strings: PanelStrings,
  quote: string,
  head: unknown,
  body: unknown,
): TemplateResult {
  const { id, kind } = placed.comment;
  return html`
    <li class="card ${kind} ${id === review.activeId ? 'active' : ''}" data-comment=${id}>
      <div class="card-head">${head}</div>
      <button class="quote" title=${strings.locate} @click=${() => review.locate(placed)}>
        <span>${quote.slice(0, SHOWN_QUOTE_LENGTH)}</span>
      </button>
      ${body}
    </li>
  `;
}

function renderKind({ comment: { kind } }: Placed, strings: PanelStrings): TemplateResult | typeof nothing {
  return kind === 'comment' ? nothing : html`<span class="kind">${strings.kinds[kind]}</span>`;
}

function renderEditor(review: Review, { id, kind, text, typing }: DraftComment, strings: PanelStrings): TemplateResult {
  return html`
    <div class="editor">
      <textarea
        aria-label=${strings.fields[kind]}
        placeholder=${strings.fields[kind]}
        .value=${live(typing ?? text)}
        @input=${(event: Event) => review.draft.type(id, valueOf(event))}
      ></textarea>
      ${review.draft.unchangedReplacement === 'refused' ? html`<p class="notice" role="alert">${strings.unchangedReplacement.refused}</p>` : nothing}
      <div class="card-actions">
        <button class="quiet" @click=${() => review.closeEditor('cancel')}>${strings.cancel}</button>
        <button class="small primary" @click=${() => review.draft.refuseUnchanged() || review.closeEditor('save')}>
          ${strings.save}
        </button>
      </div>
    </div>
  `;
}

function renderOwn(review: Review, placed: Placed<DraftComment>, strings: PanelStrings): TemplateResult {
  const { comment } = placed;
  const isEditing = comment.id === review.draft.editing;
  const text = comment.typing ?? comment.text;
  const head = html`
    ${renderKind(placed, strings)} ${renderPlace(review, placed, strings)}
    ${placed.status === 'changed' ? html`<span class="badge">${strings.statuses.changed}</span>` : nothing}
    ${!isEditing && comment.typing !== undefined ? html`<span class="badge">${strings.unsaved}</span>` : nothing}
    ${
      isEditing
        ? nothing
        : [
            iconButton('edit', strings.edit, () => void review.edit(comment.id)),
            iconButton('trash', strings.remove, () => void review.remove(comment.id)),
          ]
    }
  `;
  const body = isEditing ? renderEditor(review, comment, strings) : text && html`<p class="words">${text}</p>`;
  return renderCard(review, placed, strings, review.quoteOf(placed), head, body);
}

function renderEarlier(review: Review, placed: Placed, strings: PanelStrings): TemplateResult {
  const { comment, status } = placed;
  const isResent = review.draft.isResent(comment);
  const head = html`
    <span class="badge ${status}">${icon(status)}${strings.statuses[status]}</span>
    ${renderKind(placed, strings)} ${renderPlace(review, placed, strings)}
  `;
  const body = html`
    ${comment.text && html`<p class="words">${comment.text}</p>`}
    <div class="card-actions">
      <button
        class=${status === 'unchanged' ? 'small' : 'quiet'}
        aria-disabled=${isResent ? 'true' : nothing}
        @click=${() => review.resend(placed)}
      >
        ${isResent ? strings.sentAgain : strings.sendAgain}
      </button>
    </div>
  `;
  return renderCard(review, placed, strings, comment.anchor.quote, head, body);
}

function renderLastRound(review: Review, strings: PanelStrings): TemplateResult | typeof nothing {
  const { answeredRound, rounds } = review.plan;
  if (!answeredRound?.feedback) return nothing;
  const title = strings.earlier(rounds.indexOf(answeredRound) + 1);
  const { note } = answeredRound.feedback;
  const isResent = review.draft.note.includes(note);
  const resendNote = (): void => {
    if (!isResent) review.draft.appendNote(note);
  };
  return html`
    <div class="rail-title">${title}</div>
    <ul class="earlier" aria-label=${title}>
      ${review.earlier.map((placed) => renderEarlier(review, placed, strings))}
      ${
        note.trim() &&
        html`<li class="card">
          <div class="card-head"><span class="place muted">${strings.overallNote}</span></div>
          <p class="words">${note}</p>
          <div class="card-actions">
            <button class="quiet" aria-disabled=${isResent ? 'true' : nothing} @click=${resendNote}>
              ${isResent ? strings.sentAgain : strings.sendAgain}
            </button>
          </div>
        </li>`
      }
    </ul>
  `;
}

/** This round's comments, the last round's, and the overall note. */
export function renderRail(review: Review, strings: PanelStrings): TemplateResult {
  const { comments, draft, copier } = review;
  return html`
    <div class="rail" role="group" aria-label=${strings.feedback} ?inert=${review.decision.isLocked}>
      <div class="cards">
        ${
          comments.length > 0
            ? html`<ul class="own">
                ${repeat(
                  comments,
                  ({ comment }) => comment.id,
                  (placed) => renderOwn(review, placed, strings),
                )}
              </ul>`
            : review.plan.source && html`<p class="hint muted">${strings.hint}</p>`
        }
        ${renderLastRound(review, strings)} ${renderOtherPlans(review, strings)}
        <slot name="context"></slot>
      </div>
      <div class="overall">
        <div role="status">
          ${draft.unchangedReplacement === 'dropped' ? html`<div class="removed-notice muted">${strings.unchangedReplacement.dropped}</div>` : nothing}
          ${
            draft.canUndo
              ? html`<div class="removed-notice muted">
                  ${strings.removed}<button class="undo small" @click=${() => review.undo()}>${strings.undo}</button>
                </div>`
              : nothing
          }
        </div>
        <textarea
          rows="2"
          aria-label=${strings.overallNote}
          placeholder=${strings.overallNote}
          .value=${live(draft.note)}
          @input=${(event: Event) => draft.typeNote(valueOf(event))}
        ></textarea>
        ${
          draft.hasFeedback
            ? html`<button class="copy quiet" @click=${() => review.copyFeedback()}>
                ${icon('copy')}${strings[copier.state]}
              </button>`
            : nothing
        }
      </div>
    </div>
  `;
}
