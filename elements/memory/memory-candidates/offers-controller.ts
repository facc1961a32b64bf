import type { ReactiveController, ReactiveElement } from 'lit';
import type { Offer, OfferResult, Refusal } from '../../../host/contract/memory/index.js';
import { ActionController } from '../../foundation/action-controller.js';
import type { Failure } from '../../foundation/failure.js';
import type { HostClient } from '../../foundation/host-client.js';
import { dispatchAndWait } from '../../foundation/kit-event.js';
import { QueryController } from '../../foundation/query-controller.js';
import { MemoryAnswerEvent, MemoryDismissEvent, MemoryRestoreEvent } from '../events.js';
import { Choices, chosenMemory, forgetChoices, type Choice } from './choices.js';
import { GivenOffers } from './given-offers.js';
import { Settling } from './settling.js';

const CONFIRMATION_MS = 6000;

interface Candidates extends ReactiveElement {
  readonly sessionId: string;
  offer: Offer | undefined;
}

/** A session's offers of memories, the person's choices, and what became of their last answer. */
export class OffersController implements ReactiveController {
  /** For the offer on screen. */
  choices: Choices | undefined;
  /** What the last answer wrote, until its receipt goes. */
  result: OfferResult | undefined;

  readonly #host: Candidates;
  readonly #isReceiptFocused: () => boolean;
  readonly #offers: QueryController<'memory-candidates', { offer: Offer; refusals: Refusal[] }>;
  readonly #action: ActionController;
  readonly #settling: Settling;
  #given = new GivenOffers();
  #sessionId: string | undefined;
  /** The review of the last action, if that was an answer. */
  #answered: string | undefined;

  constructor(host: Candidates, isReceiptFocused: () => boolean) {
    this.#host = host;
    this.#isReceiptFocused = isReceiptFocused;
    this.#offers = new QueryController(host, 'memory-candidates', {
      given: () => {
        const restored = this.#sessionId === host.sessionId ? this.#given.restored : undefined;
        const offer = restored ?? host.offer;
        return offer && { offer, refusals: [] };
      },
    });
    this.#action = new ActionController(host);
    this.#settling = new Settling(host);
    host.addController(this);
  }

  get offer(): Offer | undefined {
    return this.#offers.value?.offer ?? undefined;
  }

  /** Oldest first. */
  get refusals(): Refusal[] {
    const all = [...(this.#offers.value?.refusals ?? []), ...this.#given.refusals];
    return all.filter(({ reviewId }) => reviewId !== this.offer?.reviewId);
  }

  get readFailure(): Failure | undefined {
    return this.#offers.failure;
  }

  get failure(): Failure | undefined {
    return this.#action.failure;
  }

  /** A failure never shows on another review's card. */
  get isFailureOnCard(): boolean {
    return this.#answered !== undefined && this.#answered === this.offer?.reviewId;
  }

  /** Whether a press counts now. */
  get isReady(): boolean {
    return !this.#action.isBusy && this.#settling.isSettled;
  }

  hostUpdate(): void {
    if (this.#sessionId !== this.#host.sessionId) this.#startSession();
    const { offer } = this;
    if (offer && offer.reviewId !== this.choices?.reviewId) this.choices = new Choices(offer);
    const needsReading = this.failure !== undefined || Boolean(this.result?.leftOut.length);
    const shown = [offer?.reviewId, this.refusals.at(-1)?.reviewId, needsReading];
    this.#settling.show(shown.some(Boolean) ? JSON.stringify(shown) : '');
  }

  change(item: Choice, changes: Partial<Choice>): void {
    if (!this.#action.isBusy) this.choices?.change(item, changes);
    this.#host.requestUpdate();
  }

  /** With no items, it is a refusal. */
  async answer(offer: Offer, items: Choice[]): Promise<void> {
    const { reviewId } = offer;
    const chosen = items.map((item) => chosenMemory(item, offer));
    const event = new MemoryAnswerEvent({ sessionId: this.#host.sessionId, reviewId, chosen });
    this.result = undefined;
    await this.#run(async (client, isCurrent) => {
      const stored = await client?.post('memory-candidates/answer', event.detail);
      await dispatchAndWait(this.#host, event);
      // A listener may have set the next offer already.
      if (this.#host.offer?.reviewId === reviewId) this.#host.offer = undefined;
      this.#given.forget(reviewId);
      if (chosen.length > 0) this.#forgetChoices(reviewId);
      if (!isCurrent()) return;
      if (chosen.length > 0) this.#confirm(stored ?? { written: chosen.length, leftOut: [] });
      else if (!client) this.#given.refuse(offer);
    }, reviewId);
  }

  async restore({ reviewId }: Refusal): Promise<void> {
    const key = { sessionId: this.#host.sessionId, reviewId };
    await this.#run(async (client) => {
      if (this.#given.has(reviewId)) this.#given.restore(reviewId);
      else await client?.post('memory-candidates/restore', key);
      this.#host.dispatchEvent(new MemoryRestoreEvent(key));
    });
  }

  /** Makes the refusals final. */
  async discard(refusals: Refusal[]): Promise<void> {
    const { sessionId } = this.#host;
    const given = this.#given;
    await this.#run(async (client, isCurrent) => {
      for (const { reviewId } of refusals) {
        if (given.has(reviewId)) given.forget(reviewId);
        else await client?.post('memory-candidates/discard', { sessionId, reviewId });
        this.#forgetChoices(reviewId);
      }
      if (isCurrent()) this.#host.dispatchEvent(new MemoryDismissEvent());
    });
  }

  dismissReceipt(): void {
    this.#action.clearFailure();
    this.result = undefined;
    this.#host.requestUpdate();
    this.#host.dispatchEvent(new MemoryDismissEvent());
  }

  #startSession(): void {
    this.#sessionId = this.#host.sessionId;
    this.#given = new GivenOffers();
    this.#answered = undefined;
    this.result = undefined;
  }

  /** Reads again after a failure too, which may mean that another tab has answered. */
  #run(
    work: (client: HostClient | undefined, isCurrent: () => boolean) => Promise<void>,
    answered?: string,
  ): Promise<boolean> {
    return this.#action.run(async (isCurrent) => {
      this.#answered = answered;
      try {
        await work(this.#offers.client, isCurrent);
      } finally {
        this.#host.requestUpdate();
        if (isCurrent()) await this.#offers.refresh();
      }
    });
  }

  /** What was left out stays on screen until it has been read. */
  #confirm(result: OfferResult): void {
    this.result = result;
    if (result.leftOut.length > 0) return;
    setTimeout(() => {
      if (this.result !== result) return;
      if (this.#isReceiptFocused()) this.#host.dispatchEvent(new MemoryDismissEvent());
      this.result = undefined;
      this.#host.requestUpdate();
    }, CONFIRMATION_MS);
  }

  #forgetChoices(reviewId: string): void {
    forgetChoices(reviewId);
    if (this.choices?.reviewId === reviewId) this.choices = undefined;
  }
}
