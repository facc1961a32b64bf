import type { ChosenMemory, Offer } from '../../../host/contract/memory/index.js';
import { Kept } from '../../foundation/kept.js';
import type { Scope } from '../scope-options.js';

export interface Choice extends Pick<ChosenMemory, 'index' | 'text' | 'replaces'> {
  scope: Scope;
  isTicked: boolean;
}

/** What is under the keys `memory-choices-v1`. */
type OlderChoice = ChosenMemory & { isTicked: boolean };

function keptUnder<Item extends { text: string }>(version: string, reviewId: string): Kept<Item[]> {
  return new Kept(`memory-choices-${version}/${reviewId}`, (stored) =>
    stored.every((item) => typeof item?.text === 'string'),
  );
}

function ownScope({ project }: Offer): Scope {
  return project === '' ? undefined : project;
}

/** In the older format, replacing a memory for everywhere set `isEverywhere` too. Where that may be so, ask again. */
function migrated({ isEverywhere, ...choice }: OlderChoice, offer: Offer): Choice {
  if (!isEverywhere) return { ...choice, scope: ownScope(offer) };
  const isInDoubt = offer.existing.some(({ project }) => project === '');
  return { ...choice, scope: isInDoubt ? undefined : '' };
}

export function forgetChoices(reviewId: string): void {
  for (const version of ['v1', 'v2']) keptUnder(version, reviewId).write(undefined);
}

/** A choice as the host takes it. */
export function chosenMemory({ index, text, scope, replaces }: Choice, offer: Offer): ChosenMemory {
  const picked = scope && scope !== offer.project ? { project: scope } : {};
  return { index, text: text.trim(), isEverywhere: scope === '', ...picked, replaces };
}

/** What the person has ticked and typed so far. It stays in the browser until their answer is final. */
export class Choices {
  readonly reviewId: string;
  readonly items: Choice[];
  readonly #kept: Kept<Choice[]>;

  constructor(offer: Offer) {
    const { reviewId, candidates } = offer;
    this.reviewId = reviewId;
    this.#kept = keptUnder('v2', reviewId);
    const older = keptUnder<OlderChoice>('v1', reviewId).read();
    const stored = this.#kept.read() ?? older?.map((choice) => migrated(choice, offer));
    // Unticked, because a memory needs consent.
    const fresh = candidates.map(({ text }, index) => ({ index, text, scope: ownScope(offer), isTicked: false }));
    this.items = stored?.length === candidates.length ? stored : fresh;
  }

  /** Working on an item ticks it. */
  change(item: Choice, changes: Partial<Choice>): void {
    Object.assign(item, { isTicked: true }, changes);
    this.#kept.write(this.items);
  }
}
