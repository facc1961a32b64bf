import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { ReviewState } from '../../../host/contract/reviews/index.js';
import { ActionController } from '../../foundation/action-controller.js';
import { dockRowStyles } from '../../foundation/dock-styles.js';
import { ownFailure } from '../../foundation/failure.js';
import { KitElement } from '../../foundation/kit-element.js';
import { QueryController } from '../../foundation/query-controller.js';
import { reviewStrings } from '../strings.js';

function renderRow(tone: 'info' | 'warning', words: string, label: string, onClick: () => unknown): TemplateResult {
  const isInfo = tone === 'info';
  return html`
    <div class="dock-row notice ${isInfo ? 'info' : ''}" role=${isInfo ? 'status' : 'alert'}>
      <p class="words">${words}</p>
      <button class="quiet" @click=${onClick}>${label}</button>
    </div>
  `;
}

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

  readonly #state = new QueryController(this, 'review', { given: () => this.outcome && { outcome: this.outcome } });
  readonly #dismissal = new ActionController(this);

  protected override render(): TemplateResult | typeof nothing {
    const strings = this.translateWith(reviewStrings);
    const readAgain = (): Promise<void> => this.#state.refresh();
    const outcome = this.#state.value?.outcome;
    if (!outcome) {
      const unread = ownFailure(this.#state.failure);
      return unread ? renderRow('warning', strings.stateUnknown(unread.message), strings.tryAgain, readAgain) : nothing;
    }
    const { kind, detail } = outcome;
    const { failure } = this.#dismissal;
    const words = [strings.outcomes[kind], detail, failure && strings.failed(failure.message)]
      .filter(Boolean)
      .join(' ');
    // Reading makes the host try to archive the review again.
    if (kind === 'not-saved' && this.#state.client) return renderRow('warning', words, strings.tryAgain, readAgain);
    return renderRow(kind === 'archived' ? 'info' : 'warning', words, strings.gotIt, () => this.#dismiss());
  }

  async #dismiss(): Promise<void> {
    if (this.outcome) this.outcome = undefined;
    else await this.#dismissal.run(() => this.#state.send('review/dismiss', { sessionId: this.sessionId }));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'review-notice': ReviewNotice;
  }
}
