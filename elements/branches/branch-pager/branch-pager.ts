import { css, html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property, query } from 'lit/decorators.js';
import { ActionController } from '../../foundation/action-controller.js';
import { ownFailure } from '../../foundation/failure.js';
import { icon, iconButton } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { QueryController } from '../../foundation/query-controller.js';
import { leadToSession } from '../../foundation/session-open.js';
import { worded } from '../../foundation/worded.js';
import { BranchSelectEvent } from '../events.js';
import { actionStyles } from '../message-action.js';
import { branchStrings, type BranchStrings } from '../strings.js';

type Arrow = 'previous' | 'next';

const ARRIVAL_MS = 15_000;

/** The pager that a person is paging to. It takes focus, so the turn is in view and the same key goes on. */
let arrival: { sessionId: string; turn: number; arrow: Arrow; expires: number } | undefined;

/**
 * Moves between the versions of a turn, and shows which one this is. Takes no room where there is only one.
 *
 * @tag branch-pager
 * @fires {BranchSelectEvent} branch-select - The person chose the previous or next version.
 * @fires {SessionOpenEvent} session-open - No listener took `branch-select`, so that version is still to be shown.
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
    `,
  ];

  /** The session on screen. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** The turn, from 1, that the pager stands beside. */
  @property({ type: Number }) turn = 1;

  /** The session of each version, `sessionId` among them. By default a provided host supplies them. */
  @property({ attribute: false }) sessions: string[] | undefined;

  @query('[data-arrow=previous]') private readonly previousButton!: HTMLElement | null;
  @query('[data-arrow=next]') private readonly nextButton!: HTMLElement | null;

  readonly #branches = new QueryController(this, 'branches', {
    given: () => this.sessions && { points: [{ turn: this.turn, sessions: this.sessions }] },
  });
  /** The listener may still be loading the last version when the person pages on. */
  readonly #paging = new ActionController(this, { scope: () => `${this.sessionId} ${this.turn}`, whenBusy: 'overlap' });

  protected override updated(): void {
    if (arrival?.sessionId !== this.sessionId || arrival.turn !== this.turn || Date.now() > arrival.expires) return;
    const button = arrival.arrow === 'previous' ? this.previousButton : this.nextButton;
    if (!button) return;
    arrival = undefined;
    button.focus();
  }

  protected override render(): TemplateResult | typeof nothing {
    const strings = this.translateWith(branchStrings);
    const sessions = this.#branches.value?.points.find(({ turn }) => turn === this.turn)?.sessions ?? [];
    const index = sessions.indexOf(this.sessionId);
    if (index < 0 || sessions.length < 2) return this.#renderReadFailure(strings);
    const { failure } = this.#paging;
    return html`
      <span class="pager" role="group" aria-label=${strings.position(index + 1, sessions.length)}>
        ${this.#renderArrow('previous', sessions[index - 1], strings)}
        <span>${index + 1}/${sessions.length}</span>
        ${this.#renderArrow('next', sessions[index + 1], strings)}
        ${failure ? html`<span role="alert">${worded(failure, strings.pagerFailed)}</span>` : nothing}
      </span>
    `;
  }

  #renderReadFailure(strings: BranchStrings): TemplateResult | typeof nothing {
    const failure = ownFailure(this.#branches.failure);
    if (!failure) return nothing;
    return iconButton('changed', worded(failure, strings.branchesUnknown), () => void this.#branches.refresh());
  }

  #renderArrow(arrow: Arrow, target: string | undefined, strings: BranchStrings): TemplateResult {
    return html`
      <button
        class="icon"
        data-arrow=${arrow}
        aria-label=${strings[arrow]}
        title=${strings[arrow]}
        aria-disabled=${target === undefined}
        @click=${() => this.#select(arrow, target)}
      >
        ${icon(arrow)}
      </button>
    `;
  }

  async #select(arrow: Arrow, sessionId: string | undefined): Promise<void> {
    if (sessionId === undefined) return;
    const { turn } = this;
    arrival = { sessionId, turn, arrow, expires: Date.now() + ARRIVAL_MS };
    await this.#paging.run(() => leadToSession(this, new BranchSelectEvent({ sessionId, turn })));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'branch-pager': BranchPager;
  }
}
