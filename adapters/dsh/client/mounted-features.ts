import type { FeatureId, Status } from '../../../host/contract/status.js';
import type { ClientFeature, Mount } from './feature.js';
import { CLIENT_FEATURES } from './features.js';
import { offInPage } from './needed-slots.js';

/** Keeps in the page exactly the features that are on. */
export class MountedFeatures {
  readonly #mounted = new Map<FeatureId, { variant: boolean; releases: (() => void)[] }>();
  readonly #rows = new Map<FeatureId, (() => void)[]>();
  #ofHost: Status | undefined;
  #isUrgentOnly = true;
  #isClosed = false;

  constructor(private readonly mount: Mount) {}

  /** With no status, only the transcript's rows are drawn. */
  follow(ofHost: Status | undefined): void {
    this.#ofHost = ofHost;
    this.update();
  }

  /** Takes everything away. */
  close(): void {
    this.#isClosed = true;
    this.follow(undefined);
  }

  /** Until this is called, only the urgent features are mounted. */
  admitAll(): void {
    this.#isUrgentOnly = false;
    this.update();
  }

  /** For when the page's slots change. */
  update(): void {
    const status = this.#ofHost && { ...this.#ofHost, off: { ...offInPage(this.mount.slots), ...this.#ofHost.off } };
    const variantOf = (id: FeatureId): boolean | undefined =>
      status && !status.off[id] ? (CLIENT_FEATURES.get(id)?.variant?.(status) ?? false) : undefined;
    // All are released first, since one feature may take over another's place.
    for (const [id, { variant, releases }] of this.#mounted) {
      if (variant === variantOf(id)) continue;
      this.#mounted.delete(id);
      for (const release of releases) release();
    }
    for (const [id, feature] of CLIENT_FEATURES) {
      const variant = variantOf(id);
      // A transcript can arrive before the status, and would show DSH's raw rows until then.
      this.#drawRows(id, feature, status ? variant !== undefined : !this.#isClosed);
      if (this.#isUrgentOnly && !feature.isUrgent) continue;
      if (variant !== undefined && !this.#mounted.has(id))
        this.#mounted.set(id, { variant, releases: feature.mount(this.mount, variant) });
    }
  }

  #drawRows(id: FeatureId, feature: ClientFeature, isOn: boolean): void {
    if (isOn === this.#rows.has(id)) return;
    for (const release of this.#rows.get(id) ?? []) release();
    if (isOn) this.#rows.set(id, feature.rows?.(this.mount) ?? []);
    else this.#rows.delete(id);
  }
}
