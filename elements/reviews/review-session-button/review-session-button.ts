import { css, html, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { icon } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { LiveController } from '../../foundation/live-controller.js';
import { ActionController, popoverStyles } from '../../foundation/popover.js';
import { toolButtonStyles } from '../../foundation/tool-button.js';
import { ReviewRequestEvent } from '../events.js';
import { reviewStrings } from '../strings.js';

/**
 * Asks a session's agent for a review, in the language of the page. It leaves the composer's draft alone.
 *
 * @tag review-session-button
 * @fires {ReviewRequestEvent} review-request - The button was pressed.
 * @csspart button - The button.
 */
export class ReviewSessionButton extends KitElement {
  static override styles: CSSResultGroup = [
    KitElement.styles,
    toolButtonStyles,
    popoverStyles,
    css`
      button.tool.pending {
        color: var(--_accent-text);
        opacity: 1;
      }
    `,
  ];

  /** The session to review. */
  @property({ attribute: 'session-id' }) sessionId = '';

  readonly #live = new LiveController(this, 'review');
  readonly #action = new ActionController(this);

  get #isAvailable(): boolean {
    const { stage = 'idle', hasTurns = true } = this.#live.reading.value ?? {};
    return hasTurns && !this.#action.isBusy && (stage === 'idle' || stage === 'stalled');
  }

  protected override render(): TemplateResult {
    const strings = this.translateWith(reviewStrings);
    const { stage = 'idle', hasTurns = true } = this.#live.reading.value ?? {};
    return html`
      <button
        part="button"
        class="tool ${stage === 'idle' ? '' : 'pending'}"
        aria-label=${strings.request}
        aria-disabled=${!this.#isAvailable}
        title=${hasTurns ? strings.stages[stage] : strings.nothingYet}
        @click=${() => this.#request()}
      >
        ${icon('review')}<span class="label">${strings.short}</span>
      </button>
      ${this.#action.render()}
    `;
  }

  async #request(): Promise<void> {
    if (!this.#isAvailable) return;
    const event = new ReviewRequestEvent({ sessionId: this.sessionId, language: this.language });
    await this.#action.run(async () => {
      await this.#live.client?.post('review/request', event.detail);
      this.dispatchEvent(event);
      await Promise.all([event.settled(), this.#live.refresh()]);
    }, this.translateWith(reviewStrings).requestFailed);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'review-session-button': ReviewSessionButton;
  }
}
