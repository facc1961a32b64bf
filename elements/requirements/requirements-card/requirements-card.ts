import { html, nothing, type CSSResultGroup, type PropertyValues, type TemplateResult } from 'lit';
import { property, query, state } from 'lit/decorators.js';
import type { TaskContract } from '../../../host/contract/requirements/index.js';
import type { RequirementItem } from '../../../host/contract/requirements/items.js';
import { ActionController } from '../../foundation/action-controller.js';
import { AlertController } from '../../foundation/alert.js';
import { ownFailure } from '../../foundation/failure.js';
import { icon } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { popoverBeside } from '../../foundation/placement.js';
import { popoverStyles } from '../../foundation/popover.js';
import { QueryController } from '../../foundation/query-controller.js';
import { toolButtonStyles } from '../../foundation/tool-button.js';
import { worded } from '../../foundation/worded.js';
import { RequirementsCorrectEvent } from '../events.js';
import { requirementStrings, type RequirementStrings } from '../strings.js';
import type { RenderEditable } from './editing/index.js';
import { recordStyles, renderRecord } from './record-view.js';
import { cardStyles } from './styles.js';

/**
 * Shows what the agent understood of the task behind a button, for the person to edit and confirm. Shows nothing while there is no record.
 *
 * @tag requirements-card
 * @fires {RequirementsChangeEvent} requirements-change - The person changed one of the given `items`.
 * @fires {RequirementsCorrectEvent} requirements-correct - The person chose "Correct this".
 * @csspart card - The record.
 */
export class RequirementsCard extends KitElement {
  static override styles: CSSResultGroup = [
    KitElement.styles,
    toolButtonStyles,
    popoverStyles,
    recordStyles,
    cardStyles,
  ];

  /** The session. With a provided host, the record is the host's. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** The record, in place of the host's. It is read-only without `items`. */
  @property({ attribute: false }) record: TaskContract | undefined;

  /** The revision before `record`, to show what changed. */
  @property({ attribute: false }) previous: TaskContract | undefined;

  /** `record` line by line, for the person to change. */
  @property({ attribute: false }) items: RequirementItem[] | undefined;

  /** The items that the person has removed from `record`, and can restore. */
  @property({ attribute: false }) removed: RequirementItem[] | undefined;

  /** Opens in place, as beside a plan, and not over the page. Assumptions and open questions then come first. */
  @property({ type: Boolean }) inline = false;

  /** Whether the record shows. */
  @property({ type: Boolean, reflect: true }) open = false;

  /** Whether to say that the text of a correction went where the person cannot see it yet. */
  @state() private isCorrectionOutOfSight = false;

  @query('button.tool') private readonly button!: HTMLElement | null;
  @query('.card[popover]') private readonly popoverCard!: HTMLElement | null;

