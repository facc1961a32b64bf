import { css, html, type CSSResultGroup, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { BranchTarget } from '../../host/contract/branches/index.js';
import { icon } from '../foundation/icons.js';
import { KitElement } from '../foundation/kit-element.js';
import type { AwaitableEvent } from '../foundation/kit-event.js';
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
`;

/** An icon button under a message, which is busy for as long as its listener is. */
export abstract class MessageAction extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, actionStyles];

  /** The session that holds the message. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** The message, the person's or the agent's. */
  @property({ attribute: 'message-id' }) messageId = '';

  /** The turn, from 1, for when there is no `messageId`. */
  @property({ type: Number }) turn: number | undefined;

  @state() private isBusy = false;

  protected abstract readonly action: 'edit' | 'retry';

  protected abstract createEvent(target: BranchTarget): AwaitableEvent<BranchTarget>;

  protected override render(): TemplateResult {
    const label = this.translateWith(branchStrings)[this.action];
    return html`<button
      part="button"
      class="icon"
      aria-label=${label}
      title=${label}
      aria-disabled=${this.isBusy}
      @click=${() => this.#request()}
    >
      ${icon(this.action)}
    </button>`;
  }

  async #request(): Promise<void> {
    if (this.isBusy) return;
    const { sessionId, messageId, turn } = this;
    const event = this.createEvent(messageId ? { sessionId, messageId } : { sessionId, turn });
    this.isBusy = true;
    this.dispatchEvent(event);
    await event.settled().finally(() => (this.isBusy = false));
  }
}
