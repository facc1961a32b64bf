import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { ReviewState } from '../../../host/contract/reviews/index.js';
import { dockRowStyles } from '../../foundation/dock-styles.js';
import { KitElement } from '../../foundation/kit-element.js';
import { LiveController } from '../../foundation/live-controller.js';
import { reviewStrings } from '../strings.js';

/**
 * Says how a session's last review ended, and above all why it was not archived. Otherwise shows nothing.
 *
 * @tag review-notice
 */
export class ReviewNotice extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, dockRowStyles];

  /** The session. With a provided host, the outcome is the host's. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** The outcome, in place of the host's. */
  @property({ attribute: false }) outcome: ReviewState['outcome'];

  readonly #live = new LiveController(this, 'review');

  protected override render(): TemplateResult | typeof nothing {
    const { kind, detail } = this.outcome ?? this.#live.reading.value?.outcome ?? {};
    if (!kind) return nothing;
    const strings = this.translateWith(reviewStrings);
    const canRetry = kind === 'not-saved' && !this.outcome;
    return html`
      <div
        class="dock-row notice ${kind === 'archived' ? 'info' : ''}"
        role=${kind === 'archived' ? 'status' : 'alert'}
      >
        <p class="words">${strings.outcomes[kind]} ${detail}</p>
        <button class="quiet" @click=${() => (canRetry ? this.#live.refresh() : this.#dismiss())}>
          ${canRetry ? strings.tryAgain : strings.gotIt}
        </button>
      </div>
    `;
  }

  /** If the host is not told, the notice stays. */
  async #dismiss(): Promise<void> {
    this.outcome = undefined;
    await this.#live.client?.post('review/dismiss', { sessionId: this.sessionId }).catch(() => undefined);
    await this.#live.refresh();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'review-notice': ReviewNotice;
  }
}
