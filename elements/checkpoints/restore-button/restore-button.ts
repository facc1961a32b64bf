import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { RestoreTarget } from '../../../host/contract/checkpoints/restores.js';
import { actionStyles } from '../../branches/message-action.js';
import { icon } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { targetStrings } from '../button-strings.js';
import { RestoreRequestEvent } from '../events.js';

/**
 * A quiet button under a turn, which asks for the restore dialog. It changes no file.
 *
 * @tag restore-button
 * @csspart button - The button.
 * @fires {RestoreRequestEvent} restore-request - It was pressed.
 */
export class RestoreButton extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, actionStyles];

  /** The files to go back to. Its kind names the button. */
  @property({ attribute: false }) target: RestoreTarget = { kind: 'before', sessionId: '', turn: 1 };

  /** Shows the name beside the icon. */
  @property({ type: Boolean, attribute: 'with-label' }) withLabel = false;

  protected override render(): TemplateResult {
    const { target, withLabel } = this;
    const label = this.translateWith(targetStrings)[target.kind];
    return html`
      <button
        part="button"
        class=${withLabel ? 'quiet' : 'icon'}
        aria-label=${label}
        title=${label}
        @click=${() => this.dispatchEvent(new RestoreRequestEvent(target))}
      >
        ${icon(target.kind === 'undo' ? 'undo' : 'rewind')} ${withLabel ? label : nothing}
      </button>
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'restore-button': RestoreButton;
  }
}
