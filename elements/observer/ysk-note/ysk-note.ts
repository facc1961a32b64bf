import { html, nothing, type CSSResultGroup, type PropertyValues, type TemplateResult } from 'lit';
import { property, query, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import {
  stageAfter,
  type NoteAction,
  type NoteStage,
  type NoteView,
  type PlacedNote,
} from '../../../host/contract/observer/index.js';
import { iconButton } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { worded } from '../../foundation/worded.js';
import { renderDetails, renderEvidence } from '../details.js';
import { observerStrings, type ObserverStrings } from '../strings.js';
import { bulb, modelFailure, renderError, sharedStyles, type View } from '../views.js';
import { isBrief, NoteController } from './note-controller.js';
import { noteStyles } from './styles.js';

/** A note that is `waiting` has shrunk to a mark without the person's doing. */
type Look = 'brief' | 'minimized' | 'waiting' | 'full';

/** The look that the person chose. By note, since a runtime makes the element anew when they come back to a session. */
const chosenLooks = new Map<string, 'minimized' | 'full'>();

/**
 * The observer's open note. It never takes focus, and shows nothing when there is no note. The page places it.
 *
 * @tag ysk-note
 * @fires {NoteActionEvent} note-action - The person acted on the note.
 * @fires {NoteChatEvent} note-chat - The note should be put into the composer.
 * @fires {EvidenceOpenEvent} evidence-open - The person wants to see where the evidence is from.
 * @cssprop [--review-kit-note-height=50dvh] - The greatest height of all that it shows.
 * @cssprop [--review-kit-note-gap=0px] - The space under a note. With no note there is none.
 * @cssprop --review-kit-note-inset - How much of the bottom right corner to keep free of buttons.
 */
export class YskNote extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, sharedStyles, noteStyles];

  /** With a provided host, the session whose note is shown. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** The note, in place of the host's. If it lacks an explanation, answer `expand` by setting it again with one. */
  @property({ attribute: false }) note: PlacedNote | undefined;

  /** How far `note` has come. The element moves it on, and starts again for a note with another id. */
  @property() stage: NoteStage | 'closed' = 'offer';

  /** Whether the composer holds a draft or an attachment, which "Chat in main session" must not replace. */
  @property({ type: Boolean, attribute: 'has-draft' }) hasDraft = false;

  /** Shows only a mark, until the person opens the note. Set it while another card has the note's place. */
  @property({ type: Boolean }) waits = false;

  /** The session in which the person closed the word of a failure to read. */
  @state() private failureClosedIn: string | undefined;

  @query('section.card') private readonly card!: HTMLElement | null;
  @query('.mark button, .brief button') private readonly firstSmallButton!: HTMLElement | null;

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
    const look = view && this.#lookOf(view);
    const isMark = look === 'minimized' || look === 'waiting';
    const hasDetails = look === 'full' && view?.stage !== 'offer';
    // The live regions stay in the page while they are empty, or a screen reader would miss a note's arrival.
    return html`
      <div class="stack">
        <div aria-live="polite">${view ? this.#renderNewer(view, strings) : nothing}</div>
        <section
          class=${look ? `card ${look} ${isMark ? 'mark' : ''}` : ''}
          aria-label=${view ? strings.title : nothing}
          tabindex=${view ? -1 : nothing}
          @keydown=${(event: KeyboardEvent) => this.#onKey(event)}
        >
          <div
            class="body"
            tabindex=${hasDetails ? 0 : nothing}
            role=${hasDetails ? 'group' : nothing}
            aria-label=${hasDetails ? strings.expand : nothing}
          >
            <div role="status">${view ? this.#renderWords(view, strings) : nothing}</div>
            ${view && hasDetails ? html`<div class="details">${this.#renderExplanation(view, strings)}</div>` : nothing}
          </div>
          ${view ? this.#renderControls(view, isMark, strings) : this.#renderWithoutNote(strings)}
        </section>
      </div>
    `;
  }

  /** When the focused button goes, focus stays in the note or, if that closed, returns to where it was. */
  protected override updated(): void {
    if (!this.#hadFocus || this.shadowRoot?.activeElement?.matches(':not(.mark)')) return;
    (this.firstSmallButton ?? this.card ?? this.#focusedBefore)?.focus();
  }

  #lookOf({ note, stage }: NoteView): Look {
    if (isBrief(stage)) return 'brief';
    return chosenLooks.get(note.id) ?? (this.waits ? 'waiting' : 'full');
  }

  #renderNewer(view: NoteView, strings: ObserverStrings): View {
    const { newer } = view;
    if (!newer || this.#lookOf(view) === 'waiting') return nothing;
    return html`
      <div class="newer">
        <p title=${newer.line}>
          <span class="tag ${newer.tag}">${bulb}${strings.newerLead}</span>
          <span lang=${newer.language ?? nothing}>${newer.line}</span>
        </p>
        <button class="small" @click=${() => this.#note.act(view, 'newer')}>${strings.newer}</button>
      </div>
    `;
  }

  #renderWithoutNote(strings: ObserverStrings): View {
    if (!this.#note.isQuoteOutOfSight) return this.#renderReadFailure(strings);
    return html`
      <div class="card brief">
        <p role="alert">${strings.chatOutOfSight}</p>
        ${iconButton('close', strings.dismiss, () => this.#note.forgetQuote())}
      </div>
    `;
  }

  #renderReadFailure(strings: ObserverStrings): View {
    const failure = this.#note.readFailure;
    if (!failure || this.failureClosedIn === this.sessionId) return nothing;
    const close = (): void => {
      this.failureClosedIn = this.sessionId;
    };
    return html`
      <div class="card brief">
        <p role="alert">${worded(failure, strings.notesUnread)}</p>
        <div class="bar">
          <button class="small" @click=${() => this.#note.refresh()}>${strings.tryAgain}</button>
          ${iconButton('close', strings.dismiss, close)}
        </div>
      </div>
    `;
  }

  #renderWords(view: NoteView, strings: ObserverStrings): View {
    const { note, stage } = view;
    switch (this.#lookOf(view)) {
      case 'brief':
        return html`${stage === 'asked' ? strings.asked : strings.savedAsKnown}`;
      case 'waiting':
        return html`<p class="tag ${note.tag}">${strings.waits}</p>`;
      case 'minimized':
        return nothing;
      case 'full':
        return html`
          <p class="tag ${note.tag}">${bulb}${strings.tags[note.tag]}</p>
          <p class="line" lang=${note.language ?? nothing}>${note.line}</p>
        `;
    }
  }

  #renderControls(view: NoteView, isMark: boolean, strings: ObserverStrings): TemplateResult {
    const controls = isMark
      ? html`<button class="quiet" title=${view.note.line} @click=${() => this.#choose(view, 'full')}>
          ${bulb}${strings.restore}
        </button>`
      : keyed(view.stage, this.#renderStage(view, strings));
    return html`${controls}${renderError(strings.failed, this.#note.failure)}`;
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
      <div class="bar">
        ${stage === 'explaining' ? html`<p class="fine" role="status">${strings.explaining}</p>` : nothing}
        ${button('expand', stage === 'failed' ? strings.tryAgain : strings.expand, 'small')}
        ${stage === 'explained' ? button('known', strings.understood, 'small') : button('known', strings.known)}
        ${button('chat', strings.chat)}
      </div>
      ${this.#note.isChatRefused ? html`<p class="notice info" role="alert">${strings.chatBlocked}</p>` : nothing}
      <div class="corner">
        ${iconButton('down', strings.minimize, () => this.#choose(view, 'minimized'))}
        ${iconButton('close', strings.dismiss, () => void this.#note.act(view, 'dismiss'))}
      </div>
    `;
  }

  /** The evidence needs no model, so it is there while the explanation is not. */
  #renderExplanation({ note, stage }: NoteView, strings: ObserverStrings): View {
    if (stage === 'explained') return renderDetails(this.sessionId, note, strings);
    const failure = this.#note.modelFailure;
    const reason = failure && failure.at >= note.shownAt ? modelFailure(failure) : { message: '' };
    return html`
      ${stage === 'failed' ? renderError(strings.explainFailed, reason) : nothing}
      ${renderEvidence(this.sessionId, note, strings)}
    `;
  }

  #onKey(event: KeyboardEvent): void {
    const { view } = this.#note;
    if (event.key !== 'Escape' || !view || isBrief(view.stage)) return;
    // The runtime may take Escape to mean "stop the agent".
    event.stopPropagation();
    this.#choose(view, 'minimized');
  }

  #choose({ note }: NoteView, look: 'minimized' | 'full'): void {
    chosenLooks.set(note.id, look);
    this.requestUpdate();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ysk-note': YskNote;
  }
}
