import type { ReactiveController, ReactiveElement } from 'lit';
import type { MemoryWarning, Offer, Receipt, Refusal, SessionMemory } from '../../../host/contract/memory/index.js';
import { ActionController } from '../../foundation/action-controller.js';
import type { Failure } from '../../foundation/failure.js';
import type { HostClient } from '../../foundation/host-client.js';
import { dispatchAndWait } from '../../foundation/kit-event.js';
import { QueryController } from '../../foundation/query-controller.js';
import { MemoryAnswerEvent, MemoryDismissEvent, MemoryRestoreEvent, MemoryUndoEvent } from '../events.js';
import { Choices, chosenMemory, forgetChoices, type Choice } from './choices.js';
import { GivenOffers } from './given-offers.js';
import { Settling } from './settling.js';

interface Candidates extends ReactiveElement {
  readonly sessionId: string;
  offer: Offer | undefined;
}

/** A session's offers of memories, the person's choices, and what became of their last answer. */
export class OffersController implements ReactiveController {
  /** For the offer on screen. */
  choices: Choices | undefined;

  readonly #host: Candidates;
  readonly #offers: QueryController<'memory-candidates', SessionMemory>;
  readonly #action: ActionController;
  readonly #settling: Settling;
  #given = new GivenOffers();
  /** The last writing, where no host holds it. */
  #written: { receipt: Receipt; offer: Offer } | undefined;
  /** The receipt that was dismissed last, which goes without waiting for the host. */
  #dismissed: string | undefined;
  #sessionId: string | undefined;
  /** The review of the last action, if that was an answer. */
  #answered: string | undefined;

  constructor(host: Candidates) {
    this.#host = host;
    this.#offers = new QueryController(host, 'memory-candidates', {
      given: () => {
        const restored = this.#sessionId === host.sessionId ? this.#given.restored : undefined;
        const offer = restored ?? host.offer;
        return offer && { offer, waiting: offer.candidates.length, refusals: [] };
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

  get receipt(): Receipt | undefined {
    const receipt = this.#written?.receipt ?? this.#offers.value?.receipt;
    return receipt?.reviewId === this.#dismissed ? undefined : receipt;
  }

  /** Whether the host wrote what the receipt names, and so can take it back. */
  get isReceiptTheHosts(): boolean {
    return this.#written === undefined;
  }

  get warning(): MemoryWarning | undefined {
    return this.#offers.value?.warning;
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
    const written = this.#written?.receipt.reviewId;
    if (written !== undefined && this.#host.offer?.reviewId === written) this.#forgetWriting(written);
    if (offer && offer.reviewId !== this.choices?.reviewId) this.choices = new Choices(offer);
    const row = this.receipt?.reviewId ?? this.refusals.at(-1)?.reviewId ?? this.warning?.project;
    const shown = [offer?.reviewId, row, this.failure !== undefined];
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
    this.#written = undefined;
    this.#dismissed = undefined;
    await this.#run(async (client, isCurrent) => {
      await client?.post('memory-candidates/answer', event.detail);
      await dispatchAndWait(this.#host, event);
      // A listener may have set the next offer already.
      if (this.#host.offer?.reviewId === reviewId) this.#host.offer = undefined;
      this.#given.forget(reviewId);
      if (client || !isCurrent()) return;
      if (chosen.length === 0) this.#given.refuse(offer);
      else this.#written = { offer, receipt: { reviewId, written: chosen.length, memoryIds: [], leftOut: [] } };
    }, reviewId);
  }

  /** Takes back what was written, and offers its candidates again as the person left them. */
  async undo({ reviewId }: Receipt): Promise<void> {
    const key = { sessionId: this.#host.sessionId, reviewId };
    const written = this.#written;
    await this.#run(async (client, isCurrent) => {
      if (!written) await client?.post('memory-candidates/undo', key);
      await dispatchAndWait(this.#host, new MemoryUndoEvent(key));
      if (!written || !isCurrent()) return;
      this.#given.reopen(written.offer);
      this.#written = undefined;
    });
  }

  /** Makes the writing final. */
  async dismiss({ reviewId }: Receipt): Promise<void> {
    const client = this.#written ? undefined : this.#offers.client;
    this.#written = undefined;
    this.#dismissed = reviewId;
    this.#forgetChoices(reviewId);
    this.dismissFailure();
    // If this fails, the receipt shows again after a reload, which loses nothing.
    await client
      ?.post('memory-candidates/dismiss', { sessionId: this.#host.sessionId, reviewId })
      .catch(() => undefined);
  }

  async acknowledge({ kind, project, folder }: MemoryWarning): Promise<void> {
    await this.#run(async (client, isCurrent) => {
      await client?.post('memories/acknowledge', { kind, project, folder });
      if (isCurrent()) this.#host.dispatchEvent(new MemoryDismissEvent());
    });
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

  dismissFailure(): void {
    this.#action.clearFailure();
    this.#host.requestUpdate();
    this.#host.dispatchEvent(new MemoryDismissEvent());
  }

  #startSession(): void {
    this.#sessionId = this.#host.sessionId;
    this.#given = new GivenOffers();
    this.#answered = undefined;
    this.#written = undefined;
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

  /** An offer that is given again is a new one. */
  #forgetWriting(reviewId: string): void {
    this.#written = undefined;
    this.#forgetChoices(reviewId);
  }

  #forgetChoices(reviewId: string): void {
    forgetChoices(reviewId);
    if (this.choices?.reviewId === reviewId) this.choices = undefined;
  }
}
