import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { DraftComment } from '../../../host/contract/feedback/drafts.js';
import { icon, iconButton } from '../../foundation/icons.js';
import type { Outcome, Placed } from '../placed.js';
import type { FeedbackSession } from '../session.js';
import type { FeedbackStrings } from '../strings.js';
import { renderAnswer } from './answers.js';
import { renderThreadBefore } from './threads.js';

/** The card clamps the quote to two lines anyway. */
const SHOWN_QUOTE_LENGTH = 200;

const NEEDS_NO_RESENDING: readonly Outcome[] = ['applied', 'answered', 'waiting'];

interface CardParts {
  head: unknown;
  quote: string;
  body: unknown;
  /** What pressing the quote does, if not to show the passage. */
  locate?: (() => void) | undefined;
}

/** What an element words or adds by itself. */
export interface CardExtras {
  place?: string;
  quote?: string;
  /** Above the editor's field, or below a sent comment's words. */
  detail?: unknown;
  /** Beside "Send again". */
  actions?: unknown;
  /** It was sent before the last round, and stays only as a thread. */
  isOlder?: boolean;
}

export function valueOf(event: Event): string {
  return (event.target as HTMLTextAreaElement).value;
}

function placeOf(session: FeedbackSession, placed: Placed, strings: FeedbackStrings): string {
  if (placed.comment.anchor.whole) return '';
  const lines = session.linesOf(placed);
  if (lines) return strings.lines(...lines);
  return placed.status === 'applied' ? '' : strings.notFound;
}

export function renderStatus({ status }: Placed, strings: FeedbackStrings): TemplateResult {
  return html`<span class="badge ${status}">${icon(status)}${strings.statuses[status]}</span>`;
}

export function renderPlace({ comment: { kind } }: Placed, place: string, strings: FeedbackStrings): TemplateResult {
  return html`
    ${kind === 'comment' ? nothing : html`<span class="kind">${strings.kinds[kind]}</span>`}
    <span class="place muted">${place}</span>
  `;
}

export function renderCard(
  session: FeedbackSession,
  placed: Placed,
  { head, quote, body, locate }: CardParts,
  strings: FeedbackStrings,
): TemplateResult {
  const { id, kind, anchor } = placed.comment;
  const shown = anchor.whole ? strings.whole[anchor.document ? 'document' : 'subject'] : quote;
  const isActive =
    session.activeId !== undefined && [id, session.replyTo(placed)?.comment.id].includes(session.activeId);
  return html`
    <li class="card ${kind} ${isActive ? 'active' : ''}" data-comment=${id}>
      <div class="card-head">${head}</div>
      <button class="quote" title=${strings.locate} @click=${locate ?? (() => session.locate(placed))}>
        <span>${shown.slice(0, SHOWN_QUOTE_LENGTH)}</span>
      </button>
      ${body}
    </li>
  `;
}

function renderEditor(
  session: FeedbackSession,
  comment: DraftComment,
  strings: FeedbackStrings,
  detail: unknown,
): TemplateResult {
  const { draft } = session;
  const { id, kind, text, typing } = comment;
  const save = (): void => {
    if (!draft.refuseUnchanged()) void session.closeEditor('save');
  };
  const label = comment.replyTo ? strings.reply : strings.fields[kind];
  const refusal = html`<p class="notice" role="alert">${strings.unchangedReplacement.refused}</p>`;
  return html`
    <div class="editor">
      ${detail}
      <textarea
        aria-label=${label}
        placeholder=${label}
        .value=${live(typing ?? text)}
        @input=${(event: Event) => session.type(id, valueOf(event))}
      ></textarea>
      ${draft.unchangedReplacement === 'refused' ? refusal : nothing}
      <div class="card-actions">
        <button class="quiet" @click=${() => session.closeEditor('cancel')}>${strings.cancel}</button>
        <button class="small primary" @click=${save}>${strings.save}</button>
      </div>
    </div>
  `;
}

/** What a comment of the draft shows wherever it stands: its buttons, and its words or its editor. */
function ownPartsOf(
  session: FeedbackSession,
  comment: DraftComment,
  strings: FeedbackStrings,
  detail?: unknown,
): { tools: TemplateResult; words: unknown } {
  const isEditing = comment.id === session.draft.editing;
  const text = comment.typing ?? comment.text;
  const buttons = [
    iconButton('edit', strings.edit, () => void session.edit(comment.id)),
    iconButton('trash', strings.remove, () => void session.remove(comment.id)),
  ];
  const tools = html`
    ${!isEditing && comment.typing !== undefined ? html`<span class="badge">${strings.unsaved}</span>` : nothing}
    ${isEditing ? nothing : buttons}
  `;
  const words = isEditing
    ? renderEditor(session, comment, strings, detail)
    : text && html`<p class="words">${text}</p>`;
  return { tools, words };
}

