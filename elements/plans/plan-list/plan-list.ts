import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { fileNameOf, type PlanRecord } from '../../../host/contract/plans/records.js';
import { bringForward } from '../../foundation/bring-forward.js';
import { DefaultAction } from '../../foundation/default-action.js';
import { iconButton } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { listStyles } from '../../foundation/list-styles.js';
import { QueryController } from '../../foundation/query-controller.js';
import { worded } from '../../foundation/worded.js';
import { PlanCloseEvent } from '../events.js';
import { PlanOpenEvent } from '../open-event.js';
import { outcomeStrings } from '../outcome-strings.js';
import { renderState, stateOfPlan, stateStyles } from '../record-state.js';
import { recordStrings, type RecordStrings } from '../record-strings.js';
import { planListStyles } from './styles.js';

/**
 * Lists a session's plans with what became of each, for the person to choose one. It answers a `plan-open` from
 * an element beside it that names no plan.
 *
 * @tag plan-list
 * @fires {PlanOpenEvent} plan-open - The person chose a plan. An empty `plan-review-panel` beside the list shows it.
 * @fires {PlanCloseEvent} plan-close - The person closed the list.
 */
export class PlanList extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, listStyles, stateStyles, planListStyles];

  /** The session. With a provided host, the plans are the host's. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** The plans, the latest first, in place of the host's. */
  @property({ attribute: false }) plans: PlanRecord[] | undefined;

  /** Whether the agent is waiting for an answer on the latest plan. */
  @property({ type: Boolean }) waiting = false;

  /** Whether the list takes focus when it appears. */
  @property({ type: Boolean, attribute: 'takes-focus' }) takesFocus = false;

  readonly #history = new QueryController(this, 'plans/history', { given: () => this.plans && { plans: this.plans } });

  constructor() {
    super();
    new DefaultAction(this, 'plan-open', {
      accepts: ({ detail }) => detail.planId === undefined,
      act: ({ detail }) => {
        this.sessionId = detail.sessionId;
        void bringForward(this, () => this.#takeFocus(), 'plan-close');
      },
    });
  }

  protected override firstUpdated(): void {
    if (this.takesFocus) this.#takeFocus();
  }

  #takeFocus(): void {
    const find = (selector: string): HTMLElement | null => this.renderRoot.querySelector(selector);
    (find('.row') ?? find('button'))?.focus();
  }

  protected override render(): TemplateResult {
    const strings = this.translateWith(recordStrings);
    const close = (): void => void this.dispatchEvent(new PlanCloseEvent());
    return html`
      <div class="bar">
        <h2>${this.translateWith(outcomeStrings).plans}</h2>
        ${iconButton('close', strings.close, close)}
      </div>
      ${this.#renderFailure(strings)} ${this.#renderPlans(strings)}
    `;
  }

  #renderFailure(strings: RecordStrings): TemplateResult | typeof nothing {
    const { failure } = this.#history;
    if (!failure) return nothing;
    return html`
      <div class="notice error with-action" role="alert">
        <span>${worded(failure, strings.listFailed)}</span>
        <button class="small" @click=${() => this.#history.refresh()}>${strings.tryAgain}</button>
      </div>
    `;
  }

  #renderPlans(strings: RecordStrings): TemplateResult | typeof nothing {
    const { value, failure, isLoading } = this.#history;
    if (isLoading) return html`<p class="state" role="status">${strings.loadingPlans}</p>`;
    if (!value?.plans.length) return failure ? nothing : html`<p class="state">${strings.noPlans}</p>`;
    return html`<ul class="rows">
      ${value.plans.map((plan, index) => this.#renderPlan(plan, this.waiting && index === 0, strings))}
    </ul>`;
  }

  #renderPlan(plan: PlanRecord, isWaiting: boolean, strings: RecordStrings): TemplateResult {
    const { id: planId, title, path, rounds } = plan;
    const comments = rounds.reduce((sum, { feedback }) => sum + (feedback?.comments.length ?? 0), 0);
    const shownAt = new Date(rounds.at(-1)?.shownAt ?? 0);
    return html`
      <li>
        <button
          class="row"
          @click=${() => this.dispatchEvent(new PlanOpenEvent({ sessionId: this.sessionId, planId }))}
        >
          <span class="name">${title || strings.untitled}</span>
          <span class="facts">
            ${renderState(stateOfPlan(plan, isWaiting), strings)}
            <span>${strings.roundCount(rounds.length)}</span>
            ${comments > 0 ? html`<span>${strings.commentCount(comments)}</span>` : nothing}
            <span>${shownAt.toLocaleString(this.language, { dateStyle: 'medium', timeStyle: 'short' })}</span>
            ${path ? html`<span title=${path}>${fileNameOf(path)}</span>` : nothing}
          </span>
        </button>
      </li>
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'plan-list': PlanList;
  }
}
