import { css, html, nothing, type CSSResultGroup, type PropertyValues, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { TaskContract } from '../../../host/contract/requirements/index.js';
import { icon } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { KitEvent } from '../../foundation/kit-event.js';
import { LiveController } from '../../foundation/live-controller.js';
import { popoverBeside } from '../../foundation/placement.js';
import { ActionController, popoverStyles } from '../../foundation/popover.js';
import { toolButtonStyles } from '../../foundation/tool-button.js';
import { recordStyles, renderRecord } from './record-view.js';
import { requirementStrings, type RequirementStrings } from './strings.js';

/** The person wants to correct the record. `text` starts their message; add it to what they have already written. */
export class RequirementsCorrectEvent extends KitEvent<{ sessionId: string; revision: number; text: string }> {
  /** Set it if the text went where the person cannot see it yet, and the card tells them. */
  isOutOfSight = false;

  constructor(detail: { sessionId: string; revision: number; text: string }) {
    super('requirements-correct', detail);
  }
}

/**
 * Shows what the agent understood of the task, read-only, behind a button. Shows nothing while there is no record.
 *
 * @tag requirements-card
 * @fires {RequirementsCorrectEvent} requirements-correct - The person chose "Correct this".
 * @csspart card - The record.
 */
export class RequirementsCard extends KitElement {
  static override styles: CSSResultGroup = [
    KitElement.styles,
    toolButtonStyles,
    popoverStyles,
    recordStyles,
    css`
      :host {
        display: contents;
      }
      button.tool {
        flex: none;
        position: relative;
        font-size: 12px;
        font-weight: 400;
      }
      .dot {
        position: absolute;
        top: 4px;
        left: 18px;
        width: 6px;
        height: 6px;
        border-radius: 50%;
        background: var(--_warning);
      }
      .card {
        font-size: 13px;
      }
      .card[popover] {
        width: 420px;
        padding: 14px 16px;
      }
      .content {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 10px;
      }
      .title {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 2px 6px;
      }
      .title strong {
        font-size: 14px;
      }
      .alert {
        color: inherit;
      }
      .fine {
        font-size: 12px;
      }
      .content > button {
        justify-self: start;
      }

      .inline {
        margin-top: 8px;
        border: 1px solid var(--_border);
        border-radius: 10px;
        background: var(--_surface);
      }
      .inline > button {
        justify-content: flex-start;
        width: 100%;
        padding: 0 10px;
        border: 0;
        border-radius: 10px;
        font-weight: 600;
      }
      .inline > button svg:last-child {
        margin-left: auto;
      }
      .inline .card {
        padding: 0 10px 10px;
      }
    `,
  ];

  /** The session. With a provided host, the record is the host's. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** The record, in place of the host's. */
  @property({ attribute: false }) record: TaskContract | undefined;

  /** The revision before `record`, to show what changed. */
  @property({ attribute: false }) previous: TaskContract | undefined;

  /** Opens in place, as beside a plan, and not over the page. */
  @property({ type: Boolean }) inline = false;

  /** Whether the record shows. */
  @property({ type: Boolean, reflect: true }) open = false;

  readonly #live = new LiveController(this, 'requirements');
  readonly #action = new ActionController(this);
  #card: HTMLElement | null = null;

  protected override updated(changed: PropertyValues<this>): void {
    const card = this.renderRoot.querySelector<HTMLElement>('.card[popover]');
    // A card that arrives late opens too.
    if (card?.isConnected && (changed.has('open') || card !== this.#card)) card.togglePopover(this.open);
    this.#card = card;
  }

  protected override render(): TemplateResult | typeof nothing {
    const { value, error, code } = this.record ? {} : this.#live.reading;
    const record = this.record ?? value?.current ?? undefined;
    // An unreachable host says nothing of whether there is a record.
    if (!record && (error === undefined || code === 'HOST_UNREACHABLE')) return nothing;
    const strings = this.translateWith(requirementStrings);
    const isStale = record?.readiness === 'stale';
    const content = html`
      <div class="content">
        ${
          error === undefined
            ? nothing
            : html`<p class="notice error" role="alert">${strings.loadFailed(error)}</p>
                <button class="small" @click=${() => this.#live.refresh()}>${strings.tryAgain}</button>`
        }
        ${record ? this.#renderRecord(record, this.record ? this.previous : (value?.previous ?? undefined), strings) : nothing}
      </div>
    `;
    if (this.inline) {
      return html`
        <div class="inline">
          <button aria-label=${strings.name} aria-expanded=${this.open} @click=${() => (this.open = !this.open)}>
            ${icon('checklist')} ${strings.name}
            ${isStale ? html`<span class="tag stale">${strings.stale}</span>` : nothing}
            ${icon(this.open ? 'up' : 'down')}
          </button>
          <div part="card" class="card" ?hidden=${!this.open}>${content}</div>
        </div>
      `;
    }
    return html`
      <button
        class="tool"
        popovertarget="card"
        aria-label=${strings.name}
        title=${isStale ? strings.staleHint : strings.caption}
      >
        ${icon('checklist')}<span class="label">${strings.name}</span
        >${isStale || !record ? html`<span class="dot"></span>` : nothing}
      </button>
      <div
        id="card"
        part="card"
        class="card"
        popover
        role="dialog"
        aria-label=${strings.name}
        ${popoverBeside(() => this.renderRoot.querySelector('button'))}
        @beforetoggle=${() => this.#onToggle()}
      >
        ${content}
      </div>
      ${this.#action.render()}
    `;
  }

  #renderRecord(record: TaskContract, previous: TaskContract | undefined, strings: RequirementStrings): TemplateResult {
    const isStale = record.readiness === 'stale';
    return html`
      <div>
        <p class="title">
          ${this.inline ? nothing : html`<strong>${strings.name}</strong>`}
          <span class="tag">${strings.revision(record.revision)}</span>
          ${isStale && !this.inline ? html`<span class="tag stale">${strings.stale}</span>` : nothing}
        </p>
        <p class="muted fine">${strings.caption} ${isStale ? strings.staleHint : nothing}</p>
      </div>
      ${renderRecord(record, previous, strings)}
      <button class="small" @click=${() => this.#correct(record.revision, strings)}>${strings.correct}</button>
    `;
  }

  /** A popover cannot be measured, or toggled again, until the browser has finished toggling it. */
  #onToggle(): void {
    requestAnimationFrame(() => (this.open = this.renderRoot.querySelector('.card:popover-open') !== null));
  }

  #correct(revision: number, strings: RequirementStrings): void {
    // At once, or closing would take focus back from wherever the listener puts it.
    this.renderRoot.querySelector<HTMLElement>('.card[popover]')?.hidePopover();
    const event = new RequirementsCorrectEvent({
      sessionId: this.sessionId,
      revision,
      text: strings.correction(revision),
    });
    this.dispatchEvent(event);
    this.#action.show(event.isOutOfSight ? strings.outOfSight : undefined);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'requirements-card': RequirementsCard;
  }
  interface HTMLElementEventMap {
    'requirements-correct': RequirementsCorrectEvent;
  }
}