  readonly #records = new QueryController(this, 'requirements', {
    given: () =>
      this.record && { current: this.record, previous: this.previous, items: this.items, removed: this.removed },
  });
  readonly #alert = new AlertController(this, {
    anchor: () => this.button,
    onDismiss: () => (this.isCorrectionOutOfSight = false),
  });
  readonly #loading = new ActionController(this, { scope: () => '' });
  #renderEditable: RenderEditable | undefined;
  #toggledCard: HTMLElement | null = null;

  get #isStale(): boolean {
    return this.#records.value?.current?.readiness === 'stale';
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('sessionId')) this.isCorrectionOutOfSight = false;
  }

  protected override updated(changed: PropertyValues<this>): void {
    const card = this.popoverCard;
    // A card that arrives late opens too.
    if (card?.isConnected && (changed.has('open') || card !== this.#toggledCard)) card.togglePopover(this.open);
    this.#toggledCard = card;
    if (this.open && this.#records.value?.items?.length && !this.#loading.failure) this.#loadEditing();
  }

  protected override render(): TemplateResult | typeof nothing {
    const { value, failure } = this.#records;
    if (!value?.current && !ownFailure(failure)) return nothing;
    const strings = this.translateWith(requirementStrings);
    const content = html`
      <div class="content">
        ${failure ? this.#renderFailure(worded(failure, strings.loadFailed), () => this.#records.refresh(), strings) : nothing}
        ${value?.current ? this.#renderRecord(value.current, value.previous ?? undefined, strings) : nothing}
      </div>
    `;
    return this.inline ? this.#renderInline(content, strings) : this.#renderPopover(content, strings);
  }

  #renderInline(content: TemplateResult, strings: RequirementStrings): TemplateResult {
    return html`
      <div class="inline">
        <button aria-label=${strings.name} aria-expanded=${this.open} @click=${() => (this.open = !this.open)}>
          ${icon('checklist')} ${strings.name}
          ${this.#isStale ? html`<span class="tag stale">${strings.stale}</span>` : nothing}
          ${icon(this.open ? 'up' : 'down')}
        </button>
        <div part="card" class="card" ?hidden=${!this.open}>${content}</div>
      </div>
    `;
  }

  #renderPopover(content: TemplateResult, strings: RequirementStrings): TemplateResult {
    const needsAttention = this.#isStale || !this.#records.value?.current;
    return html`
      <button
        class="tool"
        popovertarget="card"
        aria-label=${strings.name}
        title=${this.#isStale ? strings.staleHint : this.#caption(strings)}
      >
        ${icon('checklist')}
        <span class="label">${strings.name}</span>
        ${needsAttention ? html`<span class="dot"></span>` : nothing}
      </button>
      <div
        id="card"
        part="card"
        class="card"
        popover
        role="dialog"
        aria-label=${strings.name}
        ${popoverBeside(() => this.button)}
        @beforetoggle=${() => this.#onToggle()}
      >
        ${content}
      </div>
      ${this.#alert.render(this.isCorrectionOutOfSight ? strings.outOfSight : undefined)}
    `;
  }

  #renderFailure(message: unknown, retry: () => unknown, strings: RequirementStrings): TemplateResult {
    return html`
      <p class="notice error" role="alert">${message}</p>
      <button class="small" @click=${retry}>${strings.tryAgain}</button>
    `;
  }

  #renderRecord(record: TaskContract, previous: TaskContract | undefined, strings: RequirementStrings): TemplateResult {
    const { items, removed = [] } = this.#records.value ?? {};
    const { failure } = this.#loading;
    const editable =
      items && this.#renderEditable?.({ items, removed, previous, isUnsettledFirst: this.inline }, this.language);
    return html`
      <div>
        <p class="title">
          ${this.inline ? nothing : html`<strong>${strings.name}</strong>`}
          <span class="tag">${strings.revision(record.revision)}</span>
          ${this.#isStale && !this.inline ? html`<span class="tag stale">${strings.stale}</span>` : nothing}
        </p>
        <p class="muted fine">${this.#caption(strings)} ${this.#isStale ? strings.staleHint : nothing}</p>
      </div>
      ${failure ? this.#renderFailure(worded(failure), () => this.#loadEditing(), strings) : nothing}
      ${editable ?? renderRecord(record, previous, this.inline, strings)}
      <button class="small" @click=${() => this.#correct(record.revision, strings)}>${strings.correct}</button>
    `;
  }

  #caption(strings: RequirementStrings): string {
    return this.#records.value?.items ? strings.editableCaption : strings.caption;
  }

  /** The record can be read meanwhile, and if this fails. */
  #loadEditing(): void {
    if (this.#renderEditable) return;
    void this.#loading.run(async () => {
      const { startEditing } = await import('./editing/index.js');
      this.#renderEditable = startEditing(this, this.#records);
    });
  }

  /** A popover cannot be toggled again until the browser has finished toggling it. */
  #onToggle(): void {
    requestAnimationFrame(() => {
      this.open = this.popoverCard?.matches(':popover-open') ?? false;
    });
  }

  #correct(revision: number, strings: RequirementStrings): void {
    // At once, or closing would take focus back from wherever the listener puts it.
    this.popoverCard?.hidePopover();
    const text = strings.correction(revision);
    const event = new RequirementsCorrectEvent({ sessionId: this.sessionId, revision, text });
    this.dispatchEvent(event);
    this.isCorrectionOutOfSight = event.isOutOfSight;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'requirements-card': RequirementsCard;
  }
}
