import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { ChangeSummary } from '../../../host/contract/change-review/index.js';
import { ownFailure } from '../../foundation/failure.js';
import { icon } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { QueryController } from '../../foundation/query-controller.js';
import { toolButtonStyles } from '../../foundation/tool-button.js';
import { worded } from '../../foundation/worded.js';
import { ChangesOpenEvent } from '../open-events.js';
import { openerStrings } from '../opener-strings.js';

/**
 * A compact button for a session's header, which leads to all of its changes. Shows nothing until a turn has changed
 * a file.
 *
 * @tag changes-button
 * @fires {ChangesOpenEvent} changes-open - The button was pressed.
 */
export class ChangesButton extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, toolButtonStyles];

  /** The session whose changes it leads to. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** What the session's turns changed, in place of the host's. */
  @property({ attribute: false }) summary: ChangeSummary | undefined;

  readonly #summary = new QueryController(this, 'change-review', { given: () => this.summary });

  protected override render(): TemplateResult | typeof nothing {
    const strings = this.translateWith(openerStrings);
    const turns = this.#summary.value?.turns.length ?? 0;
    const failure = ownFailure(this.#summary.failure);
    if (turns === 0 && !failure) return nothing;
    return html`
      <button
        class="tool"
        aria-label=${strings.changes}
        title=${failure ? worded(failure, strings.unread) : strings.turns(turns)}
        @click=${() => this.dispatchEvent(new ChangesOpenEvent(this.sessionId, 'session'))}
      >
        ${icon('diff')}<span class="label">${strings.changes}</span>
      </button>
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'changes-button': ChangesButton;
  }
}
