import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { fingerprint } from '../../../host/contract/text.js';
import { FeedbackController } from '../../feedback/feedback-controller.js';
import { Keyboard } from '../../feedback/keyboard.js';
import { renderSheet } from '../../feedback/markdown/sheet.js';
import { MarkdownSurface } from '../../feedback/markdown/surface.js';
import { MessageSubject, type Shown } from '../../feedback/message-subject.js';
import { renderHelp, renderHelpButton } from '../../feedback/views/help.js';
import { renderNotice, renderNotices } from '../../feedback/views/notices.js';
import { renderRail } from '../../feedback/views/rail.js';
import { bringForward } from '../../foundation/bring-forward.js';
import { DefaultAction } from '../../foundation/default-action.js';
import { iconButton } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { QueryController } from '../../foundation/query-controller.js';
import { worded } from '../../foundation/worded.js';
import { providePlace } from '../../markdown/files/place.js';
import { ReplyCloseEvent } from './events.js';
import { replyStrings, type ReplyStrings } from './strings.js';
import { replyStyles } from './styles.js';

/**
 * Lets a person comment on the passages of one of the agent's replies, and send the quotes and notes as one message.
 * Works from `markdown` alone. With a provided host and a `sessionId`, the host delivers it and reports the answer.
 * It shows the reply that a `reply-open` from an element beside it asks for.
 *
 * @tag reply-review-panel
 * @fires {FeedbackSendEvent} feedback-send - The person sent feedback, and no host will deliver it.
 * @fires {ReplyCloseEvent} reply-close - The person closed the reply. The draft is kept.
 * @csspart document - The rendered reply.
 * @cssprop [--review-kit-panel-height=min(80vh, 760px)] - The panel's height.
 */
export class ReplyReviewPanel extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, replyStyles];

  /** The reply, in place of the host's. */
  @property() markdown = '';

  /** The session that holds the reply, and that the feedback goes to. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** Names the reply and its draft. Without one, the draft belongs to the reply's text. */
  @property({ attribute: 'message-id' }) messageId = '';

  /** Whether the panel fills the box that it is in, with no border. Escape then closes it. */
  @property({ type: Boolean, attribute: 'fills-page', reflect: true }) fillsPage = false;

  /** Whether the panel takes focus when it appears. */
  @property({ type: Boolean, attribute: 'takes-focus' }) takesFocus = false;

  readonly #reply = new QueryController(this, 'feedback/reply', {
    topic: null,
    given: () => (this.markdown ? { markdown: this.markdown } : undefined),
    input: () => {
      const { sessionId, messageId } = this;
      return sessionId && messageId ? { sessionId, messageId } : undefined;
    },
  });
  readonly #subject = new MessageSubject(this, 'reply');
  readonly #surface = new MarkdownSurface(this, { text: () => this.#subject.text });
  readonly #feedback = new FeedbackController(this, this.#subject, this.#surface);
  readonly #keyboard = new Keyboard(this.#feedback, {
    picking: this.#surface.shortcuts,
    closeLayer: () => this.fillsPage && this.#close(),
  });
  #unnamed = { markdown: '', id: '' };

  constructor() {
    super();
    providePlace(this);
    new DefaultAction(this, 'reply-open', {
      // The page's own text is that of one reply, and of no other.
      accepts: ({ detail }) => !this.markdown || detail.messageId === (this.messageId || ''),
      act: ({ detail }) => {
        if (!this.markdown) Object.assign(this, detail);
        void bringForward(this, () => this.#surface.focus(), 'reply-close');
      },
    });
  }

  /** Resolves once the reply, what was sent on it and its draft have loaded, and the whole reply is in the DOM. */
  get renderComplete(): Promise<void> {
    return (async () => {
      await this.#reply.settled();
      await this.updateComplete;
      await Promise.all([this.#subject.loaded, this.#subject.draftHome.loaded]);
      await this.updateComplete;
      await Promise.all([this.#feedback.session.placed, this.#surface.ready]);
      await this.updateComplete;
    })();
  }

  get #shown(): Shown | undefined {
    const markdown = this.#reply.value?.markdown;
    if (markdown === undefined) return undefined;
    if (!this.messageId && markdown !== this.#unnamed.markdown) this.#unnamed = { markdown, id: fingerprint(markdown) };
    // A removed attribute gives null, and a framework may give undefined.
    return { sessionId: this.sessionId || '', id: this.messageId || this.#unnamed.id, snapshot: markdown };
  }

  protected override willUpdate(): void {
    const { sender } = this.#feedback.session;
    if (this.#subject.follow(this.#shown)) sender.startOver();
    // The rail turns inert while feedback is on its way, which would drop focus to the page.
    if (sender.isLocked && this.shadowRoot?.activeElement?.closest('.rail')) this.#surface.focus();
  }

  protected override firstUpdated(): void {
    if (this.takesFocus) this.#surface.focus();
  }

  protected override render(): TemplateResult {
    const feedback = this.#feedback;
    const { session } = feedback;
    const strings = this.translateWith(replyStrings);
    const { failure } = this.#subject;
    const status = failure && renderNotice(worded(failure, strings.roundsUnread));
    return html`
      <div
        class="frame"
        tabindex="-1"
        lang=${this.language}
        role="region"
        aria-label=${strings.title}
        @keydown=${this.#keyboard}
        @pointerdown=${feedback.onOtherInput}
        @wheel=${feedback.onOtherInput}
      >
        ${this.#renderHeader(strings)} ${renderNotices(session, strings, { status })}
        <div class="body">
          ${renderSheet(session, this.#surface, strings, { state: this.#renderState(strings) })}
          ${this.#subject.version && renderRail(feedback, strings)} ${renderHelp(feedback, this.#keyboard, strings)}
        </div>
      </div>
    `;
  }

  #renderHeader(strings: ReplyStrings): TemplateResult {
    const feedback = this.#feedback;
    const { draft, sender } = feedback.session;
    return html`
      <div class="header">
        <h2>${strings.title}</h2>
        <button
          class="send ${draft.hasFeedback ? 'primary' : ''}"
          aria-disabled=${sender.isLocked || !this.#subject.version ? 'true' : nothing}
          @click=${() => this.#send()}
        >
          ${strings.send}
        </button>
        ${renderHelpButton(feedback, strings)} ${iconButton('close', strings.close, () => this.#close())}
      </div>
    `;
  }

  #renderState(strings: ReplyStrings): TemplateResult | typeof nothing {
    const { value, failure, isLoading } = this.#reply;
    if (value?.markdown.trim()) return nothing;
    if (!failure) return html`<p class="state muted" role="status">${isLoading ? strings.loading : strings.empty}</p>`;
    return html`
      <div class="state" role="alert">
        <strong>${strings.unreadable}</strong>
        <p>${worded(failure)}</p>
        <button class="small" @click=${() => this.#reply.refresh()}>${strings.tryAgain}</button>
      </div>
    `;
  }

  async #send(): Promise<void> {
    if (this.#subject.version) await this.#feedback.session.send();
  }

  #close(): boolean {
    return this.dispatchEvent(new ReplyCloseEvent());
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'reply-review-panel': ReplyReviewPanel;
  }
}
