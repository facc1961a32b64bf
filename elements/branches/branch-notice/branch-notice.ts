import { css, html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { BranchNoticeCloseEvent, type BranchOutcome } from '../events.js';
import { branchStrings } from '../strings.js';
import { CopyController } from '../../foundation/clipboard.js';
import { dockRowStyles } from '../../foundation/dock-styles.js';
import { KitElement } from '../../foundation/kit-element.js';

/**
 * Says, in a new branch, what was not sent and why. Shows nothing if everything was.
 *
 * @tag branch-notice
 * @fires {BranchNoticeCloseEvent} branch-notice-close - The person dismissed the notice.
 */
export class BranchNotice extends KitElement {
  static override styles: CSSResultGroup = [
    KitElement.styles,
    dockRowStyles,
    css`
      .quotes {
        max-height: 96px;
        margin-top: 4px;
        overflow: auto;
      }
      blockquote {
        margin: 0 0 2px;
        padding-left: 8px;
        border-left: 2px solid var(--_text-faint);
        white-space: pre-wrap;
      }
    `,
  ];

  /** The `detail` of the dialog's `branch-created` event. A dialog under the same provider sets it. */
  @property({ attribute: false }) outcome: BranchOutcome | undefined;

  readonly #copier = new CopyController(this);

  protected override render(): TemplateResult | typeof nothing {
    if (!this.outcome) return nothing;
    const { held, detail, text, imageCount, steering, goesBack, dropsFeedback } = this.outcome;
    if (!held && !goesBack && !dropsFeedback && steering.length === 0) return nothing;
    const strings = this.translateWith(branchStrings);
    const unsent = [...(held ? [text] : []), ...steering].join('\n\n');
    const images = imageCount > 0 ? strings.heldImages(imageCount) : nothing;
    const steered = html`
      <p>${strings.steering}</p>
      <div class="quotes" tabindex="0">${steering.map((words) => html`<blockquote>${words}</blockquote>`)}</div>
    `;
    const copyButton = html`
      <button class="quiet" @click=${() => this.#copier.copy(unsent)}>${strings[this.#copier.state]}</button>
    `;
    return html`
      <div class="dock-row notice ${held ? '' : 'info'}" role=${held ? 'alert' : 'status'}>
        <div class="words">
          ${held ? html`<p>${strings.held[held]} ${detail} ${images}</p>` : nothing}
          ${dropsFeedback ? html`<p>${strings.dropsFeedback}</p>` : nothing}
          ${goesBack ? html`<p>${strings.goesBack}</p>` : nothing} ${steering.length > 0 ? steered : nothing}
        </div>
        ${unsent ? copyButton : nothing}
        <button class="quiet" @click=${() => this.#close()}>${strings.dismiss}</button>
      </div>
    `;
  }

  #close(): void {
    this.outcome = undefined;
    this.dispatchEvent(new BranchNoticeCloseEvent());
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'branch-notice': BranchNotice;
  }
}
