import { css, html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { messageOf } from '../../host/contract/errors.js';
import { clarifyStrings } from '../clarifying/strings.js';
import { KitElement } from '../foundation/kit-element.js';
import { AwaitableEvent } from '../foundation/kit-event.js';
import { LiveController } from '../foundation/live-controller.js';
import { AlertController, popoverStyles } from '../foundation/popover.js';

/** The person lets the agent go on with its recommended defaults. A provided host has already told it. */
export class ClarifyDefaultsEvent extends AwaitableEvent<{ sessionId: string }> {
  constructor(detail: { sessionId: string }) {
    super('clarify-defaults', detail);
  }
}

/**
 * Shows that the agent may change nothing until the person answers, and offers to let it go on. Otherwise shows nothing.
 *
 * @tag clarify-waiting
 * @fires {ClarifyDefaultsEvent} clarify-defaults - The person chose "Use defaults".
 */
export class ClarifyWaiting extends KitElement {
  static override styles: CSSResultGroup = [
    KitElement.styles,
    popoverStyles,
    css`
      :host { display: contents; }
      .pill { display: inline-flex; align-items: center; gap: 6px; min-width: 0; padding: 2px 2px 2px 10px; border-radius: 14px; background: var(--_warning-tint); font-size: 12px; white-space: nowrap; }
      .pill::before { content: ''; flex: none; width: 6px; height: 6px; border-radius: 50%; background: var(--_warning); }
      .words { overflow: hidden; text-overflow: ellipsis; }
      button.small { flex: none; min-height: 24px; padding: 0 8px; background: var(--_surface); }
      @media (width < 900px) { .words { display: none; } }
    `,
  ];

  /** The session. With a provided host, the host says what its agent is waiting for. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** The unanswered questions, in place of the host's account. */
  @property({ attribute: false }) questions: string[] | undefined;

  @state() private isReleasing = false;

  readonly #live = new LiveController(this, 'clarify');
  readonly #alert = new AlertController(this);

  protected override render(): TemplateResult {
    const strings = this.translateWith(clarifyStrings);
    const questions = this.questions ?? this.#live.reading.value?.waitingFor ?? [];
    const pill = html`
      <span class="pill" title=${[strings.waiting, ...questions].join('\n')}>
        <span class="words" aria-hidden="true">${strings.waiting}</span>
        <button class="small" aria-disabled=${this.isReleasing} aria-description=${questions.join(' ')} @click=${() => this.#release()}>${strings.useDefaults}</button>
      </span>
    `;
    // The live region is always there, since one that arrives with its text is often not read out.
    return html`
      <span class="visually-hidden" role="status">${questions.length > 0 ? strings.waiting : nothing}</span>
      ${questions.length > 0 ? pill : nothing} ${this.#alert.render()}
    `;
  }

  async #release(): Promise<void> {
    if (this.isReleasing) return;
    const detail = { sessionId: this.sessionId };
    this.isReleasing = true;
    try {
      if (!this.questions) await this.#live.client?.post('clarify/defaults', detail);
      const event = new ClarifyDefaultsEvent(detail);
      this.dispatchEvent(event);
      await Promise.all([event.settled(), this.#live.refresh()]);
    } catch (error) {
      this.#alert.show(this.translateWith(clarifyStrings).releaseFailed(messageOf(error)));
    } finally {
      this.isReleasing = false;
    }
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'clarify-waiting': ClarifyWaiting;
  }
  interface HTMLElementEventMap {
    'clarify-defaults': ClarifyDefaultsEvent;
  }
}
