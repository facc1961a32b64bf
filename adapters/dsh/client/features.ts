import {
  FEATURE_IDS,
  type Diagnosis,
  type FeatureId,
  type Settings,
  type Status,
} from '../../../host/contract/status.js';
import { mountBranches } from './branches.js';
import { mountClarify } from './clarify.js';
import type { Mount } from './mount.js';
import { mountObserver } from './observer.js';
import { claimPlanReviews } from './plan-review.js';
import { mountRequirements } from './requirements.js';
import type { SlotName, Slots } from './slots.js';

interface Feature {
  /** The slots without which it is off. */
  needs: SlotName[];
  /** A change of these settings mounts it afresh, since a slot's selector must be pure. */
  options?: (keyof Settings)[];
  /** Returns functions that take it away again. */
  mount(mount: Mount, settings: Settings): (() => void)[];
}

const FEATURES: Record<FeatureId, Feature> = {
  planReview: {
    needs: ['conversation.composer'],
    options: ['nativePlanReview'],
    mount: (mount, settings) => [claimPlanReviews(mount, settings.nativePlanReview)],
  },
  branches: { needs: ['shell.overlay'], mount: mountBranches },
  clarify: { needs: ['conversation.input.left'], mount: mountClarify },
  requirements: { needs: ['conversation.session.header.actions'], mount: mountRequirements },
  observer: { needs: ['conversation.input.overlay'], mount: mountObserver },
};

export function diagnose(slots: Slots): Diagnosis {
  const off: Diagnosis['off'] = {};
  for (const id of FEATURE_IDS) {
    const seam = FEATURES[id].needs.find((name) => !slots.has(name));
    if (seam) off[id] = { kind: 'seam-missing', seam };
  }
  return { seams: slots.seams, off, problems: [...slots.problems] };
}

/** Keeps in the page exactly the features that are on. */
export class MountedFeatures {
  readonly #mounted = new Map<FeatureId, { options: string | undefined; releases: (() => void)[] }>();

  constructor(private readonly mount: Mount) {}

  /** With no status, everything is taken away. */
  follow(status: Status | undefined): void {
    const { off } = diagnose(this.mount.slots);
    for (const id of FEATURE_IDS) {
      const [feature, mounted] = [FEATURES[id], this.#mounted.get(id)];
      const settings = (status?.off[id] ?? off[id]) ? undefined : status?.settings;
      const options = settings && JSON.stringify((feature.options ?? []).map((name) => settings[name]));
      if (options === mounted?.options) continue;
      for (const release of mounted?.releases ?? []) release();
      this.#mounted.set(id, { options, releases: settings ? feature.mount(this.mount, settings) : [] });
    }
  }
}
