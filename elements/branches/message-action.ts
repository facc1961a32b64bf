import { css, html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { BranchTarget } from '../../host/contract/branches/index.js';
import { ActionController } from '../foundation/action-controller.js';
import { icon } from '../foundation/icons.js';
import { KitElement } from '../foundation/kit-element.js';
import { dispatchAndWait, type AwaitableEvent } from '../foundation/kit-event.js';
import { worded } from '../foundation/worded.js';
import { branchStrings } from './strings.js';

/** The size and colours of the icon buttons under a message in DSH. */
export const actionStyles = css`
  :host {
    display: inline-flex;
    flex: none;
    align-items: center;
  }
  button.icon {
    border: 0;
    color: var(--_text-faint);
  }
  button.icon:hover {
    color: var(--_text-muted);
  }
  button.icon[aria-disabled='true']:hover {
    background: none;
    color: var(--_text-faint);
  }
  [role='alert'] {
    margin-inline: 6px;
    color: var(--_danger-text);
    font-size: 12px;
    line-height: 1.15;
  }
`;

/** An icon button under a message, which is busy for as long as its listener is, and says if that fails. */
export abstract class MessageAction extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, actionStyles];

  /** The session that holds the message. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** The message, the person's or the agent's. */
  @property({ attribute: 'message-id' }) messageId = '';

  /** The turn, from 1, for when there is no `messageId`. */
  @property({ type: Number }) turn: number | undefined;

  readonly #request = new ActionController(this, { scope: () => JSON.stringify(this.#target) });

  protected abstract readonly action: 'edit' | 'retry';

  protected abstract createEvent(target: BranchTarget): AwaitableEvent<BranchTarget>;

  get #target(): BranchTarget {
    const { sessionId, messageId, turn } = this;
    return messageId ? { sessionId, messageId } : { sessionId, turn };
  }

  protected override render(): TemplateResult {
    const strings = this.translateWith(branchStrings);
    const label = strings[this.action];
    const { isBusy, failure } = this.#request;
    return html`
      <button
        part="button"
        class="icon"
        aria-label=${label}
        title=${label}
        aria-disabled=${isBusy}
        @click=${() => this.#request.run(() => dispatchAndWait(this, this.createEvent(this.#target)))}
      >
        ${icon(this.action)}
      </button>
      ${failure ? html`<span role="alert">${worded(failure, strings.failed)}</span>` : nothing}
    `;
  }
}
