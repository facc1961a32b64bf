import { css, html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { messageOf } from '../../../host/contract/errors.js';
import { BranchSelectEvent } from '../events.js';
import { actionStyles } from '../message-action.js';
import { branchStrings } from '../strings.js';
import { icon } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { LiveController } from '../../foundation/live-controller.js';

type Arrow = 'previous' | 'next';

const ARRIVAL_MS = 15_000;

/** The pager that a person is paging to. It takes focus, so the turn is in view and the same key goes on. */
let arrival: { sessionId: string; turn: number; arrow: Arrow; expires: number } | undefined;

/**
 * Moves between the versions of a turn, and shows which one this is. Takes no room where there is only one.
 *
 * @tag branch-pager
 * @fires {BranchSelectEvent} branch-select - The person chose the previous or next version.
 */
export class BranchPager extends KitElement {
  static override styles: CSSResultGroup = [
    KitElement.styles,
    actionStyles,
    css`
      :host {
        display: contents;
      }
      .pager {
        display: inline-flex;
        align-items: center;
        color: var(--_text-muted);
        font-size: 13px;
        font-variant-numeric: tabular-nums;
      }
      button.icon {
        width: 24px;
      }
      [role='alert'] {
        margin-inline: 6px;
        color: var(--_danger-text);
        font-size: 12px;
        line-height: 1.15;
      }
    `,
  ];

  /** The session on screen. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** The turn, from 1, that the pager stands beside. */
  @property({ type: Number }) turn = 1;

  /** The session of each version, `sessionId` among them. By default a provided host supplies them. */
  @property({ attribute: false }) sessions: string[] | undefined;

  @state() private failure: string | undefined;

  readonly #branches = new LiveController(this, 'branches', () =>
    this.sessions || !this.sessionId ? undefined : { sessionId: this.sessionId },
  );

  protected override updated(): void {
    if (arrival?.sessionId !== this.sessionId || arrival.turn !== this.turn || Date.now() > arrival.expires) return;
    const button = this.renderRoot.querySelector<HTMLElement>(`[data-arrow=${arrival.arrow}]`);
    if (!button) return;
    arrival = undefined;
    button.focus();
  }

  protected override render(): TemplateResult | typeof nothing {
    const { points = [] } = this.#branches.reading.value ?? {};
    const sessions = this.sessions ?? points.find(({ turn }) => turn === this.turn)?.sessions ?? [];
    const index = sessions.indexOf(this.sessionId);
    if (index < 0 || sessions.length < 2) return nothing;
    const strings = this.translateWith(branchStrings);
    const arrow = (name: Arrow, target: string | undefined): TemplateResult => html`
      <button
        class="icon"
        data-arrow=${name}
        aria-label=${strings[name]}
        title=${strings[name]}
        aria-disabled=${target === undefined}
        @click=${() => this.#select(name, target)}
      >
        ${icon(name)}
      </button>
    `;
    return html`
      <span class="pager" role="group" aria-label=${strings.position(index + 1, sessions.length)}>
        ${arrow('previous', sessions[index - 1])}<span>${index + 1}/${sessions.length}</span>${arrow('next', sessions[index + 1])}
        ${this.failure === undefined ? nothing : html`<span role="alert">${strings.pagerFailed(this.failure)}</span>`}
      </span>
    `;
  }

  async #select(arrow: Arrow, sessionId: string | undefined): Promise<void> {
    if (sessionId === undefined) return;
    arrival = { sessionId, turn: this.turn, arrow, expires: Date.now() + ARRIVAL_MS };
    const event = new BranchSelectEvent({ sessionId, turn: this.turn });
    this.dispatchEvent(event);
    this.failure = await event.settled().then(() => undefined, messageOf);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'branch-pager': BranchPager;
  }
}