/** A comment of the draft. */
export function renderOwnCard(
  session: FeedbackSession,
  placed: Placed<DraftComment>,
  strings: FeedbackStrings,
  extras: CardExtras = {},
): TemplateResult {
  const { tools, words } = ownPartsOf(session, placed.comment, strings, extras.detail);
  const head = html`
    ${renderPlace(placed, extras.place ?? placeOf(session, placed, strings), strings)}
    ${placed.status === 'changed' ? html`<span class="badge">${strings.statuses.changed}</span>` : nothing} ${tools}
  `;
  const body = [renderThreadBefore(placed.comment, session.subject.talk, strings), words];
  return renderCard(session, placed, { head, quote: extras.quote ?? session.quoteOf(placed), body }, strings);
}

/** The draft's reply, at the end of its thread. */
function renderOwnReply(
  session: FeedbackSession,
  { comment }: Placed<DraftComment>,
  strings: FeedbackStrings,
): TemplateResult {
  const { tools, words } = ownPartsOf(session, comment, strings);
  return html`
    <div class="reply" data-comment=${comment.id}>
      <div class="card-head"><span class="place muted">${strings.ownReply}</span>${tools}</div>
      ${words}
    </div>
  `;
}

function renderSendAgain(
  isResent: boolean,
  style: string,
  resend: () => void,
  strings: FeedbackStrings,
): TemplateResult {
  return html`
    <button class=${style} aria-disabled=${isResent ? 'true' : nothing} @click=${resend}>
      ${isResent ? strings.sentAgain : strings.sendAgain}
    </button>
  `;
}

/** A comment that was sent, with what became of its passage and what the agent said to it. */
export function renderSentCard(
  session: FeedbackSession,
  placed: Placed,
  strings: FeedbackStrings,
  extras: CardExtras = {},
): TemplateResult {
  const { comment, status } = placed;
  const head = html`
    ${session.hasOutcomes && (!extras.isOlder || status === 'answered') ? renderStatus(placed, strings) : nothing}
    ${renderPlace(placed, extras.place ?? placeOf(session, placed, strings), strings)}
  `;
  const { subject } = session;
  const answer = subject.answerTo?.(comment.id);
  const ownReply = session.replyTo(placed);
  const style = status === 'unchanged' && session.hasOutcomes && !(subject.talk && answer) ? 'small' : 'quiet';
  const again = renderSendAgain(session.draft.isResent(comment), style, () => void session.resend(placed), strings);
  const reply = html`<button class="quiet" @click=${() => session.reply(placed)}>${strings.reply}</button>`;
  const mayReply =
    subject.talk !== undefined && (answer !== undefined || status === 'asked' || extras.isOlder === true);
  const actions = html`<div class="card-actions">
    ${extras.actions}${extras.isOlder || NEEDS_NO_RESENDING.includes(status) ? nothing : again}${mayReply ? reply : nothing}
  </div>`;
  const body = html`
    ${renderThreadBefore(comment, subject.talk, strings)} ${comment.text && html`<p class="words">${comment.text}</p>`}
    ${extras.detail} ${renderAnswer(answer, strings)} ${ownReply ? renderOwnReply(session, ownReply, strings) : actions}
  `;
  return renderCard(session, placed, { head, quote: extras.quote ?? comment.anchor.quote, body }, strings);
}

export function renderNoteCard(note: string, strings: FeedbackStrings, actions: unknown = nothing): TemplateResult {
  return html`
    <li class="card">
      <div class="card-head"><span class="place muted">${strings.overallNote}</span></div>
      <p class="words">${note}</p>
      ${actions}
    </li>
  `;
}

export function renderSentNote(
  { draft }: FeedbackSession,
  note: string,
  strings: FeedbackStrings,
  actions: unknown = nothing,
): TemplateResult {
  const isResent = (): boolean => draft.holdsNote(note);
  const resend = (): void => {
    if (!isResent()) draft.appendNote(note);
  };
  const again = renderSendAgain(isResent(), 'quiet', resend, strings);
  return renderNoteCard(note, strings, html`<div class="card-actions">${actions}${again}</div>`);
}
