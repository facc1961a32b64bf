import { css, html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { ChangeSummary } from '../../../host/contract/change-review/index.js';
import { ownFailure } from '../../foundation/failure.js';
import { icon } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { QueryController } from '../../foundation/query-controller.js';
import { worded } from '../../foundation/worded.js';
import { ChangesOpenEvent } from '../open-events.js';
import { openerStrings } from '../opener-strings.js';

const styles = css`
  :host,
  span {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 8px;
    font-size: 13px;
  }
  .added {
    color: var(--_success-text);
  }
  .removed {
    color: var(--_danger-text);
  }
`;

/**
 * One quiet row for a turn that changed files: how many, the lines added and removed, and "Review changes".
 * Shows nothing for any other turn. All the rows of a session share one request.
 *
 * @tag turn-changes
 * @fires {ChangesOpenEvent} changes-open - The button was pressed.
 * @csspart summary - The counts.
 */
export class TurnChanges extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, styles];

  /** The session that holds the turn. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** The turn, from 1. */
  @property({ type: Number }) turn = 1;

  /** What the session's turns changed, in place of the host's. */
  @property({ attribute: false }) summary: ChangeSummary | undefined;

  readonly #summary = new QueryController(this, 'change-review', { given: () => this.summary });

  protected override render(): TemplateResult | typeof nothing {
    const strings = this.translateWith(openerStrings);
    const changed = this.#summary.value?.turns.find(({ turn }) => turn === this.turn);
    const failure = ownFailure(this.#summary.failure);
    if (!changed) return failure ? html`<span class="muted">${worded(failure, strings.unread)}</span>` : nothing;
    const format = (count: number): string => count.toLocaleString(this.language);
    const { files, added, removed, isPartial } = changed;
    const lines = (name: string, sign: string, count: number): TemplateResult | typeof nothing =>
      isPartial || count === 0 ? nothing : html`<span class=${name}>${sign}${format(count)}</span>`;
    return html`
      <span id="summary" class="muted" part="summary">
        ${icon('diff')}${strings.files(format(files))} ${lines('added', '+', added)} ${lines('removed', '−', removed)}
      </span>
      <button
        class="small"
        aria-describedby="summary"
        @click=${() => this.dispatchEvent(new ChangesOpenEvent(this.sessionId, this.turn))}
      >
        ${strings.review}
      </button>
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'turn-changes': TurnChanges;
  }
}
