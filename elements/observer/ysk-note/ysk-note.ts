import { html, nothing, type CSSResultGroup, type PropertyValues, type TemplateResult } from 'lit';
import { property, query, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import {
  stageAfter,
  type Note,
  type NoteAction,
  type NoteStage,
  type NoteView,
} from '../../../host/contract/observer/index.js';
import { iconButton } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { observerStrings, type ObserverStrings } from '../strings.js';
import { bulb, failureText, renderDetails, renderError, sharedStyles, type View } from '../views.js';
import { isBrief, NoteController } from './note-controller.js';
import { noteStyles } from './styles.js';

/** By note, since a runtime makes the element anew whenever the person comes back to a session. */
const minimizedNotes = new Set<string>();

function lookOf({ note, stage }: NoteView): 'brief' | 'minimized' | 'full' {
  if (isBrief(stage)) return 'brief';
  return minimizedNotes.has(note.id) ? 'minimized' : 'full';
}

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

  /** The note, in place of the host's. If it lacks an explanation, answer `expand` by setting it again with one. */
  @property({ attribute: false }) note: Note | undefined;

  /** How far `note` has come. The element moves it on, and starts again for a note with another id. */
  @property() stage: NoteStage | 'closed' = 'offer';

  /** Whether the composer holds a draft or an attachment, which "Chat in main session" must not replace. */
  @property({ type: Boolean, attribute: 'has-draft' }) hasDraft = false;

  /** The session in which the person closed the word of a failure to read. */
  @state() private failureClosedIn: string | undefined;

  @query('.card') private readonly card!: HTMLElement | null;
  @query('.minimized button, .brief button') private readonly firstSmallButton!: HTMLElement | null;

  readonly #note = new NoteController(this, () => this.language);
  #hadFocus = false;
  #focusedBefore: HTMLElement | undefined;

  constructor() {
    super();
    this.addEventListener('focusin', ({ relatedTarget }) => {
      if (relatedTarget) this.#focusedBefore = relatedTarget as HTMLElement;
    });
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    this.#hadFocus = Boolean(this.shadowRoot?.activeElement);
    const isAnotherNote = changed.has('note') && changed.get('note')?.id !== this.note?.id;
    if (isAnotherNote && !changed.has('stage')) this.stage = 'offer';
    if (this.stage === 'explaining' && this.note?.explanation) this.stage = 'explained';
    if (!this.#note.readFailure) this.failureClosedIn = undefined;
  }

  protected override render(): TemplateResult {
    const strings = this.translateWith(observerStrings);
    const { view } = this.#note;
    const look = view && lookOf(view);
    // The status stays in the page while it is empty, or a screen reader would miss the note's arrival.
    return html`
      <section
        class=${look ? `card ${look}` : ''}
        aria-label=${view ? strings.title : nothing}
        tabindex=${view ? -1 : nothing}
        @keydown=${(event: KeyboardEvent) => this.#onKey(event)}
      >
        <div role="status">${view && look !== 'minimized' ? this.#renderWords(view, strings) : nothing}</div>
        ${view ? this.#renderControls(view, strings) : this.#renderReadFailure(strings)}
      </section>
    `;
  }

  /** When the focused button goes, focus stays in the note or, if that closed, returns to where it was. */
  protected override updated(): void {
    if (!this.#hadFocus || this.shadowRoot?.activeElement?.matches(':not(.minimized)')) return;
    (this.firstSmallButton ?? this.card ?? this.#focusedBefore)?.focus();
  }

  #renderReadFailure(strings: ObserverStrings): View {
    const failure = this.#note.readFailure;
    if (!failure || this.failureClosedIn === this.sessionId) return nothing;
    const close = (): void => {
      this.failureClosedIn = this.sessionId;
    };
    return html`
      <div class="card brief">
        <p role="alert">${strings.notesUnread} ${failure.message}</p>
        <div class="bar">
          <button class="small" @click=${() => this.#note.refresh()}>${strings.tryAgain}</button>
          ${iconButton('close', strings.dismiss, close)}
        </div>
      </div>
    `;
  }

  #renderWords({ note, stage }: NoteView, strings: ObserverStrings): TemplateResult {
    if (isBrief(stage)) return html`${stage === 'asked' ? strings.asked : strings.savedAsKnown}`;
    return html`
      <p class="tag ${note.tag}">${bulb}${strings.tags[note.tag]}</p>
      <p class="line" lang=${note.language ?? nothing}>${note.line}</p>
    `;
  }

  #renderControls(view: NoteView, strings: ObserverStrings): TemplateResult {
    const controls =
      lookOf(view) === 'minimized'
        ? html`<button class="quiet" @click=${() => this.#minimize(view, false)}>${bulb}${strings.restore}</button>`
        : keyed(view.stage, this.#renderStage(view, strings));
    return html`${controls}${renderError(strings.failed, this.#note.failure?.message)}`;
  }

  #renderStage(view: NoteView, strings: ObserverStrings): TemplateResult {
    const { stage } = view;
    const button = (action: NoteAction, label: string, look = 'quiet'): View => {
      if (!stageAfter(view, action, true)) return nothing;
      const onClick = ({ detail: clicks }: MouseEvent): void => {
        // The second half of a double click would land on the next stage's button.
        if (clicks < 2) void this.#note.act(view, action);
      };
      return html`<button class=${look} @click=${onClick}>${label}</button>`;
    };
    if (isBrief(stage)) {
      const choices = ['helpful', 'irrelevant', 'unclear', 'undo'] as const;
      return html`<div class="bar">${choices.map((action) => button(action, strings[action], 'small'))}</div>`;
    }
    return html`
      ${this.#renderExplanation(view, strings)}
      <div class="bar">
        ${stage === 'explaining' ? html`<p class="fine" role="status">${strings.explaining}</p>` : nothing}
        ${button('expand', stage === 'failed' ? strings.tryAgain : strings.expand, 'small')}
        ${stage === 'explained' ? button('known', strings.understood, 'small') : button('known', strings.known)}
        ${button('chat', strings.chat)}
      </div>
      ${this.#note.isChatRefused ? html`<p class="notice info" role="alert">${strings.chatBlocked}</p>` : nothing}
      <div class="corner">
        ${iconButton('down', strings.minimize, () => this.#minimize(view, true))}
        ${iconButton('close', strings.dismiss, () => void this.#note.act(view, 'dismiss'))}
      </div>
    `;
  }

  #renderExplanation({ note, stage }: NoteView, strings: ObserverStrings): View {
    if (stage === 'explained') {
      const details = renderDetails(note, strings);
      return html`<div class="details" tabindex="0" role="group" aria-label=${strings.expand}>${details}</div>`;
    }
    if (stage !== 'failed') return nothing;
    const failure = this.#note.modelFailure;
    return renderError(
      strings.explainFailed,
      failure && failure.at >= note.shownAt ? failureText(failure, strings) : '',
    );
  }

  #onKey(event: KeyboardEvent): void {
    const { view } = this.#note;
    if (event.key !== 'Escape' || !view || isBrief(view.stage)) return;
    // The runtime may take Escape to mean "stop the agent".
    event.stopPropagation();
    this.#minimize(view, true);
  }

  #minimize({ note }: NoteView, isMinimized: boolean): void {
    if (isMinimized) minimizedNotes.add(note.id);
    else minimizedNotes.delete(note.id);
    this.requestUpdate();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ysk-note': YskNote;
  }
}
