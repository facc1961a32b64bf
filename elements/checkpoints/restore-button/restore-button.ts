import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { RestoreTarget } from '../../../host/contract/checkpoints/restores.js';
import { actionStyles } from '../../branches/message-action.js';
import { icon } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { QueryController } from '../../foundation/query-controller.js';
import { targetStrings } from '../button-strings.js';
import { RestoreRequestEvent } from '../events.js';
import { canRestore, marksOf } from '../turn-marks.js';

/**
 * A quiet button under a turn, which asks for the restore dialog. It changes no file.
 *
 * @tag restore-button
 * @csspart button - The button.
 * @fires {RestoreRequestEvent} restore-request - It was pressed.
 */
export class RestoreButton extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, actionStyles];

  /** The session. With a provided host, the button shows only if `turn` or a later one has something to restore. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** The turn to go back to the start of, from 1. */
  @property({ type: Number }) turn = 1;

  /** The files to go back to, in place of `sessionId` and `turn`. Its kind names the button. */
  @property({ attribute: false }) target: RestoreTarget = { kind: 'before', sessionId: '', turn: 1 };

  /** Shows the name beside the icon. */
  @property({ type: Boolean, attribute: 'with-label' }) withLabel = false;

  readonly #checkpoints = new QueryController(this, 'checkpoints', {
    input: () => (this.sessionId && !this.target.sessionId ? { sessionId: this.sessionId } : undefined),
  });

  protected override render(): TemplateResult | typeof nothing {
    const { sessionId, turn, withLabel } = this;
    const { client, value } = this.#checkpoints;
    if (client && !(value && canRestore(marksOf(value), turn))) return nothing;
    const target: RestoreTarget =
      sessionId && !this.target.sessionId ? { kind: 'before', sessionId, turn } : this.target;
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
