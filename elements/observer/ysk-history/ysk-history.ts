import { css, html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { messageOf } from '../../../host/contract/errors.js';
import type { Note, ObserverSession } from '../../../host/contract/observer/index.js';
import { KitElement } from '../../foundation/kit-element.js';
import { popoverBeside } from '../../foundation/placement.js';
import { popoverStyles } from '../../foundation/popover.js';
import { NoteCheckEvent } from '../events.js';
import { PauseController, pauseStyles } from '../pause-controller.js';
import { pauseText } from '../pause.js';
import { QueryController } from '../query-controller.js';
import { observerStrings, type ObserverStrings } from '../strings.js';
import {
  bulb,
  failureText,
  renderAccount,
  renderDetails,
  renderError,
  sharedStyles,
  timeOf,
  type View,
} from '../views.js';

/**
 * An icon button that opens a session's earlier notes, "Check now" and what the observer has cost.
 *
 * @tag ysk-history
 * @fires {NoteCheckEvent} note-check - The person asked for a check.
 * @fires {ObserverResumeEvent} observer-resume - The person ended a pause that damage had caused.
 */
export class YskHistory extends KitElement {
  static override styles: CSSResultGroup = [
    KitElement.styles,
    popoverStyles,
    sharedStyles,
    pauseStyles,
    css`
      :host {
        display: inline-flex;
      }
      [popover] {
        width: 400px;
        padding: 12px 16px;
      }
      :popover-open {
        display: flex;
        flex-direction: column;
        gap: 6px;
      }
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
      details[open] > summary {
        font-weight: 500;
      }
      [role='status']:empty {
        margin-top: -6px;
      }
      .troubled {
        position: relative;
      }
      .troubled::after {
        content: '';
        position: absolute;
        top: 3px;
        right: 3px;
        width: 6px;
        height: 6px;
        border-radius: 50%;
        background: var(--_warning);
      }
    `,
  ];

  /** With a provided host, the session whose notes are shown. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** The notes to list without a host, newest first. */
  @property({ attribute: false }) notes: Note[] = [];

  /** The usage and the state of checking to show without a host. */
  @property({ attribute: false }) session: ObserverSession | undefined;

  @state() private isOpen = false;
  @state() private error: string | undefined;

  readonly #live = new QueryController(this, 'observer', () =>
    this.sessionId ? { sessionId: this.sessionId, language: this.language } : undefined,
  );
  readonly #notes = new QueryController(this, 'observer/notes', () =>
    this.sessionId && this.isOpen ? { sessionId: this.sessionId } : undefined,
  );

  readonly #pause = new PauseController(this, this.#live, () => this.renderRoot.querySelector('.bar button'));

  readonly #onToggle = ({ newState }: ToggleEvent): void => {
    // In a shadow root, the browser does not hand focus back to the button.
    if (this.shadowRoot?.activeElement) this.renderRoot.querySelector('button')?.focus();
    this.isOpen = newState === 'open';
    this.error = undefined;
    // A new day or a model that came back announces nothing.
    if (this.isOpen) void this.#live.refresh();
  };

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // Removal closes a popover without an event.
    this.isOpen = false;
  }

  protected override render(): TemplateResult {
    const strings = this.translateWith(observerStrings);
    const session = this.#live.client ? this.#live.reading.value : this.session;
    const isBlocked = Boolean(session?.isChecking || session?.pause);
    const loadError = this.#live.reading.error ?? this.#notes.reading.error;
    const failure = session?.outcome === 'failed' ? session.failure : undefined;
    const progress = session?.isChecking ? strings.checking : session?.outcome && strings.outcomes[session.outcome];
    return html`
      <button
        class="icon ${(session?.pause ?? loadError) ? 'troubled' : ''}"
        popovertarget="panel"
        aria-label=${strings.title}
        aria-expanded=${this.isOpen}
        title=${session?.pause ? pauseText(session.pause, strings) : strings.title}
      >
        ${bulb}
      </button>
      <div
        id="panel"
        popover
        role="dialog"
        aria-label=${strings.history}
        ${popoverBeside(() => this)}
        @beforetoggle=${this.#onToggle}
      >
        ${
          this.isOpen
            ? html` <div class="bar">
                  <h2>${strings.title}</h2>
                  <button class="small" aria-disabled=${isBlocked} @click=${() => isBlocked || this.#check()}>
                    ${strings.checkNow}
                  </button>
                </div>
                <p class="fine" role="status">${progress || nothing}</p>
                ${renderError(strings.failed, this.error ?? (failure && failureText(failure, strings)))}
                ${renderError(strings.loadFailed, loadError, html`<button class="small" @click=${() => this.#live.refresh()}>${strings.tryAgain}</button>`)}
                ${this.#renderNotes(strings, loadError !== undefined)} ${this.#pause.render(session?.pause, strings)}
                ${session ? renderAccount({ ...session, failure: failure ? undefined : session.failure }, this.language) : nothing}`
            : nothing
        }
      </div>
    `;
  }

  #renderNotes(strings: ObserverStrings, hasFailed: boolean): View {
    const notes = this.#live.client ? this.#notes.reading.value?.notes : this.notes;
    if (!notes && hasFailed) return nothing;
    const renderNote = (note: Note): TemplateResult => {
      const words = html`<span class="fine">${strings.tags[note.tag]} · ${timeOf(note.shownAt, this.language)}</span
        ><span lang=${note.language ?? nothing}>${note.line}</span>`;
      return (note.explanation ?? note.evidence)
        ? html`<details>
            <summary>${words}</summary>
            <div>${renderDetails(note, strings)}</div>
          </details>`
        : html`<div>${words}</div>`;
    };
    return html`
      <div class="notes" tabindex=${notes?.length ? 0 : nothing} role="group" aria-label=${strings.history}>
        ${notes?.length ? repeat(notes, ({ id }) => id, renderNote) : html`<p class="muted">${notes ? strings.noNotes : strings.loading}</p>`}
      </div>
    `;
  }

  async #check(): Promise<void> {
    this.error = undefined;
    try {
      await this.#live.client?.post('observer/check', { sessionId: this.sessionId, language: this.language });
      this.dispatchEvent(new NoteCheckEvent());
    } catch (error) {
      this.error = messageOf(error);
    }
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ysk-history': YskHistory;
  }
}
