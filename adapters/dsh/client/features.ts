import {
  FEATURE_IDS,
  type Diagnosis,
  type FeatureId,
  type Status,
  withDiagnosis,
} from '../../../host/contract/status.js';
import { mountBranches } from './branches/index.js';
import { mountClarify } from './clarify/index.js';
import type { Mount } from './mount.js';
import { navigationSeams } from './seams/navigation.js';
import { mountObserver } from './observer/index.js';
import { claimPlanReviews } from './plans/index.js';
import { mountRequirements } from './requirements.js';
import { mountMemory, mountReviews } from './reviews/index.js';
import type { SlotName } from './seams/slots.js';

interface Feature {
  /** The slots without which it is off. */
  needs: SlotName[];
  /** Which of its two forms it takes. A change mounts it afresh, since a slot's selector must be pure. */
  variant?(status: Status): boolean;
  /** Returns functions that take it away again. */
  mount(mount: Mount, variant: boolean): (() => void)[];
}

const FEATURES: Record<FeatureId, Feature> = {
  planReview: {
    needs: ['conversation.composer'],
    variant: ({ settings }) => settings.nativePlanReview,
    mount: (mount, claimNative) => [claimPlanReviews(mount, claimNative)],
  },
  branches: { needs: ['shell.overlay'], mount: mountBranches },
  clarify: { needs: ['conversation.input.left'], mount: mountClarify },
  requirements: { needs: ['conversation.session.header.utilities'], mount: mountRequirements },
  reviews: { needs: ['conversation.input.left'], mount: mountReviews },
  // Memories reach the agent whatever the page lacks, so the way to manage them stays.
  memory: { needs: [], variant: ({ off }) => off.reviews !== undefined, mount: mountMemory },
  observer: { needs: ['conversation.input.overlay'], mount: mountObserver },
};

export function diagnose({ ctx, slots }: Mount): Diagnosis {
  const off: Diagnosis['off'] = {};
  for (const id of FEATURE_IDS) {
    const seam = FEATURES[id].needs.find((name) => !slots.has(name));
    if (seam) off[id] = { kind: 'seam-missing', seam };
  }
  return { seams: [...navigationSeams(ctx), ...slots.seams], off, problems: [...slots.problems] };
}

/** Keeps in the page exactly the features that are on. */
export class MountedFeatures {
  readonly #mounted = new Map<FeatureId, { variant: boolean; releases: (() => void)[] }>();

  constructor(private readonly mount: Mount) {}

  /** With no status, everything is taken away. */
  follow(ofHost: Status | undefined): void {
    const status = ofHost && withDiagnosis(ofHost, diagnose(this.mount));
    const variantOf = (id: FeatureId): boolean | undefined =>
      status && !status.off[id] ? (FEATURES[id].variant?.(status) ?? false) : undefined;
    // All are released first, since one feature may take over another's place.
    for (const [id, { variant, releases }] of this.#mounted) {
      if (variant === variantOf(id)) continue;
      this.#mounted.delete(id);
      for (const release of releases) release();
    }
    for (const id of FEATURE_IDS) {
      const variant = variantOf(id);
      if (variant !== undefined && !this.#mounted.has(id))
        this.#mounted.set(id, { variant, releases: FEATURES[id].mount(this.mount, variant) });
    }
  }
}
