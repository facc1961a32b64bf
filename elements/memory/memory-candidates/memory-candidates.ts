import { html, nothing, type CSSResultGroup, type PropertyValues, type TemplateResult } from 'lit';
import { property, query, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { IMPORTED_CANDIDATES, type Offer, type Receipt, type Refusal } from '../../../host/contract/memory/index.js';
import { dockRowStyles } from '../../foundation/dock-styles.js';
import { ownFailure } from '../../foundation/failure.js';
import { focusAfterUpdate } from '../../foundation/focus.js';
import { swallowRestOfGesture } from '../../foundation/gesture.js';
import { icon, iconButton } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { projectName } from '../../foundation/project-name.js';
import { TextBoxSizer } from '../../foundation/text-box-sizer.js';
import { worded } from '../../foundation/worded.js';
import { MemoryDismissEvent, MemoryOpenEvent } from '../events.js';
import { inlineCodeStyles } from '../inline-code.js';
import { memoryStrings, problemOf, type MemoryStrings } from '../strings.js';
import { renderCandidate } from './candidate-view.js';
import type { Choice } from './choices.js';
import { CutOff } from './cut-off.js';
import { OffersController } from './offers-controller.js';
import { importOrigin, reviewOrigin } from './origin.js';
import { renderFailed, renderRefused, renderWarning, renderWritten } from './receipt-view.js';
import { candidateStyles } from './styles.js';

function pressButton(label: string, look: string, isReady: boolean, act: () => unknown): TemplateResult {
  const onClick = (): void => {
    swallowRestOfGesture();
    if (isReady) act();
  };
  return html`<button class=${look} aria-disabled=${!isReady} @click=${onClick}>${label}</button>`;
}

/**
 * Offers the memories that a review or the agent proposed, until the person answers. An answer, and `/remember`, can be
 * undone until the receipt is dismissed. It also warns of memories that have fallen out of use, and otherwise shows
 * nothing.
 *
 * @tag memory-candidates
 * @csspart card - The card that holds the candidates.
 * @fires {MemoryAnswerEvent} memory-answer - The person wrote some, all or none.
 * @fires {MemoryRestoreEvent} memory-restore - The person undid a refusal, and its candidates are offered again.
 * @fires {MemoryUndoEvent} memory-undo - The person undid a writing, and its candidates are offered again.
 * @fires {MemoryOpenEvent} memory-open - The person wants to see the memories that a receipt or a warning is about.
 * @fires {MemoryDismissEvent} memory-dismiss - A receipt or a warning has gone.
 */
export class MemoryCandidates extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, dockRowStyles, inlineCodeStyles, candidateStyles];

  /** The session. With a provided host, the candidates are the host's. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** The candidates, in place of the host's. Answering clears it. */
  @property({ attribute: false }) offer: Offer | undefined;

  /** With `offer`: the page handles `memory-undo` and `memory-open`, so the receipt of a writing has both buttons. */
  @property({ type: Boolean, attribute: 'with-undo' }) withUndo = false;

  @state() private isFolded = false;
  /** The items that the person last tried to write. */
  @state() private tried: Choice[] = [];

  @query('.card') private readonly card!: HTMLElement | null;
  @query('.items') private readonly list!: HTMLElement | null;
  @query('.receipt') private readonly receipt!: HTMLElement | null;
  @query('select[aria-invalid="true"]') private readonly missingScope!: HTMLElement | null;

  readonly #offers = new OffersController(this);
  readonly #cutOff = new CutOff(this, () => this.list);
  #focusedBeforeUpdate: Element | null | undefined;

  /** Shown outside any session, where "this project" would mean nothing. */
  constructor() {
    super();
    this.addController(new TextBoxSizer(this));
  }

  get #isImported(): boolean {
    return this.sessionId === IMPORTED_CANDIDATES;
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('sessionId')) this.isFolded = false;
    this.#focusedBeforeUpdate = this.shadowRoot?.activeElement;
  }

  protected override updated(): void {
    // Never to a button, where one more key press would answer what has not been read.
    if (this.#focusedBeforeUpdate?.isConnected === false) (this.card ?? this.receipt)?.focus();
  }

  protected override render(): TemplateResult {
    const strings = this.translateWith(memoryStrings);
    const { offer } = this.#offers;
    // Keyed, so that a press which began on one card cannot end on the next.
    const card = offer ? keyed(offer.reviewId, this.#renderOffer(offer, strings)) : this.#renderReadFailure(strings);
    return html`${this.#renderReceipt(strings)}${card}`;
  }

  #renderReadFailure(strings: MemoryStrings): TemplateResult | typeof nothing {
    const failure = ownFailure(this.#offers.readFailure);
    if (!failure) return nothing;
    return html`
      <div class="dock-row notice error" role="alert">
        <p class="words">${worded(failure, strings.offerFailed)}</p>
      </div>
    `;
  }

  #renderReceipt(strings: MemoryStrings): unknown {
    const offers = this.#offers;
    const { failure, receipt, refusals, warning, isReady } = offers;
    const quiet = (label: string, act: () => unknown, isEnabled = isReady): TemplateResult =>
      pressButton(label, 'quiet', isEnabled, act);
    const show = (count: number, ids: string[]): TemplateResult =>
      quiet(strings.showMemories(count), () => this.dispatchEvent(new MemoryOpenEvent({ ids })));

    if (failure && !offers.isFailureOnCard) {
      const gotIt = quiet(strings.gotIt, () => offers.dismissFailure());
      return keyed(failure, renderFailed(failure, strings, gotIt));
    }
    if (receipt) {
      const undo = quiet(strings.undo, () => this.#undo(receipt));
      const ways = offers.isReceiptTheHosts || this.withUndo ? [undo, show(receipt.written, receipt.memoryIds)] : [];
      const gotIt = quiet(strings.gotIt, () => offers.dismiss(receipt), isReady || receipt.leftOut.length === 0);
      return keyed(receipt.reviewId, renderWritten(receipt, strings, html`${ways}${gotIt}`));
    }
    const last = refusals.at(-1);
    if (last) {
      const undo = quiet(strings.undo, () => this.#restore(last));
      const gotIt = quiet(strings.gotIt, () => offers.discard(refusals));
      return keyed(last.reviewId, renderRefused(last.count, strings, html`${undo}${gotIt}`));
    }
    if (!warning) return nothing;
    const gotIt = quiet(strings.gotIt, () => offers.acknowledge(warning));
    return keyed(warning.project, renderWarning(warning, strings, html`${show(warning.count, [])}${gotIt}`));
  }

  #renderOffer(offer: Offer, strings: MemoryStrings): TemplateResult {
    const origin = this.#isImported ? importOrigin(offer, strings) : reviewOrigin(offer, strings, this.language);
    const fold = (): void => {
      this.isFolded = !this.isFolded;
    };
    const title = this.#isImported ? strings.importedTitle : strings.offerTitle;
    // Not `aria-labelledby`: Firefox ESR's tab crashes when a script asks this card for `ariaLabelledByElements`.
    return html`
      <section class="card" part="card" aria-label=${title} tabindex="-1">
        <div class="head">
          <div role="status">
            <h2>${title}</h2>
            ${origin ? html`<p class="origin">${origin}</p>` : nothing}
            <p class="muted">${strings.offerHint}</p>
          </div>
          ${iconButton(this.isFolded ? 'up' : 'down', this.isFolded ? strings.unfold : strings.fold, fold)}
        </div>
        ${this.isFolded ? nothing : this.#renderCandidates(offer, strings)}
      </section>
    `;
  }

  #renderCandidates(offer: Offer, strings: MemoryStrings): TemplateResult {
    const offers = this.#offers;
    const items = offers.choices?.items ?? [];
    const ticked = items.filter(({ isTicked }) => isTicked);
    const failure = offers.isFailureOnCard ? offers.failure : undefined;
    const ownProject = this.#isImported ? projectName(offer.project, []) : strings.thisProject;
    const candidate = (item: Choice): TemplateResult => {
      const change = (changes: Partial<Choice>): void => offers.change(item, changes);
      return renderCandidate(item, { offer, strings, ownProject, wasTried: this.tried.includes(item), change });
    };
    const writeButton = (label: string, chosen: Choice[], isMain: boolean): TemplateResult => {
      const isWritable = chosen.length > 0 && chosen.every(({ text }) => !problemOf(text, strings));
      const write = (): Promise<void> => this.#answer(offer, chosen);
      return pressButton(label, isMain ? 'primary' : '', offers.isReady && isWritable, write);
    };
    return html`
      <div class="scroller">
        <ul class="items" @scroll=${this.#cutOff.measure}>
          ${items.map(candidate)}
        </ul>
        ${this.#renderCutOff(strings)}
      </div>
      ${failure ? html`<p class="notice error" role="alert">${worded(failure, strings.failed)}</p>` : nothing}
      <div class="foot">
        ${pressButton(strings.refuse, '', offers.isReady, () => this.#answer(offer, []))}
        ${writeButton(strings.writeSelected, ticked, ticked.length > 0)}
        ${writeButton(strings.writeAll, items, ticked.length === 0)}
      </div>
    `;
  }

  /** The keyboard reaches each item without it. */
  #renderCutOff(strings: MemoryStrings): TemplateResult | typeof nothing {
    const { count, scrollOn } = this.#cutOff;
    if (count === 0) return nothing;
    const keepFocus = (event: Event): void => event.preventDefault();
    return html`
      <div class="below">
        <button class="small" tabindex="-1" @mousedown=${keepFocus} @click=${scrollOn}>
          ${icon('down')}${strings.moreBelow(count)}
        </button>
      </div>
    `;
  }

  async #undo(receipt: Receipt): Promise<void> {
    this.isFolded = false;
    await this.#offers.undo(receipt);
    await this.updateComplete;
    if (!this.card && !this.receipt) this.dispatchEvent(new MemoryDismissEvent());
  }

  #answer(offer: Offer, items: Choice[]): Promise<void> {
    this.tried = items;
    if (items.some(({ scope }) => scope === undefined)) return focusAfterUpdate(this, () => this.missingScope);
    return this.#offers.answer(offer, items);
  }

  async #restore(refusal: Refusal): Promise<void> {
    this.isFolded = false;
    await this.#offers.restore(refusal);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'memory-candidates': MemoryCandidates;
  }
}
