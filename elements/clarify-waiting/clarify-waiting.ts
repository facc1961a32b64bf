import { css, html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { clarifyStrings } from '../clarifying/strings.js';
import { icon } from '../foundation/icons.js';
import { KitElement } from '../foundation/kit-element.js';
import { AwaitableEvent } from '../foundation/kit-event.js';
import { LiveController } from '../foundation/live-controller.js';
import { ActionController, placeBeside, popoverStyles } from '../foundation/popover.js';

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
      .pill.bare { padding: 5px 10px; }
      button.compact { display: none; background: var(--_warning-tint); color: var(--_warning-text); }
      .details { width: 300px; padding: 12px 14px; font-size: 13px; overflow-wrap: anywhere; }
      .details p { margin: 4px 0 8px; }
      @media (width < 900px) {
        .pill { display: none; }
        button.compact { display: inline-flex; }
      }
    `,
  ];

  /** The session. With a provided host, the host says what its agent is waiting for. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** The unanswered questions, in place of the host's account. */
  @property({ attribute: false }) questions: string[] | undefined;

  readonly #live = new LiveController(this, 'clarify');
  readonly #action = new ActionController(this);

  protected override render(): TemplateResult {
    const strings = this.translateWith(clarifyStrings);
    const { waitingFor = [], isWaitingOnPlan = false } = this.questions
      ? { waitingFor: this.questions }
      : (this.#live.reading.value ?? {});
    const isWaiting = isWaitingOnPlan || waitingFor.length > 0;
    const words = isWaitingOnPlan ? strings.waitingOnPlan : strings.waiting;
    const asked = isWaitingOnPlan ? [strings.planHint] : waitingFor;
    const release = isWaitingOnPlan
      ? nothing
      : html`<button class="small" aria-disabled=${this.#action.isBusy} aria-description=${asked.join(' ')} @click=${() => this.#release()}>${strings.useDefaults}</button>`;
    const place = ({ target }: Event): void =>
      placeBeside(target as HTMLElement, this.renderRoot.querySelector('.compact') ?? this);
    // A narrow header has room for one icon.
    const shown = html`
      <span class="pill ${isWaitingOnPlan ? 'bare' : ''}" title=${asked.join('\n')}><span class="words" aria-hidden="true">${words}</span>${release}</span>
      <button class="icon compact" popovertarget="details" aria-label=${words} title=${words}>${icon('question')}</button>
      <div id="details" class="details" popover @toggle=${place}><strong>${words}</strong>${asked.map((text) => html`<p>${text}</p>`)}${release}</div>
    `;
    // The live region is always there, since one that arrives with its text is often not read out.
    return html`<span class="visually-hidden" role="status">${isWaiting ? words : nothing}</span>${isWaiting ? shown : nothing} ${this.#action.render()}`;
  }

  #release(): Promise<void> {
    const event = new ClarifyDefaultsEvent({ sessionId: this.sessionId });
    return this.#action.run(async () => {
      if (!this.questions) await this.#live.client?.post('clarify/defaults', event.detail);
      this.dispatchEvent(event);
      await Promise.all([event.settled(), this.#live.refresh()]);
    }, this.translateWith(clarifyStrings).releaseFailed);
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
