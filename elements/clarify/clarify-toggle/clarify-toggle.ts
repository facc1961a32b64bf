import { css, html, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { clarifyStrings } from '../strings.js';
import { icon } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { KitEvent } from '../../foundation/kit-event.js';
import { LiveController } from '../../foundation/live-controller.js';
import { ActionController, popoverStyles } from '../../foundation/popover.js';
import { toolButtonStyles } from '../../foundation/tool-button.js';

/** The switch was changed, and the host, if there is one, has saved it. */
export class ClarifyChangeEvent extends KitEvent<{ sessionId: string; enabled: boolean }> {
  constructor(detail: { sessionId: string; enabled: boolean }) {
    super('clarify-change', detail);
  }
}

/**
 * Switches follow-up clarification on or off for one session.
 *
 * @tag clarify-toggle
 * @fires {ClarifyChangeEvent} clarify-change - The switch was changed and saved.
 * @csspart button - The switch.
 */
export class ClarifyToggle extends KitElement {
  static override styles: CSSResultGroup = [
    KitElement.styles,
    toolButtonStyles,
    popoverStyles,
    css`
      button.tool[aria-checked='true'] {
        background: var(--_accent-tint);
        color: var(--_accent-text);
      }
      button[aria-checked='true'] svg {
        stroke-width: 1.8;
      }
      @media (forced-colors: active) {
        button[aria-checked='true'] {
          outline: 1px solid;
        }
      }
    `,
  ];

  /** The session. With a provided host, the switch is the host's. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** Whether it is on. */
  @property({ type: Boolean, reflect: true }) enabled = false;

  readonly #live = new LiveController(this, 'clarify');
  readonly #action = new ActionController(this);

  protected override update(changed: Map<PropertyKey, unknown>): void {
    // Here and not in `willUpdate`, which runs before the controller has followed a new session.
    if (this.#live.client) this.enabled = this.#live.reading.value?.enabled ?? false;
    super.update(changed);
  }

  protected override render(): TemplateResult {
    const strings = this.translateWith(clarifyStrings);
    const { value, error } = this.#live.reading;
    const isUnknown = this.#live.client !== undefined && !value;
    return html`
      <button
        part="button"
        class="tool"
        role="switch"
        aria-checked=${this.enabled}
        aria-label=${strings.name}
        aria-busy=${this.#action.isBusy || (isUnknown && error === undefined)}
        title=${isUnknown && error !== undefined ? strings.loadFailed(error) : strings.hint(this.enabled)}
        @click=${() => this.#toggle()}
      >
        ${icon(isUnknown && error !== undefined ? 'changed' : 'question')}<span class="label">${strings.short}</span>
      </button>
      ${this.#action.render()}
    `;
  }

  /** It shows as on only once it is, so that a prompt sent after that is sure to be covered. */
  #toggle(): Promise<void> {
    const detail = { sessionId: this.sessionId, enabled: !this.enabled };
    return this.#action.run(async () => {
      await this.#live.client?.post('clarify/switch', detail);
      await this.#live.refresh();
      this.enabled = detail.enabled;
      this.dispatchEvent(new ClarifyChangeEvent(detail));
    }, this.translateWith(clarifyStrings).saveFailed);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'clarify-toggle': ClarifyToggle;
  }
  interface HTMLElementEventMap {
    'clarify-change': ClarifyChangeEvent;
  }
}
