import { html, nothing, type CSSResultGroup, type PropertyValues, type TemplateResult } from 'lit';
import { property, query, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { IMPORTED_CANDIDATES, type Offer, type Refusal } from '../../../host/contract/memory/index.js';
import { dockRowStyles } from '../../foundation/dock-styles.js';
import { ownFailure } from '../../foundation/failure.js';
import { focusAfterUpdate } from '../../foundation/focus.js';
import { swallowRestOfGesture } from '../../foundation/gesture.js';
import { iconButton } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { projectName } from '../../foundation/project-name.js';
import { TextBoxSizer } from '../../foundation/text-box-sizer.js';
import { memoryStrings, problemOf, type MemoryStrings } from '../strings.js';
import { renderCandidate } from './candidate-view.js';
import type { Choice } from './choices.js';
import { OffersController } from './offers-controller.js';
import { importOrigin, reviewOrigin } from './origin.js';
import { renderFailed, renderRefused, renderWritten } from './receipt-view.js';
import { candidateStyles } from './styles.js';

function pressButton(label: string, look: string, isReady: boolean, act: () => unknown): TemplateResult {
  const onClick = (): void => {
    swallowRestOfGesture();
    if (isReady) act();
  };
  return html`<button class=${look} aria-disabled=${!isReady} @click=${onClick}>${label}</button>`;
}

/**
 * Offers the memories that a review proposed, until the person answers. A refusal can be undone until its receipt is
 * dismissed. Shows nothing while there is neither.
 *
 * @tag memory-candidates
 * @csspart card - The card that holds the candidates.
 * @fires {MemoryAnswerEvent} memory-answer - The person wrote some, all or none.
 * @fires {MemoryRestoreEvent} memory-restore - The person undid a refusal, and its candidates are offered again.
 * @fires {MemoryDismissEvent} memory-dismiss - The receipt of an answer was dismissed, or went while it had focus.
 */
export class MemoryCandidates extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, dockRowStyles, candidateStyles];

  /** The session. With a provided host, the candidates are the host's. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** The candidates, in place of the host's. Answering clears it. */
  @property({ attribute: false }) offer: Offer | undefined;

  @state() private isFolded = false;
  /** The items that the person last tried to write. */
  @state() private tried: Choice[] = [];

  @query('.card') private readonly card!: HTMLElement | null;
  @query('.receipt') private readonly receipt!: HTMLElement | null;
  @query('select[aria-invalid="true"]') private readonly missingScope!: HTMLElement | null;

  readonly #offers = new OffersController(this, () => this.receipt?.matches(':focus-within') ?? false);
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
        <p class="words">${strings.offerFailed(failure.message)}</p>
      </div>
    `;
  }

  #renderReceipt(strings: MemoryStrings): unknown {
    const offers = this.#offers;
    const { failure, result, refusals, isReady } = offers;
    const gotIt = (isEnabled: boolean): TemplateResult =>
      pressButton(strings.gotIt, 'quiet', isEnabled, () => offers.dismissReceipt());
    if (failure && !offers.isFailureOnCard)
      return keyed(failure, renderFailed(failure.message, strings, gotIt(isReady)));
    if (result) return keyed(result, renderWritten(result, strings, gotIt(isReady || result.leftOut.length === 0)));

    const last = refusals.at(-1);
    if (!last) return nothing;
    const undo = pressButton(strings.undo, 'quiet', isReady, () => this.#restore(last));
    const discard = pressButton(strings.gotIt, 'quiet', isReady, () => offers.discard(refusals));
    return keyed(last.reviewId, renderRefused(last.count, strings, html`${undo}${discard}`));
  }

  #renderOffer(offer: Offer, strings: MemoryStrings): TemplateResult {
    const origin = this.#isImported ? importOrigin(offer, strings) : reviewOrigin(offer, strings, this.language);
    const fold = (): void => {
      this.isFolded = !this.isFolded;
    };
    return html`
      <section class="card" part="card" aria-labelledby="title" tabindex="-1">
        <div class="head">
          <div role="status">
            <h2 id="title">${this.#isImported ? strings.importedTitle : strings.offerTitle}</h2>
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
      <ul class="items">
        ${items.map(candidate)}
      </ul>
      ${failure ? html`<p class="notice error" role="alert">${strings.failed(failure.message)}</p>` : nothing}
      <div class="foot">
        ${pressButton(strings.refuse, '', offers.isReady, () => this.#answer(offer, []))}
        ${writeButton(strings.writeSelected, ticked, ticked.length > 0)}
        ${writeButton(strings.writeAll, items, ticked.length === 0)}
      </div>
    `;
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
