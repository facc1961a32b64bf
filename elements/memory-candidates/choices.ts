import type { ChosenMemory, Offer } from '../../host/contract/memory.js';
import { Kept } from '../foundation/kept.js';

export interface Choice extends ChosenMemory {
  isTicked: boolean;
}

/** What the person has ticked and typed so far. It stays in the browser until they answer. */
export class Choices {
  readonly items: Choice[];
  readonly #kept: Kept<Choice[]>;

  constructor({ reviewId, candidates }: Offer) {
    this.#kept = new Kept(
      `memory-choices-v1/${reviewId}`,
      (stored) => stored.length === candidates.length && stored.every((item) => typeof item?.text === 'string'),
    );
    // Unticked, because a memory needs consent.
    this.items =
      this.#kept.read() ?? candidates.map(({ text }, index) => ({ index, text, isEverywhere: false, isTicked: false }));
  }

  /** Working on an item ticks it. */
  change(item: Choice, changes: Partial<Choice>): void {
    Object.assign(item, { isTicked: true }, changes);
    this.#kept.write(this.items);
  }

  forget(): void {
    this.#kept.write(undefined);
  }
}
