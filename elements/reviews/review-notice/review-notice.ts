import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { ReviewState } from '../../../host/contract/reviews/index.js';
import { COMMON_WORDS } from '../../../host/contract/wording/common-codes.js';
import { ActionController } from '../../foundation/action-controller.js';
import { dockRowStyles } from '../../foundation/dock-styles.js';
import { ownFailure } from '../../foundation/failure.js';
import { KitElement } from '../../foundation/kit-element.js';
import { dispatchAndWait } from '../../foundation/kit-event.js';
import { QueryController } from '../../foundation/query-controller.js';
import { worded } from '../../foundation/worded.js';
import { markdownOnDemand } from '../../markdown/markdown-on-demand.js';
import { ReviewDecideEvent } from '../events.js';
import { reviewStrings } from '../strings.js';
import { noticeStrings } from './strings.js';
import { noticeStyles } from './styles.js';

function renderRow(tone: 'info' | 'warning', words: unknown, label: string, onClick: () => unknown): TemplateResult {
  const isInfo = tone === 'info';
  return html`
    <div class="dock-row notice ${isInfo ? 'info' : ''}" role=${isInfo ? 'status' : 'alert'}>
      <p class="words">${words}</p>
      <button class="quiet" @click=${onClick}>${label}</button>
    </div>
  `;
}

/**
 * Says how a session's last review ended, and above all why it was not archived. Where it is unclear whether the reply
 * is a review, it shows the words and asks. Otherwise it shows nothing.
 *
 * @tag review-notice
 * @fires {ReviewDecideEvent} review-decide - The person said whether an unclear reply is a review.
 */
export class ReviewNotice extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, dockRowStyles, noticeStyles];

  /** The session. With a provided host, the outcome is the host's. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** The outcome, in place of the host's. */
  @property({ attribute: false }) outcome: ReviewState['outcome'];

  readonly #state = new QueryController(this, 'review', { given: () => this.outcome && { outcome: this.outcome } });
  readonly #answer = new ActionController(this);

  protected override render(): TemplateResult | typeof nothing {
    const strings = this.translateWith(reviewStrings);
    const readAgain = (): Promise<void> => this.#state.refresh();
    const outcome = this.#state.value?.outcome;
    if (!outcome) {
      const unread = ownFailure(this.#state.failure);
      return unread ? renderRow('warning', worded(unread, strings.stateUnknown), strings.tryAgain, readAgain) : nothing;
    }
    const { kind, detail, cause } = outcome;
    if (kind === 'unclear') return this.#renderQuestion(outcome);
    const { failure } = this.#answer;
    const said = this.translateWith(noticeStrings).outcomes[kind];
    const why =
      detail === undefined ? said : worded({ message: detail, words: cause ?? COMMON_WORDS.STORAGE_FAILED }, said);
    const words = html`${why} ${failure ? worded(failure, strings.failed) : nothing}`;
    // Reading makes the host try to archive the review again.
    if (kind === 'not-saved' && this.#state.client) return renderRow('warning', words, strings.tryAgain, readAgain);
    return renderRow(kind === 'archived' ? 'info' : 'warning', words, strings.gotIt, () => this.#dismiss());
  }

  #renderQuestion({ reviewId = '', text = '' }: NonNullable<ReviewState['outcome']>): TemplateResult {
    const { failed, tryAgain } = this.translateWith(reviewStrings);
    const strings = this.translateWith(noticeStrings);
    const { failure, isBusy } = this.#answer;
    const choice = (label: string, isReview: boolean): TemplateResult =>
      html`<button
        class="small ${isReview ? 'primary' : ''}"
        aria-disabled=${isBusy}
        @click=${() => this.#decide(reviewId, isReview)}
      >
        ${label}
      </button>`;
    return html`
      <div class="dock-row notice question">
        <p class="words" role="alert">${strings.outcomes.unclear}</p>
        <div class="reply" role="region" tabindex="0" aria-label=${strings.reply}>
          ${markdownOnDemand(text, { loading: strings.loading, tryAgain })}
        </div>
        ${failure ? html`<p class="words" role="alert">${worded(failure, failed)}</p>` : nothing}
        <div class="actions">${choice(strings.discard, false)}${choice(strings.archive, true)}</div>
      </div>
    `;
  }

  async #decide(reviewId: string, isReview: boolean): Promise<void> {
    const event = new ReviewDecideEvent({ sessionId: this.sessionId, reviewId, isReview });
    await this.#answer.run(async () => {
      await this.#state.send('review/decide', event.detail);
      await dispatchAndWait(this, event);
      if (this.outcome && (this.outcome.reviewId ?? '') === reviewId) this.outcome = undefined;
    });
  }

  async #dismiss(): Promise<void> {
    if (this.outcome) this.outcome = undefined;
    else await this.#answer.run(() => this.#state.send('review/dismiss', { sessionId: this.sessionId }));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'review-notice': ReviewNotice;
  }
}
