import { html, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { ChangeScope } from '../../../host/contract/change-review/index.js';
import { iconButton } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { QueryController } from '../../foundation/query-controller.js';
import { ChangesCloseEvent } from '../events.js';

/**
 * Lists the files that an agent changed.
 *
 * @tag change-review-panel
 * @fires {ChangesCloseEvent} changes-close - The person closed the review.
 */
export class ChangeReviewPanel extends KitElement {
  /** The session whose changes the host gives. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** Which turns to show: a turn's number, `session`, `since-approval` or `since-review`. */
  @property() scope: ChangeScope = 'session';

  /** Whether the panel fills the box that it is in, with no border. */
  @property({ type: Boolean, attribute: 'fills-page', reflect: true }) fillsPage = false;

  /** Whether the panel takes focus when it appears. */
  @property({ type: Boolean, attribute: 'takes-focus' }) takesFocus = false;

  readonly #changes = new QueryController(this, 'change-review/changes', {
    input: () => (this.sessionId ? { sessionId: this.sessionId, scope: this.scope } : undefined),
  });

  protected override render(): TemplateResult {
    const label = this.translateWith({ en: 'Close', zh: '关闭' });
    return html`
      ${iconButton('close', label, () => this.dispatchEvent(new ChangesCloseEvent()))}
      <ul>
        ${this.#changes.value?.files.map(({ path }) => html`<li>${path}</li>`)}
      </ul>
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'change-review-panel': ChangeReviewPanel;
  }
}
