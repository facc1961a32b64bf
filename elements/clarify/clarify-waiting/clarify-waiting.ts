import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property, queryAll } from 'lit/decorators.js';
import type { ClarifyState, QuestionCard } from '../../../host/contract/clarify/index.js';
import { ActionController } from '../../foundation/action-controller.js';
import { AlertController } from '../../foundation/alert.js';
import { ownFailure } from '../../foundation/failure.js';
import { icon, iconButton } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { dispatchAndWait } from '../../foundation/kit-event.js';
import { popoverBeside } from '../../foundation/placement.js';
import { popoverStyles } from '../../foundation/popover.js';
import { QueryController } from '../../foundation/query-controller.js';
import { worded } from '../../foundation/worded.js';
import { ClarifyDefaultsEvent } from '../events.js';
import { clarifyStrings, type ClarifyStrings } from '../strings.js';
import { waitingStyles } from './styles.js';

/** What the agent is waiting for, in words. */
interface Wait {
  title: string;
  asked: string[];
  isOnPlan: boolean;
  /** The background work that goes on. */
  jobs: string[];
  warning: string | undefined;
}

function waitOf(state: Partial<ClarifyState>, strings: ClarifyStrings): Wait | undefined {
  const { waitingFor = [], isWaitingOnPlan = false, stillRunning = [] } = state;
  if (!isWaitingOnPlan && waitingFor.length === 0) return undefined;
  return {
    title: isWaitingOnPlan ? strings.waitingOnPlan : strings.waiting,
    asked: isWaitingOnPlan ? [strings.planHint] : waitingFor,
    isOnPlan: isWaitingOnPlan,
    jobs: stillRunning,
    warning: stillRunning.length > 0 ? `${strings.cannotHold} ${stillRunning.join('; ')}` : undefined,
  };
}

/**
 * Shows that the agent may change nothing until the person answers, and offers to let it go on. Otherwise shows nothing.
 * It names any background work that the wait cannot hold.
 *
 * @tag clarify-waiting
 * @fires {ClarifyDefaultsEvent} clarify-defaults - The person chose "Use defaults".
 */
export class ClarifyWaiting extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, popoverStyles, waitingStyles];

  /** The session. With a provided host, the host says what its agent is waiting for. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** The unanswered questions, in place of the host's account. */
  @property({ attribute: false }) questions: string[] | undefined;

  /** Gives what the person has chosen or typed on the page's question card. "Use defaults" fills in only the rest. */
  @property({ attribute: false }) readCard: (() => QuestionCard | undefined) | undefined;

  /** The pill, and the icon that takes its place in a narrow header. */
  @queryAll('.pill, .compact') private readonly controls!: NodeListOf<HTMLElement>;

  readonly #state = new QueryController(this, 'clarify', {
    given: () => this.questions && { waitingFor: this.questions },
  });
  readonly #action = new ActionController(this);
  readonly #alert = new AlertController(this, {
    anchor: () => this.#shownControl,
    onDismiss: () => this.#action.clearFailure(),
  });

  get #shownControl(): HTMLElement | undefined {
    return [...this.controls].find((control) => control.checkVisibility());
  }

  protected override render(): TemplateResult {
    const strings = this.translateWith(clarifyStrings);
    const wait = waitOf(this.#state.value ?? {}, strings);
    const status = [wait?.title, wait?.warning].filter(Boolean).join('. ');
    const { failure } = this.#action;
    // The live region is always there, since one that arrives with its text is often not read out.
    return html`
      <span class="visually-hidden" role="status">${status || nothing}</span>
      ${wait ? this.#renderWait(wait, strings) : this.#renderReadFailure(strings)}
      ${this.#alert.render(failure && worded(failure, strings.releaseFailed))}
    `;
  }

  #renderReadFailure(strings: ClarifyStrings): TemplateResult | typeof nothing {
    const failure = ownFailure(this.#state.failure);
    if (!failure) return nothing;
    return iconButton('changed', worded(failure, strings.waitUnknown), () => void this.#state.refresh());
  }

  #renderWait({ title, asked, isOnPlan, jobs, warning }: Wait, strings: ClarifyStrings): TemplateResult {
    const hasJobs = jobs.length > 0;
    const releaseButton = html`
      <button
        class="small"
        aria-disabled=${this.#action.isBusy}
        aria-description=${asked.join(' ')}
        @click=${(event: MouseEvent) => this.#release(event)}
      >
        ${strings.useDefaults}
      </button>
    `;
    const release = isOnPlan ? nothing : releaseButton;
    const jobsButton = html`
      <button class="small jobs" popovertarget="details" title=${warning ?? nothing}>
        ${icon('changed')}<span>${strings.notHeld(jobs.length)}</span>
      </button>
    `;
    const jobList = html`
      <div class="running">
        <p>${strings.cannotHold}</p>
        <ul>
          ${jobs.map((name) => html`<li><code>${name}</code></li>`)}
        </ul>
      </div>
    `;
    return html`
      <span class="pill ${isOnPlan && !hasJobs ? 'bare' : ''}" title=${asked.join('\n')}>
        <span class="words" aria-hidden="true">${title}</span>
        ${hasJobs ? jobsButton : nothing} ${release}
      </span>
      <button
        class="icon compact"
        popovertarget="details"
        aria-label=${title}
        aria-description=${warning ?? nothing}
        title=${title}
      >
        ${icon(hasJobs ? 'changed' : 'question')}
      </button>
      <div id="details" class="details" popover ${popoverBeside(() => this.#shownControl)}>
        <strong>${title}</strong>
        ${asked.map((text) => html`<p>${text}</p>`)} ${hasJobs ? jobList : nothing} ${release}
      </div>
    `;
  }

  async #release({ detail: clicks }: MouseEvent): Promise<void> {
    // The second click of a double click could land on the agent's next question.
    if (clicks > 1) return;
    const { sessionId } = this;
    await this.#action.run(async () => {
      if (this.#state.client) await this.#state.send('clarify/defaults', { sessionId, card: this.readCard?.() });
      await dispatchAndWait(this, new ClarifyDefaultsEvent({ sessionId }));
    });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'clarify-waiting': ClarifyWaiting;
  }
}
