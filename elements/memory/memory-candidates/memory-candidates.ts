import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property, query, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { messageOf } from '../../../host/contract/errors.js';
import { IMPORTED_CANDIDATES } from '../../../host/contract/memory/index.js';
import type { Offer, OfferResult, Refusal } from '../../../host/contract/memory/index.js';
import { dockRowStyles } from '../../foundation/dock-styles.js';
import { iconButton } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { LiveController } from '../../foundation/live-controller.js';
import { MemoryAnswerEvent, MemoryDismissEvent, MemoryRestoreEvent } from '../../reviews/events.js';
import { swallowRestOfGesture } from '../../reviews/gesture.js';
import { projectName } from '../../reviews/lists.js';
import { memoryStrings, problemOf, type MemoryStrings } from '../strings.js';
import { renderCandidate } from './candidate-view.js';
import { Choices, chosenMemory, forgetChoices, type Choice } from './choices.js';
import { GivenOffers } from './given-offers.js';
import { importOrigin, reviewOrigin } from './origin.js';
import { renderFailed, renderRefused, renderWritten } from './receipt-view.js';
import { Settling } from './settling.js';
import { candidateStyles } from './styles.js';

const CONFIRMATION_MS = 6000;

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
  @state() private isSending = false;
  /** With the review whose answer failed, if it was an answer. */
  @state() private failure: { reason: string; reviewId: string | undefined } | undefined;
  @state() private result: OfferResult | undefined;
  /** The items that the person last tried to write. */
  @state() private tried: Choice[] = [];

  @query('.card') private readonly card!: HTMLElement | null;
  @query('.receipt') private readonly receipt!: HTMLElement | null;
  @query('select[aria-invalid="true"]') private readonly missingScope!: HTMLElement | null;

  readonly #live = new LiveController(this, 'memory-candidates');
  readonly #given = new GivenOffers();
  readonly #settling = new Settling(this);
  #choices: Choices | undefined;
  #focusedBeforeUpdate: Element | null | undefined;

  protected override update(changed: Map<PropertyKey, unknown>): void {
    const needsReading = this.failure !== undefined || Boolean(this.result?.leftOut.length);
    const shown = [this.#shownOffer?.reviewId, this.#refusals.at(-1)?.reviewId, needsReading];
    this.#settling.show(shown.some(Boolean) ? JSON.stringify(shown) : '');
    this.#focusedBeforeUpdate = this.shadowRoot?.activeElement;
    super.update(changed);
  }

  protected override updated(): void {
    // Never to a button, where one more key press would answer what has not been read.
    if (this.#focusedBeforeUpdate?.isConnected === false) (this.card ?? this.receipt)?.focus();
  }

  protected override render(): TemplateResult {
    const strings = this.translateWith(memoryStrings);
    const offer = this.#shownOffer;
    // Keyed, so that a press which began on one card cannot end on the next.
    const card = offer ? keyed(offer.reviewId, this.#renderOffer(offer, strings)) : this.#renderReadError(strings);
    return html`${this.#renderReceipt(strings)}${card}`;
  }

  /** An offer that is not the host's. */
  get #givenOffer(): Offer | undefined {
    return this.#given.restored ?? this.offer;
  }

  get #shownOffer(): Offer | undefined {
    return this.#givenOffer ?? this.#live.reading.value?.offer ?? undefined;
  }

  /** Oldest first. */
  get #refusals(): Refusal[] {
    const all = [...(this.#live.reading.value?.refusals ?? []), ...this.#given.refusals];
    return all.filter(({ reviewId }) => reviewId !== this.#shownOffer?.reviewId);
  }

  /** Shown outside any session, where "this project" would mean nothing. */
  get #isImported(): boolean {
    return this.sessionId === IMPORTED_CANDIDATES;
  }

  get #isReady(): boolean {
    return !this.isSending && this.#settling.isSettled;
  }

  #choicesFor(offer: Offer): Choices {
    if (this.#choices?.reviewId !== offer.reviewId) this.#choices = new Choices(offer);
    return this.#choices;
  }

  #button(label: string, look: string, isReady: boolean, act: () => unknown): TemplateResult {
    const onClick = (): void => {
      swallowRestOfGesture();
      if (isReady) act();
    };
    return html`<button class=${look} aria-disabled=${!isReady} @click=${onClick}>${label}</button>`;
  }

  #renderReadError(strings: MemoryStrings): TemplateResult | typeof nothing {
    const { error, code } = this.#live.reading;
    // While the host is unreachable as a whole, DSH says so itself.
    if (error === undefined || code === 'HOST_UNREACHABLE') return nothing;
    return html`<div class="dock-row notice error" role="alert">
      <p class="words">${strings.offerFailed(error)}</p>
    </div>`;
  }

  #renderReceipt(strings: MemoryStrings): unknown {
    const { failure, result } = this;
    const gotIt = (isReady: boolean, act: () => unknown): TemplateResult =>
      this.#button(strings.gotIt, 'quiet', isReady, act);
    if (failure && !this.#isOnCard(failure))
      return keyed(
        failure,
        renderFailed(
          failure.reason,
          strings,
          gotIt(this.#isReady, () => this.#dismiss()),
        ),
      );
    if (result) {
      const isReady = result.leftOut.length === 0 || this.#isReady;
      return keyed(
        result,
        renderWritten(
          result,
          strings,
          gotIt(isReady, () => this.#dismiss()),
        ),
      );
    }
    const refusals = this.#refusals;
    const last = refusals.at(-1);
    if (!last) return nothing;
    const undo = this.#button(strings.undo, 'quiet', this.#isReady, () => this.#restore(last));
    const buttons = html`${undo}${gotIt(this.#isReady, () => this.#discard(refusals))}`;
    return keyed(last.reviewId, renderRefused(last.count, strings, buttons));
  }

  /** A failure never shows on another review's card. */
  #isOnCard({ reviewId }: { reviewId: string | undefined }): boolean {
    return reviewId !== undefined && reviewId === this.#shownOffer?.reviewId;
  }

  #renderOffer(offer: Offer, strings: MemoryStrings): TemplateResult {
    const origin = this.#isImported ? importOrigin(offer, strings) : reviewOrigin(offer, strings, this.language);
    return html`
      <section class="card" part="card" aria-labelledby="title" tabindex="-1">
        <div class="head">
          <div role="status">
            <h2 id="title">${this.#isImported ? strings.importedTitle : strings.offerTitle}</h2>
            ${origin ? html`<p class="origin">${origin}</p>` : nothing}
            <p class="muted">${strings.offerHint}</p>
          </div>
          ${iconButton(this.isFolded ? 'up' : 'down', this.isFolded ? strings.unfold : strings.fold, () => (this.isFolded = !this.isFolded))}
        </div>
        ${this.isFolded ? nothing : this.#renderCandidates(offer, strings)}
      </section>
    `;
  }

  #renderCandidates(offer: Offer, strings: MemoryStrings): TemplateResult {
    const choices = this.#choicesFor(offer);
    const { items } = choices;
    const ticked = items.filter(({ isTicked }) => isTicked);
    const ownProject = this.#isImported ? projectName(offer.project, []) : strings.thisProject;
    const candidate = (item: Choice): TemplateResult => {
      const change = (changes: Partial<Choice>): void => {
        if (!this.isSending) choices.change(item, changes);
        this.requestUpdate();
      };
      return renderCandidate(item, { offer, strings, ownProject, wasTried: this.tried.includes(item), change });
    };
    const writeButton = (label: string, chosen: Choice[], isMain: boolean): TemplateResult => {
      const isWritable = chosen.length > 0 && chosen.every(({ text }) => !problemOf(text, strings));
      return this.#button(label, isMain ? 'primary' : '', this.#isReady && isWritable, () =>
        this.#answer(offer, chosen),
      );
    };
    return html`
      <ul class="items">
        ${items.map(candidate)}
      </ul>
      ${this.failure && this.#isOnCard(this.failure) ? html`<p class="notice error" role="alert">${strings.failed(this.failure.reason)}</p>` : nothing}
      <div class="foot">
        ${this.#button(strings.refuse, '', this.#isReady, () => this.#answer(offer, []))}
        ${writeButton(strings.writeSelected, ticked, ticked.length > 0)}
        ${writeButton(strings.writeAll, items, ticked.length === 0)}
      </div>
    `;
  }

  async #send(work: () => Promise<void>, reviewId?: string): Promise<void> {
    if (this.isSending) return;
    this.isSending = true;
    this.failure = undefined;
    try {
      await work();
    } catch (error) {
      this.failure = { reason: messageOf(error), reviewId };
    }
    await this.#live.refresh();
    this.isSending = false;
  }

  async #answer(offer: Offer, items: Choice[]): Promise<void> {
    this.tried = items;
    if (items.some(({ scope }) => scope === undefined)) {
      await this.updateComplete;
      this.missingScope?.focus();
      return;
    }
    const { reviewId } = offer;
    const chosen = items.map((item) => chosenMemory(item, offer));
    const event = new MemoryAnswerEvent({ sessionId: this.sessionId, reviewId, chosen });
    const client = this.#givenOffer ? undefined : this.#live.client;
    this.result = undefined;
    await this.#send(async () => {
      const stored = await client?.post('memory-candidates/answer', event.detail);
      this.dispatchEvent(event);
      await event.settled();
      // A listener may have set the next offer already.
      if (this.offer?.reviewId === reviewId) this.offer = undefined;
      this.#given.forget(reviewId);
      if (chosen.length > 0) this.#confirm(reviewId, stored ?? { written: chosen.length, leftOut: [] });
      else if (!client) this.#given.refuse(offer);
    }, reviewId);
  }

  /** What was left out stays on screen until it has been read. */
  #confirm(reviewId: string, result: OfferResult): void {
    this.#forgetChoices(reviewId);
    this.result = result;
    if (result.leftOut.length > 0) return;
    setTimeout(() => {
      if (this.result !== result) return;
      if (this.receipt?.matches(':focus-within')) this.dispatchEvent(new MemoryDismissEvent());
      this.result = undefined;
    }, CONFIRMATION_MS);
  }

  #forgetChoices(reviewId: string): void {
    forgetChoices(reviewId);
    if (this.#choices?.reviewId === reviewId) this.#choices = undefined;
  }

  #restore({ reviewId }: Refusal): Promise<void> {
    const key = { sessionId: this.sessionId, reviewId };
    return this.#send(async () => {
      if (this.#given.has(reviewId)) this.#given.restore(reviewId);
      else await this.#live.client?.post('memory-candidates/restore', key);
      this.isFolded = false;
      this.dispatchEvent(new MemoryRestoreEvent(key));
    });
  }

  #discard(refusals: Refusal[]): Promise<void> {
    return this.#send(async () => {
      for (const { reviewId } of refusals) {
        if (this.#given.has(reviewId)) this.#given.forget(reviewId);
        else await this.#live.client?.post('memory-candidates/discard', { sessionId: this.sessionId, reviewId });
        this.#forgetChoices(reviewId);
      }
      this.dispatchEvent(new MemoryDismissEvent());
    });
  }

  #dismiss(): void {
    this.failure = undefined;
    this.result = undefined;
    this.dispatchEvent(new MemoryDismissEvent());
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'memory-candidates': MemoryCandidates;
  }
}
