import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property, query, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import type { Note, ObserverSession } from '../../../host/contract/observer/index.js';
import { ActionController } from '../../foundation/action-controller.js';
import type { Failure } from '../../foundation/failure.js';
import { KitElement } from '../../foundation/kit-element.js';
import { OwnValue } from '../../foundation/own-value.js';
import { popoverBeside } from '../../foundation/placement.js';
import { popoverStyles } from '../../foundation/popover.js';
import { QueryController } from '../../foundation/query-controller.js';
import { NoteCheckEvent } from '../events.js';
import { PauseController } from '../pause-controller.js';
import { pauseStyles, renderPause } from '../pause-view.js';
import { pauseText } from '../pause.js';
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
import { historyStyles } from './styles.js';

/**
 * An icon button that opens a session's earlier notes, "Check now" and what the observer has cost.
 *
 * @tag ysk-history
 * @fires {NoteCheckEvent} note-check - The person asked for a check.
 * @fires {ObserverResumeEvent} observer-resume - The person ended a pause that damage had caused.
 */
export class YskHistory extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, popoverStyles, sharedStyles, pauseStyles, historyStyles];

  /** With a provided host, the session whose notes are shown. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /**
   * The notes, newest first, in place of the host's.
   * @default []
   */
  @property({ attribute: false })
  get notes(): Note[] {
    return this.#ownNotes.value;
  }
  set notes(value: Note[] | undefined) {
    this.#ownNotes.set(value);
  }

  /** The usage and the state of checking, in place of the host's. */
  @property({ attribute: false }) session: ObserverSession | undefined;

  @state() private isOpen = false;

  @query('[popovertarget]') private readonly opener!: HTMLElement | null;
  @query('.check') private readonly checkButton!: HTMLElement | null;

  readonly #ownNotes = new OwnValue<Note[]>(this, []);
  readonly #session = new QueryController(this, 'observer', {
    input: () => (this.sessionId ? { sessionId: this.sessionId, language: this.language } : undefined),
    given: () => this.session,
  });
  readonly #notes = new QueryController(this, 'observer/notes', {
    input: () => (this.sessionId && this.isOpen ? { sessionId: this.sessionId } : undefined),
    given: () => this.#ownNotes.given && { notes: this.#ownNotes.given },
  });
  readonly #check = new ActionController(this);
  readonly #pause = new PauseController(this, this.#session, () => this.checkButton);

  get #readFailure(): Failure | undefined {
    return this.#session.failure ?? this.#notes.failure;
  }

  get #canCheck(): boolean {
    const session = this.#session.value;
    return !session?.isChecking && !session?.pause;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // Removal closes a popover without an event.
    this.isOpen = false;
  }

  protected override render(): TemplateResult {
    const strings = this.translateWith(observerStrings);
    const pause = this.#session.value?.pause;
    return html`
      <button
        class="icon ${(pause ?? this.#readFailure) ? 'troubled' : ''}"
        popovertarget="panel"
        aria-label=${strings.title}
        aria-expanded=${this.isOpen}
        title=${pause ? pauseText(pause, strings) : strings.title}
      >
        ${bulb}
      </button>
      <div
        id="panel"
        popover
        role="dialog"
        aria-label=${strings.history}
        ${popoverBeside(() => this)}
        @beforetoggle=${(event: ToggleEvent) => this.#onToggle(event)}
      >
        ${this.isOpen ? this.#renderPanel(strings) : nothing}
      </div>
    `;
  }

  #renderPanel(strings: ObserverStrings): TemplateResult {
    const session = this.#session.value;
    // It stands under the button, and so is left out of the account.
    const checkFailure = session?.outcome === 'failed' ? session.failure : undefined;
    const account = session && { ...session, failure: checkFailure ? undefined : session.failure };
    const progress = session?.isChecking ? strings.checking : session?.outcome && strings.outcomes[session.outcome];
    const retry = html`<button class="small" @click=${() => this.#readAgain()}>${strings.tryAgain}</button>`;
    return html`
      <div class="bar">
        <h2>${strings.title}</h2>
        <button class="small check" aria-disabled=${!this.#canCheck} @click=${() => this.#checkNow()}>
          ${strings.checkNow}
        </button>
      </div>
      <p class="fine" role="status">${progress || nothing}</p>
      ${renderError(strings.failed, this.#check.failure?.message ?? (checkFailure && failureText(checkFailure, strings)))}
      ${renderError(strings.loadFailed, this.#readFailure?.message, retry)} ${this.#renderNotes(strings)}
      ${session?.pause ? renderPause(session.pause, this.#pause, strings) : nothing}
      ${account ? renderAccount(account, this.language) : nothing}
    `;
  }

  #renderNotes(strings: ObserverStrings): View {
    const notes = this.#notes.client ? this.#notes.value?.notes : this.notes;
    if (!notes && this.#readFailure) return nothing;
    const renderNote = (note: Note): TemplateResult => {
      const words = html`
        <span class="fine">${strings.tags[note.tag]} · ${timeOf(note.shownAt, this.language)}</span>
        <span lang=${note.language ?? nothing}>${note.line}</span>
      `;
      if (!(note.explanation ?? note.evidence)) return html`<div>${words}</div>`;
      return html`
        <details>
          <summary>${words}</summary>
          <div>${renderDetails(note, strings)}</div>
        </details>
      `;
    };
    const noNotes = html`<p class="muted">${notes ? strings.noNotes : strings.loading}</p>`;
    return html`
      <div class="notes" tabindex=${notes?.length ? 0 : nothing} role="group" aria-label=${strings.history}>
        ${notes?.length ? repeat(notes, ({ id }) => id, renderNote) : noNotes}
      </div>
    `;
  }

  #onToggle({ newState }: ToggleEvent): void {
    // In a shadow root, the browser does not hand focus back to the button.
    if (this.shadowRoot?.activeElement) this.opener?.focus();
    this.isOpen = newState === 'open';
    this.#check.clearFailure();
    // A new day, a model that came back, and the calls of other sessions announce nothing here.
    if (this.isOpen) void this.#session.refresh();
  }

  /** The two share a topic, so either reads both. */
  #readAgain(): Promise<void> {
    return this.#session.client ? this.#session.refresh() : this.#notes.refresh();
  }

  async #checkNow(): Promise<void> {
    if (!this.#canCheck) return;
    await this.#check.run(async (isCurrent) => {
      await this.#session.send('observer/check', { sessionId: this.sessionId, language: this.language });
      // The event names no session, so it would be taken for the one on screen.
      if (isCurrent()) this.dispatchEvent(new NoteCheckEvent());
    });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ysk-history': YskHistory;
  }
}
