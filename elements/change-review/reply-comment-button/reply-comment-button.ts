import { css, html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { draftKeyOf } from '../../../host/contract/feedback/subjects.js';
import { actionStyles } from '../../branches/message-action.js';
import { SharedBookController } from '../../feedback/shared-book.js';
import { icon } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { ReplyOpenEvent } from '../open-events.js';
import { openerStrings } from '../opener-strings.js';

const styles = css`
  .has-draft svg.icon {
    color: var(--_accent);
    fill: currentColor;
  }
`;

/**
 * "Comment on this reply", as an icon under one of the agent's replies. It is filled in while the reply has unsent
 * feedback.
 *
 * @tag reply-comment-button
 * @fires {ReplyOpenEvent} reply-open - The button was pressed.
 * @csspart button - The button.
 */
export class ReplyCommentButton extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, actionStyles, styles];

  /** The session that holds the reply. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** The reply. */
  @property({ attribute: 'message-id' }) messageId = '';

  /** Whether the reply has unsent feedback. By default its stored draft says. */
  @property({ attribute: false }) hasDraft: boolean | undefined;

  readonly #drafts = new SharedBookController(this);

  protected override render(): TemplateResult {
    const { sessionId, messageId } = this;
    const strings = this.translateWith(openerStrings);
    const hasDraft = this.hasDraft ?? this.#drafts.unsent.includes(draftKeyOf({ kind: 'reply', id: messageId }));
    return html`
      <button
        part="button"
        class="icon ${hasDraft ? 'has-draft' : ''}"
        aria-label=${strings.comment}
        aria-description=${hasDraft ? strings.hasDraft : nothing}
        title=${hasDraft ? `${strings.comment} · ${strings.hasDraft}` : strings.comment}
        @click=${() => this.dispatchEvent(new ReplyOpenEvent(sessionId, messageId))}
      >
        ${icon('comment')}
      </button>
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'reply-comment-button': ReplyCommentButton;
  }
}
