import { adoptStyles, html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property, query, state } from 'lit/decorators.js';
import type { ObserverSession, PlacedNote } from '../../../host/contract/observer/index.js';
import { ActionController } from '../../foundation/action-controller.js';
import type { Failure } from '../../foundation/failure.js';
import { KitElement } from '../../foundation/kit-element.js';
import { OwnValue } from '../../foundation/own-value.js';
import { popoverBeside } from '../../foundation/placement.js';
import { popoverStyles } from '../../foundation/popover.js';
import { QueryController } from '../../foundation/query-controller.js';
import { NoteCheckEvent, type EvidenceOpenEvent } from '../events.js';
import { PauseController } from '../pause-controller.js';
import { pauseText } from '../pause.js';
import { observerStrings, type ObserverStrings } from '../strings.js';
import { bulb, renderError, sharedStyles, type View } from '../views.js';
import type * as Panel from './panel.js';
import { historyStyles } from './styles.js';

/**
 * An icon button that opens a session's earlier notes, "Check now" and what the observer has cost.
 *
 * @tag ysk-history
 * @fires {NoteCheckEvent} note-check - The person asked for a check.
 * @fires {EvidenceOpenEvent} evidence-open - The person wants to see where a note's evidence is from.
 * @fires {ObserverResumeEvent} observer-resume - The person ended a pause that damage had caused.
 */
export class YskHistory extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, popoverStyles, sharedStyles, historyStyles];

  /** With a provided host, the session whose notes are shown. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /**
   * The notes, newest first, in place of the host's.
   * @default []
   */
  @property({ attribute: false })
  get notes(): PlacedNote[] {
    return this.#ownNotes.value;
  }
  set notes(value: PlacedNote[] | undefined) {
    this.#ownNotes.set(value);
  }

  /** The usage and the state of checking, in place of the host's. */
  @property({ attribute: false }) session: ObserverSession | undefined;

  @state() private isOpen = false;

  @state() private unfolded: readonly string[] = [];

  /** The button is in every session's header and the panel seldom open, so its code comes with the first opening. */
  @state() private panelCode: typeof Panel | undefined;

  @query('[popovertarget]') private readonly opener!: HTMLElement | null;
  @query('[popover]') private readonly panel!: HTMLElement | null;
  @query('.check') private readonly checkButton!: HTMLElement | null;

  readonly #ownNotes = new OwnValue<PlacedNote[]>(this, []);
  readonly #session = new QueryController(this, 'observer', {
    input: () => (this.sessionId ? { sessionId: this.sessionId, language: this.language } : undefined),
    given: () => this.session,
  });
  readonly #notes = new QueryController(this, 'observer/notes', {
    input: () => (this.sessionId && this.isOpen ? { sessionId: this.sessionId } : undefined),
    given: () => this.#ownNotes.given && { notes: this.#ownNotes.given },
  });
  readonly #check = new ActionController(this);
  readonly #loading = new ActionController(this, { scope: () => '' });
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
    const { pause, outcome } = this.#session.value ?? {};
    const checkTrouble = outcome === 'failed' ? strings.checkFailed : undefined;
    const trouble = pause ? pauseText(pause, strings) : checkTrouble;
    return html`
      <button
        class="icon ${(trouble ?? this.#readFailure) ? 'troubled' : ''}"
        popovertarget="panel"
        aria-label=${strings.title}
        aria-expanded=${this.isOpen}
        title=${trouble ?? strings.title}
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
        @evidence-open=${(event: EvidenceOpenEvent) => this.#closeOnceShown(event)}
      >
        ${this.isOpen ? this.#renderPanel(strings) : nothing}
      </div>
    `;
  }

  #renderPanel(strings: ObserverStrings): View {
    if (!this.panelCode) return this.#renderLoading(strings);
    return this.panelCode.renderPanel({
      sessionId: this.sessionId,
      language: this.language,
      session: this.#session.value,
      notes: this.#notes.client ? this.#notes.value?.notes : this.notes,
      unfolded: this.unfolded,
      canCheck: this.#canCheck,
      refusal: this.#check.failure,
      readFailure: this.#readFailure,
      pause: this.#pause,
      onCheck: () => void this.#checkNow(),
      onReadAgain: () => void this.#readAgain(),
      onFold: (noteId, isOpen) => this.#onFold(noteId, isOpen),
    });
  }

  #renderLoading(strings: ObserverStrings): View {
    const { failure } = this.#loading;
    if (!failure) return html`<p class="muted" role="status">${strings.loading}</p>`;
    const retry = html`<button class="small" @click=${() => this.#loadPanel()}>${strings.tryAgain}</button>`;
    return renderError(strings.loadFailed, failure, retry);
  }

  async #loadPanel(): Promise<void> {
    if (this.panelCode) return;
    await this.#loading.run(async () => {
      const code = await import('./panel.js');
      adoptStyles(this.renderRoot as ShadowRoot, [...YskHistory.elementStyles, code.panelStyles]);
      this.panelCode = code;
    });
  }

  #onToggle({ newState }: ToggleEvent): void {
    // In a shadow root, the browser does not hand focus back to the button.
    if (this.shadowRoot?.activeElement) this.opener?.focus();
    this.isOpen = newState === 'open';
    this.unfolded = [];
    this.#check.clearFailure();
    if (!this.isOpen) return;
    void this.#loadPanel();
    // A new day, a model that came back, and the calls of other sessions announce nothing here.
    void this.#session.refresh();
  }

  #onFold(noteId: string, isOpen: boolean): void {
    const others = this.unfolded.filter((id) => id !== noteId);
    this.unfolded = isOpen ? [...others, noteId] : others;
  }

  /** The panel would cover the place. It stays if the page does not get there, to say why. */
  async #closeOnceShown(event: EvidenceOpenEvent): Promise<void> {
    // A dialog gives focus back to what had it, and the pressed button will be gone by then.
    if (event.detail.place.kind === 'changes') this.opener?.focus();
    // The page's listeners come after this one.
    await Promise.resolve();
    const isShown = await event.settled().catch(() => false);
    if (isShown && this.isOpen) this.panel?.hidePopover();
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
