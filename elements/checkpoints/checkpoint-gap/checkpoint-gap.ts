import { css, html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { TurnCheckpoint } from '../../../host/contract/checkpoints/turns.js';
import { KitElement } from '../../foundation/kit-element.js';
import { renderDetail } from '../../foundation/worded.js';
import { failureStyles } from '../failure-view.js';
import { isRefusal } from '../refusals.js';
import { checkpointStrings } from '../strings.js';

/**
 * A quiet line that says why a turn has no checkpoint, or why a folder gets none.
 *
 * @tag checkpoint-gap
 */
export class CheckpointGap extends KitElement {
  static override styles: CSSResultGroup = [
    KitElement.styles,
    failureStyles,
    css`
      :host {
        display: block;
        color: var(--_text-muted);
        font-size: 12px;
      }
      p {
        margin: 0;
      }
    `,
  ];

  /** Why there is none. Without it, the element shows nothing. */
  @property({ attribute: false }) gap: TurnCheckpoint['gap'];

  /** How many turns in a row the line speaks for. */
  @property({ type: Number }) turns = 1;

  protected override render(): TemplateResult | typeof nothing {
    if (!this.gap) return nothing;
    const strings = this.translateWith(checkpointStrings);
    const { reason, detail } = this.gap;
    const why = strings.gaps[reason];
    return html`
      <p>${isRefusal(reason) ? strings.refused(why) : strings.noCheckpoint(this.turns, why)}</p>
      ${renderDetail(detail, this.language)}
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'checkpoint-gap': CheckpointGap;
  }
}
