import { css, html, type CSSResultGroup, type PropertyValues, type TemplateResult } from 'lit';
import { property, query } from 'lit/decorators.js';
import { ActionController } from '../../foundation/action-controller.js';
import { AlertController } from '../../foundation/alert.js';
import { icon } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { OwnValue } from '../../foundation/own-value.js';
import { popoverStyles } from '../../foundation/popover.js';
import { QueryController } from '../../foundation/query-controller.js';
import { toolButtonStyles } from '../../foundation/tool-button.js';
import { worded } from '../../foundation/worded.js';
import { ClarifyChangeEvent } from '../events.js';
import { clarifyStrings } from '../strings.js';

/** Removing the attribute unsets the property, and does not set it to false. */
const trueOrUnset = { fromAttribute: (value: string | null) => (value === null ? undefined : true) };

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

  /**
   * Whether it is on. Once set, it stands in place of the host's switch, until it is set to undefined.
   * @default false
   */
  @property({ type: Boolean, reflect: true, converter: trueOrUnset })
  get enabled(): boolean {
    return this.#state.client ? this.#state.value?.enabled === true : this.#enabled.value;
  }
  set enabled(value: boolean | undefined) {
    this.#enabled.set(value);
  }

  @query('button') private readonly button!: HTMLElement | null;

  readonly #enabled = new OwnValue(this, false);
  readonly #state = new QueryController(this, 'clarify', {
    given: () => (this.#enabled.given === undefined ? undefined : { enabled: this.#enabled.given }),
  });
  readonly #action = new ActionController(this);
  readonly #alert = new AlertController(this, {
    anchor: () => this.button,
    onDismiss: () => this.#action.clearFailure(),
  });

  protected override update(changed: PropertyValues): void {
    // Reflects a change that came from the host or the person, and so passed no setter.
    this.requestUpdate('enabled', this.hasAttribute('enabled'));
    super.update(changed);
  }

  protected override render(): TemplateResult {
    const strings = this.translateWith(clarifyStrings);
    const unread = this.#state.failure;
    const unsaved = this.#action.failure;
    return html`
      <button
        part="button"
        class="tool"
        role="switch"
        aria-checked=${this.enabled}
        aria-label=${strings.name}
        aria-busy=${this.#action.isBusy || this.#state.isLoading}
        title=${unread ? worded(unread, strings.loadFailed) : strings.hint(this.enabled)}
        @click=${() => this.#toggle()}
      >
        ${icon(unread ? 'changed' : 'question')}<span class="label">${strings.short}</span>
      </button>
      ${this.#alert.render(unsaved && worded(unsaved, strings.saveFailed))}
    `;
  }

  /** It shows as on only once it is, so that a prompt sent after that is sure to be covered. */
  async #toggle(): Promise<void> {
    const detail = { sessionId: this.sessionId, enabled: !this.enabled };
    await this.#action.run(async () => {
      if (this.#state.client) await this.#state.send('clarify/switch', detail);
      else this.#enabled.change(detail.enabled);
      this.dispatchEvent(new ClarifyChangeEvent(detail));
    });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'clarify-toggle': ClarifyToggle;
  }
}
