import { css, html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { ObserverFailure, ObserverSession, PlacedNote } from '../../../host/contract/observer/index.js';
import type { Failure } from '../../foundation/failure.js';
import type { Language } from '../../foundation/language.js';
import { renderAccount, timeOf } from '../account-view.js';
import { renderDetails } from '../details.js';
import type { PauseController } from '../pause-controller.js';
import { pauseStyles, renderPause } from '../pause-view.js';
import { accountStrings, type AccountStrings } from '../account-strings.js';
import { modelFailure, renderError, type View } from '../views.js';

/** What the open panel shows, and what its controls do. */
export interface PanelView {
  sessionId: string;
  language: Language;
  session: ObserverSession | undefined;
  /** Undefined until the host has given them. */
  notes: PlacedNote[] | undefined;
  /** The ids of the notes that are unfolded. Only their evidence is looked up. */
  unfolded: readonly string[];
  canCheck: boolean;
  /** Why "Check now" started no check. */
  refusal: Failure | undefined;
  readFailure: Failure | undefined;
  pause: PauseController;
  onCheck: () => void;
  onReadAgain: () => void;
  onFold: (noteId: string, isOpen: boolean) => void;
}

export const panelStyles = css`
  ${pauseStyles}
  .notes {
    min-height: 48px;
    max-height: 400px;
    margin: 2px -16px 4px;
    padding: 4px 16px;
    overflow: auto;
    border-block: 1px solid var(--_border);
    font-size: 13px;
  }
  .notes > * {
    padding: 8px 0;
  }
  .notes > p {
    padding: 16px 0;
    text-align: center;
  }
  .notes .fine {
    display: block;
  }
  details > :last-child {
    margin-top: 8px;
  }
  .reply blockquote {
    padding-left: 10px;
    border-left: 2px solid var(--_border);
    font-size: 13px;
    white-space: pre-wrap;
  }
  .notes details[open] > summary {
    font-weight: 500;
  }
  [role='status']:empty {
    margin-top: -6px;
  }
  figure:not(:first-child) {
    margin-top: 8px;
  }
`;

function renderCheckFailure(failure: ObserverFailure | undefined, strings: AccountStrings): View {
  if (!failure) return nothing;
  const hasReply = failure.kind === 'unreadable-reply' && failure.detail !== '';
  const reply = html`
    <details class="reply">
      <summary class="fine">${strings.reply}</summary>
      <blockquote>${failure.detail}</blockquote>
    </details>
  `;
  return html`${renderError(strings.checkFailed, modelFailure(failure))}${hasReply ? reply : nothing}`;
}

function renderNote(note: PlacedNote, view: PanelView, strings: AccountStrings): TemplateResult {
  const words = html`
    <span class="fine">${strings.tags[note.tag]} · ${timeOf(note.shownAt, view.language)}</span>
    <span lang=${note.language ?? nothing}>${note.line}</span>
  `;
  if (!(note.explanation ?? note.evidence)) return html`<div>${words}</div>`;
  return html`
    <details @toggle=${({ newState }: ToggleEvent) => view.onFold(note.id, newState === 'open')}>
      <summary>${words}</summary>
      <div>${view.unfolded.includes(note.id) ? renderDetails(view.sessionId, note, strings) : nothing}</div>
    </details>
  `;
}

function renderNotes(view: PanelView, strings: AccountStrings): View {
  const { notes } = view;
  if (!notes && view.readFailure) return nothing;
  const noNotes = html`<p class="muted">${notes ? strings.noNotes : strings.loading}</p>`;
  const idOf = ({ id }: PlacedNote): string => id;
  return html`
    <div class="notes" tabindex=${notes?.length ? 0 : nothing} role="group" aria-label=${strings.history}>
      ${notes?.length ? repeat(notes, idOf, (note) => renderNote(note, view, strings)) : noNotes}
    </div>
  `;
}

export function renderPanel(view: PanelView): TemplateResult {
  const { session, language, refusal } = view;
  const strings = accountStrings[language];
  // It stands under the button, and so is left out of the account.
  const checkFailure = session?.outcome === 'failed' ? session.failure : undefined;
  const account = session && { ...session, failure: checkFailure ? undefined : session.failure };
  const progress = session?.isChecking ? strings.checking : session?.outcome && strings.outcomes[session.outcome];
  const retry = html`<button class="small" @click=${view.onReadAgain}>${strings.tryAgain}</button>`;
  return html`
    <div class="bar">
      <h2>${strings.title}</h2>
      <button class="small check" aria-disabled=${!view.canCheck} @click=${view.onCheck}>${strings.checkNow}</button>
    </div>
    <p class="fine" role="status">${progress || nothing}</p>
    ${refusal ? renderError(strings.failed, refusal) : renderCheckFailure(checkFailure, strings)}
    ${renderError(strings.loadFailed, view.readFailure, retry)} ${renderNotes(view, strings)}
    ${session?.pause ? renderPause(session.pause, view.pause, strings) : nothing}
    ${account ? renderAccount(account, language) : nothing}
  `;
}
