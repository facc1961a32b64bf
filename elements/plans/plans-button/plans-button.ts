import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { ownFailure } from '../../foundation/failure.js';
import { icon } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { QueryController } from '../../foundation/query-controller.js';
import { toolButtonStyles } from '../../foundation/tool-button.js';
import { worded } from '../../foundation/worded.js';
import { PlanOpenEvent } from '../open-event.js';
import { outcomeStrings } from '../outcome-strings.js';

/**
 * A compact button for a session's header, which leads to the plans that were reviewed. Shows nothing until there is one.
 *
 * @tag plans-button
 * @fires {PlanOpenEvent} plan-open - The button was pressed.
 */
export class PlansButton extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, toolButtonStyles];

  /** The session whose plans it leads to. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** How many plans there are, in place of the host's count. */
  @property({ type: Number }) count: number | undefined;

  readonly #rounds = new QueryController(this, 'plans', { given: () => this.count });

  protected override render(): TemplateResult | typeof nothing {
    const { value } = this.#rounds;
    const count = typeof value === 'number' ? value : new Set(value?.rounds.map(({ planId }) => planId)).size;
    const failure = ownFailure(this.#rounds.failure);
    if (count === 0 && !failure) return nothing;
    const { plans, planCount } = this.translateWith(outcomeStrings);
    return html`
      <button
        class="tool"
        aria-label=${plans}
        title=${failure ? worded(failure) : planCount(count)}
        @click=${() => this.dispatchEvent(new PlanOpenEvent({ sessionId: this.sessionId }))}
      >
        ${icon('plan')}<span class="label">${plans}</span>
      </button>
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'plans-button': PlansButton;
  }
}
