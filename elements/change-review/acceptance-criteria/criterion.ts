import type { RequirementClaim, RequirementSource } from '../../../host/contract/requirements/items.js';

/** Something that has to hold before the work is done. */
export interface Criterion {
  id: string;
  text: string;
  /** Whose words they are. */
  source?: RequirementSource | undefined;
  isConfirmed?: boolean | undefined;
  /** What the agent says of it. Without a `turn`, the claim never counts as old. */
  claim?: (Omit<RequirementClaim, 'turn'> & { turn?: number | undefined }) | undefined;
  /** Whether the person has ticked it off. */
  isTicked?: boolean | undefined;
  /** The criterion, or only its tick, is from an earlier request. */
  carriedOver?: 'item' | 'tick' | undefined;
}

export function isClaimedUnmet({ claim, isTicked }: Criterion): boolean {
  return claim?.isMet === false && !isTicked;
}

function isCriterion(value: unknown): boolean {
  const { id, text, claim } = (value ?? {}) as Partial<Criterion>;
  const isClaim = !claim || (typeof claim.isMet === 'boolean' && typeof claim.evidence === 'string');
  return typeof id === 'string' && typeof text === 'string' && isClaim;
}

/** A script may set anything. */
export function areCriteria(value: unknown): value is readonly Criterion[] {
  return (
    Array.isArray(value) &&
    value.every(isCriterion) &&
    new Set(value.map(({ id }: Criterion) => id)).size === value.length
  );
}
