import { css, html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { ClarifyState, QuestionCard } from '../../../host/contract/clarify/index.js';
import { KitError } from '../../../host/contract/errors.js';
import { clarifyStrings } from '../strings.js';
import { icon } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { AwaitableEvent } from '../../foundation/kit-event.js';
import { LiveController } from '../../foundation/live-controller.js';
import { popoverBeside } from '../../foundation/placement.js';
import { ActionController, popoverStyles } from '../../foundation/popover.js';

/** The person lets the agent go on with its recommended defaults. A provided host has already told it. */
export class ClarifyDefaultsEvent extends AwaitableEvent<{ sessionId: string }> {
  constructor(detail: { sessionId: string }) {
    super('clarify-defaults', detail);
  }
}

/**
 * Shows that the agent may change nothing until the person answers, and offers to let it go on. Otherwise shows nothing.
 * It names any background work that the wait cannot hold.
 *
 * @tag clarify-waiting
 * @fires {ClarifyDefaultsEvent} clarify-defaults - The person chose "Use defaults".
 */
export class ClarifyWaiting extends KitElement {
  static override styles: CSSResultGroup = [
    KitElement.styles,
    popoverStyles,
    css`
      :host {
        display: contents;
      }
      .pill {
        display: inline-flex;
        align-items: center;
        gap: 6px;
        min-width: 0;
        padding: 2px 2px 2px 10px;
        border-radius: 14px;
        background: var(--_warning-tint);
        font-size: 12px;
        white-space: nowrap;
      }
      .pill::before {
        content: '';
        flex: none;
        width: 6px;
        height: 6px;
        border-radius: 50%;
        background: var(--_warning);
      }
      .words {
        overflow: hidden;
        text-overflow: ellipsis;
      }
      button.small {
        flex: none;
        min-height: 24px;
        padding: 0 8px;
        background: var(--_surface);
      }
      .pill.bare {
        padding: 5px 10px;
      }
      button.compact {
        display: none;
        background: var(--_warning-tint);
        color: var(--_warning-text);
      }
      .details {
        width: 300px;
        padding: 12px 14px;
        font-size: 13px;
        overflow-wrap: anywhere;
      }
      .details p {
        margin: 4px 0 8px;
      }
      button.jobs {
        gap: 4px;
        color: var(--_warning-text);
      }
      .running {
        margin: 0 0 10px;
        padding: 4px 10px 8px;
        border-radius: 8px;
        background: var(--_warning-tint);
      }
      .running p {
        margin-bottom: 4px;
      }
      .running ul {
        margin: 0;
        padding-left: 16px;
      }
      .running code {
        font-family: var(--_font-code);
        font-size: 12px;
      }
      @media (width < 1200px) {
        button.jobs span {
          position: absolute;
          width: 1px;
          overflow: hidden;
          clip-path: inset(50%);
        }
      }
      @media (width < 900px) {
        .pill {
          display: none;
        }
        button.compact {
          display: inline-flex;
        }
      }
    `,
  ];

  /** The session. With a provided host, the host says what its agent is waiting for. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** The unanswered questions, in place of the host's account. */
  @property({ attribute: false }) questions: string[] | undefined;

  /** Gives what the person has chosen or typed on the page's question card. "Use defaults" fills in only the rest. */
  @property({ attribute: false }) readCard: (() => QuestionCard | undefined) | undefined;

  readonly #live = new LiveController(this, 'clarify');
  readonly #action = new ActionController(this);

  protected override render(): TemplateResult {
    const strings = this.translateWith(clarifyStrings);
    const state = this.questions ? { waitingFor: this.questions } : this.#live.reading.value;
    const { waitingFor = [], isWaitingOnPlan = false, stillRunning = [] }: Partial<ClarifyState> = state ?? {};
    const isWaiting = isWaitingOnPlan || waitingFor.length > 0;
    const hasJobs = stillRunning.length > 0;
    const words = isWaitingOnPlan ? strings.waitingOnPlan : strings.waiting;
    const asked = isWaitingOnPlan ? [strings.planHint] : waitingFor;
    const warning = hasJobs ? `${strings.cannotHold} ${stillRunning.join('; ')}` : undefined;
    const release = isWaitingOnPlan
      ? nothing
      : html`<button
          class="small"
          aria-disabled=${this.#action.isBusy}
          aria-description=${asked.join(' ')}
          @click=${(event: MouseEvent) => this.#release(event)}
        >
          ${strings.useDefaults}
        </button>`;
    const notHeld = strings.notHeld(stillRunning.length);
    const jobsButton = html`<button class="small jobs" popovertarget="details" title=${warning ?? nothing}>
      ${icon('changed')}<span>${notHeld}</span>
    </button>`;
    const jobs = html`<div class="running">
      <p>${strings.cannotHold}</p>
      <ul>
        ${stillRunning.map((name) => html`<li><code>${name}</code></li>`)}
      </ul>
    </div>`;
    // A narrow header has room for one icon.
    const shown = html`
      <span class="pill ${isWaitingOnPlan && !hasJobs ? 'bare' : ''}" title=${asked.join('\n')}
        ><span class="words" aria-hidden="true">${words}</span>${hasJobs ? jobsButton : nothing}${release}</span
      >
      <button
        class="icon compact"
        popovertarget="details"
        aria-label=${words}
        aria-description=${warning ?? nothing}
        title=${words}
      >
        ${icon(hasJobs ? 'changed' : 'question')}
      </button>
      <div id="details" class="details" popover ${popoverBeside(() => this.#shownControl())}>
        <strong>${words}</strong>${asked.map((text) => html`<p>${text}</p>`)}${hasJobs ? jobs : nothing}${release}
      </div>
    `;
    const status = warning === undefined ? words : `${words}. ${warning}`;
    // The live region is always there, since one that arrives with its text is often not read out.
    return html`<span class="visually-hidden" role="status">${isWaiting ? status : nothing}</span
      >${isWaiting ? shown : nothing} ${this.#action.render()}`;
  }

  #shownControl(): Element | undefined {
    return [...this.renderRoot.querySelectorAll('.pill, .compact')].find((control) => control.checkVisibility());
  }

  async #release({ detail: clicks }: MouseEvent): Promise<void> {
    // The second click of a double click could land on the agent's next question.
    if (clicks > 1) return;
    const event = new ClarifyDefaultsEvent({ sessionId: this.sessionId });
    await this.#action.run(async () => {
      if (!this.questions) await this.#tellHost();
      this.dispatchEvent(event);
      await Promise.all([event.settled(), this.#live.refresh()]);
    }, this.translateWith(clarifyStrings).releaseFailed);
  }

  async #tellHost(): Promise<void> {
    try {
      await this.#live.client?.post('clarify/defaults', { sessionId: this.sessionId, card: this.readCard?.() });
    } catch (cause) {
      const { answersDiffer, cardUnreadable } = this.translateWith(clarifyStrings);
      const code = cause instanceof KitError ? cause.code : undefined;
      if (code === 'CLARIFY_ANSWERS_DIFFER') throw new Error(answersDiffer, { cause });
      if (code === 'CLARIFY_CARD_UNREADABLE') throw new Error(cardUnreadable, { cause });
      throw cause;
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
