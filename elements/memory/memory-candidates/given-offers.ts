import type { Offer, Refusal } from '../../../host/contract/memory/index.js';

/** Lets an answer be undone where the offer came as a property, so that no host holds it. */
export class GivenOffers {
  /** Both are oldest first. */
  #refused: Offer[] = [];
  #restored: Offer[] = [];

  get refusals(): Refusal[] {
    return this.#refused.map(({ reviewId, candidates }) => ({ reviewId, count: candidates.length }));
  }

  /** The offer that was last brought back, and is unanswered. */
  get restored(): Offer | undefined {
    return this.#restored.at(-1);
  }

  has(reviewId: string): boolean {
    return this.#refused.some((offer) => offer.reviewId === reviewId);
  }

  refuse(offer: Offer): void {
    this.#refused.push(offer);
  }

  reopen(offer: Offer): void {
    this.#restored.push(offer);
  }

  restore(reviewId: string): void {
    const offers = this.#refused.filter((offer) => offer.reviewId === reviewId);
    this.forget(reviewId);
    this.#restored.push(...offers);
  }

  forget(reviewId: string): void {
    const isOther = (offer: Offer): boolean => offer.reviewId !== reviewId;
    this.#refused = this.#refused.filter(isOther);
    this.#restored = this.#restored.filter(isOther);
  }
}
