import { css, html, type CSSResultGroup, type TemplateResult } from 'lit';
import { property, query } from 'lit/decorators.js';
import { ActionController } from '../../foundation/action-controller.js';
import { AlertController } from '../../foundation/alert.js';
import { icon } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { dispatchAndWait } from '../../foundation/kit-event.js';
import { popoverStyles } from '../../foundation/popover.js';
import { QueryController } from '../../foundation/query-controller.js';
import { toolButtonStyles } from '../../foundation/tool-button.js';
import { worded } from '../../foundation/worded.js';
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

  @query('button') private readonly button!: HTMLElement | null;

  readonly #state = new QueryController(this, 'review');
  readonly #action = new ActionController(this);
  readonly #alert = new AlertController(this, {
    anchor: () => this.button,
    onDismiss: () => this.#action.clearFailure(),
  });

  get #isAvailable(): boolean {
    const { stage = 'idle', hasTurns = true } = this.#state.value ?? {};
    return hasTurns && !this.#action.isBusy && (stage === 'idle' || stage === 'stalled');
  }

  protected override render(): TemplateResult {
    const strings = this.translateWith(reviewStrings);
    const { stage = 'idle', hasTurns = true, unavailable } = this.#state.value ?? {};
    const hint = unavailable?.[this.language] ?? (hasTurns ? strings.stages[stage] : strings.nothingYet);
    const unread = this.#state.failure;
    const { failure } = this.#action;
    return html`
      <button
        part="button"
        class="tool ${stage === 'idle' ? '' : 'pending'}"
        aria-label=${strings.request}
        aria-disabled=${!this.#isAvailable}
        title=${unread ? worded(unread, strings.stateUnknown) : hint}
        @click=${() => this.#request()}
      >
        ${icon('review')}<span class="label">${strings.short}</span>
      </button>
      ${this.#alert.render(failure && worded(failure, strings.requestFailed))}
    `;
  }

  async #request(): Promise<void> {
    if (!this.#isAvailable) return;
    const event = new ReviewRequestEvent({ sessionId: this.sessionId, language: this.language });
    await this.#action.run(async () => {
      await this.#state.send('review/request', event.detail);
      await dispatchAndWait(this, event);
    });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'review-session-button': ReviewSessionButton;
  }
}
