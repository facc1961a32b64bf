import { html, nothing, type CSSResultGroup, type PropertyValues, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { messageOf } from '../../../host/contract/errors.js';
import {
  FEEDBACK_MS,
  stageAfter,
  type Note,
  type NoteAction,
  type NoteStage,
  type NoteView,
} from '../../../host/contract/observer/index.js';
import { iconButton } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { chatText } from '../chat-text.js';
import { NoteActionEvent, NoteChatEvent } from '../events.js';
import { QueryController } from '../query-controller.js';
import { observerStrings, type ObserverStrings } from '../strings.js';
import { bulb, failureText, renderDetails, renderError, sharedStyles, type View } from '../views.js';
import { noteStyles } from './styles.js';

/** By note, since a runtime makes the element anew whenever the person comes back to a session. */
const minimizedNotes = new Set<string>();

/**
 * The observer's open note. It never takes focus, and shows nothing when there is no note. The page places it.
 *
 * @tag ysk-note
 * @fires {NoteActionEvent} note-action - The person acted on the note.
 * @fires {NoteChatEvent} note-chat - The note should be put into the composer.
 * @cssprop [--review-kit-note-height=50dvh] - The card's greatest height.
 * @cssprop --review-kit-note-inset - How much of the bottom right corner to keep free of buttons.
 */
export class YskNote extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, sharedStyles, noteStyles];

  /** With a provided host, the session whose note is shown. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** The note to show without a host. If it lacks an explanation, answer `expand` by setting it again with one. */
  @property({ attribute: false }) note: Note | undefined;

  /** How far `note` has come. The element moves it on, and starts again for a note with another id. */
  @property() stage: NoteStage | 'closed' = 'offer';

  /** Whether the composer holds a draft or an attachment, which "Chat in main session" must not replace. */
  @property({ type: Boolean, attribute: 'has-draft' }) hasDraft = false;

  @state() private isChatRefused = false;

  readonly #live = new QueryController(this, 'observer', () =>
    this.sessionId ? { sessionId: this.sessionId, language: this.language } : undefined,
  );
  readonly #status = new QueryController(this, 'status', () => (this.sessionId ? {} : undefined), 'settings');
  #wasExpanded = false;
  #isActing = false;
  #error: string | undefined;
  /** The note and stage on screen, and those whose time ran out. */
  #shown = '';
  #lapsed: string | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #hadFocus = false;
  #focusedBefore: EventTarget | null = null;

  constructor() {
    super();
    this.addEventListener(
      'focusin',
      ({ relatedTarget }) => (this.#focusedBefore = relatedTarget ?? this.#focusedBefore),
    );
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    this.#hadFocus = Boolean(this.shadowRoot?.activeElement);
    if (!this.hasDraft) this.isChatRefused = false;
    if (changed.has('note') && changed.get('note')?.id !== this.note?.id) {
      this.#wasExpanded = false;
      if (!changed.has('stage')) this.stage = 'offer';
    }
    if (this.stage === 'explaining' && this.note?.explanation) this.stage = 'explained';
  }

  protected override render(): TemplateResult {
    const strings = this.translateWith(observerStrings);
    const view = this.#follow();
    const isBrief = view?.stage === 'asked' || view?.stage === 'known';
    const isMinimized = view !== undefined && !isBrief && minimizedNotes.has(view.note.id);
    // The status stays in the page while it is empty, or a screen reader would miss the note's arrival.
    return html`
      <section
        class=${view ? `card ${isBrief ? 'brief' : isMinimized ? 'minimized' : ''}` : ''}
        aria-label=${view ? strings.title : nothing}
        tabindex=${view ? -1 : nothing}
        @keydown=${(event: KeyboardEvent) => this.#onKey(event, isBrief ? undefined : view)}
      >
        <div role="status">${view && !isMinimized ? this.#renderWords(view, strings) : nothing}</div>
        ${view && isMinimized ? html`<button class="quiet" @click=${() => this.#minimize(view, false)}>${bulb}${strings.restore}</button>` : nothing}
        ${view && !isMinimized ? keyed(view.stage, this.#renderStage(view, strings)) : nothing}
        ${view ? renderError(strings.failed, this.#error) : nothing}
      </section>
    `;
  }

  /** When the focused button goes, focus stays in the note or, if that closed, returns to where it was. */
  protected override updated(): void {
    if (!this.#hadFocus || this.shadowRoot?.activeElement?.matches(':not(.minimized)')) return;
    const find = (selector: string): HTMLElement | null => this.renderRoot.querySelector(selector);
    (find('.minimized button, .brief button') ?? find('.card') ?? (this.#focusedBefore as HTMLElement | null))?.focus();
  }

  /** What to show now. Starts the clock of a stage that closes by itself. */
  #follow(): NoteView | undefined {
    const { note, stage } = this;
    const own = note && stage !== 'closed' ? { note, stage, wasExpanded: this.#wasExpanded } : undefined;
    const hosted = this.#status.reading.value?.off.observer ? undefined : this.#live.reading.value?.view;
    const view: NoteView | undefined = this.#live.client ? hosted : own;
    const shown = view ? `${view.note.id} ${view.stage}` : '';
    if (shown !== this.#shown) {
      this.#shown = shown;
      this.#lapsed = this.#error = undefined;
      clearTimeout(this.#timer);
      const lapse = (): void => {
        this.#lapsed = shown;
        this.requestUpdate();
      };
      if (view?.stage === 'asked' || view?.stage === 'known')
        this.#timer = setTimeout(lapse, view.closesIn ?? FEEDBACK_MS);
    }
    return shown === this.#lapsed ? undefined : view;
  }

  #renderWords({ note, stage }: NoteView, strings: ObserverStrings): TemplateResult {
    if (stage === 'asked' || stage === 'known')
      return html`${stage === 'asked' ? strings.asked : strings.savedAsKnown}`;
    return html`
      <p class="tag ${note.tag}">${bulb}${strings.tags[note.tag]}</p>
      <p class="line" lang=${note.language ?? nothing}>${note.line}</p>
    `;
  }

  #renderStage(view: NoteView, strings: ObserverStrings): TemplateResult {
    const { note, stage } = view;
    // The second half of a double click would land on the next stage's button.
    const button = (action: NoteAction, label: string, look = 'quiet'): View =>
      stageAfter(view, action, true)
        ? html`<button class=${look} @click=${({ detail }: MouseEvent) => detail > 1 || this.#act(view, action)}>
            ${label}
          </button>`
        : nothing;
    if (stage === 'asked' || stage === 'known') {
      const choices = ['helpful', 'irrelevant', 'unclear', 'undo'] as const;
      return html`<div class="bar">${choices.map((action) => button(action, strings[action], 'small'))}</div>`;
    }
    const failure = this.#live.reading.value?.failure;
    return html`
      ${stage === 'explained' ? html`<div class="details" tabindex="0" role="group" aria-label=${strings.expand}>${renderDetails(note, strings)}</div>` : nothing}
      ${stage === 'failed' ? renderError(strings.explainFailed, failure && failure.at >= note.shownAt ? failureText(failure, strings) : '') : nothing}
      <div class="bar">
        ${stage === 'explaining' ? html`<p class="fine" role="status">${strings.explaining}</p>` : nothing}
        ${button('expand', stage === 'failed' ? strings.tryAgain : strings.expand, 'small')}
        ${stage === 'explained' ? button('known', strings.understood, 'small') : button('known', strings.known)}
        ${button('chat', strings.chat)}
      </div>
      ${this.isChatRefused ? html`<p class="notice info" role="alert">${strings.chatBlocked}</p>` : nothing}
      <div class="corner">
        ${iconButton('down', strings.minimize, () => this.#minimize(view, true))}
        ${iconButton('close', strings.dismiss, () => void this.#act(view, 'dismiss'))}
      </div>
    `;
  }

  #onKey(event: KeyboardEvent, view: NoteView | undefined): void {
    if (event.key !== 'Escape' || !view) return;
    // The runtime may take Escape to mean "stop the agent".
    event.stopPropagation();
    this.#minimize(view, true);
  }

  #minimize({ note }: NoteView, isMinimized: boolean): void {
    minimizedNotes[isMinimized ? 'add' : 'delete'](note.id);
    this.requestUpdate();
  }

  async #act(view: NoteView, action: NoteAction): Promise<void> {
    if (this.#isActing) return;
    this.#isActing = true;
    this.#error = undefined;
    try {
      if (action === 'chat' && !(await this.#insert(view.note))) return;
      if (await this.#apply(view, action)) this.dispatchEvent(new NoteActionEvent(view.note, action));
    } catch (error) {
      this.#error = messageOf(error);
    } finally {
      this.#isActing = false;
      this.requestUpdate();
    }
  }

  async #insert(note: Note): Promise<boolean> {
    this.isChatRefused = this.hasDraft;
    if (this.isChatRefused) return false;
    const event = new NoteChatEvent(note, chatText(note, this.translateWith(observerStrings).chatLead));
    this.dispatchEvent(event);
    return event.settled();
  }

  async #apply(view: NoteView, action: NoteAction): Promise<boolean> {
    const { sessionId, language } = this;
    const reply = await this.#live.client?.post('observer/act', { sessionId, language, noteId: view.note.id, action });
    if (reply) {
      void this.#live.refresh();
      return reply.accepted;
    }
    this.stage = stageAfter(view, action, Boolean(view.note.explanation)) ?? this.stage;
    this.#wasExpanded ||= action === 'expand' || view.stage === 'explained';
    return true;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ysk-note': YskNote;
  }
}
