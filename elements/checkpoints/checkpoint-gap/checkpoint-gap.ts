import { css, html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { TurnCheckpoint } from '../../../host/contract/checkpoints/turns.js';
import { KitElement } from '../../foundation/kit-element.js';
import { QueryController } from '../../foundation/query-controller.js';
import { renderDetail } from '../../foundation/worded.js';
import { failureStyles } from '../failure-view.js';
import { isRefusal } from '../refusals.js';
import { checkpointStrings } from '../strings.js';
import { marksOf } from '../turn-marks.js';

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

  /** The session. A provided host is asked about `turn`. Of several turns that lack one for one reason, only one says so. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** The turn, from 1. */
  @property({ type: Number }) turn = 1;

  /** Why there is none. With it, the host is not asked. */
  @property({ attribute: false }) gap: TurnCheckpoint['gap'];

  /** How many turns in a row the line speaks for. */
  @property({ type: Number }) turns = 1;

  readonly #checkpoints = new QueryController(this, 'checkpoints', {
    input: () => (this.sessionId && !this.gap ? { sessionId: this.sessionId } : undefined),
  });

  protected override render(): TemplateResult | typeof nothing {
    const { value } = this.#checkpoints;
    const { gap, turns } = (value && marksOf(value).gaps.get(this.turn)) ?? this;
    if (!gap) return nothing;
    const strings = this.translateWith(checkpointStrings);
    const { reason, detail } = gap;
    const why = strings.gaps[reason];
    return html`
      <p>${isRefusal(reason) ? strings.refused(why) : strings.noCheckpoint(turns, why)}</p>
      ${renderDetail(detail, this.language)}
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'checkpoint-gap': CheckpointGap;
  }
}
