import type { ClarifyFeature } from '../clarify/index.js';
import type { MemoryFeature } from '../memory/index.js';
import type { ObserverFeature } from '../observer/index.js';
import type { PlansFeature } from '../plans/index.js';
import type { RequirementsFeature } from '../requirements/index.js';
import type { ReviewsFeature } from '../reviews/index.js';
import type { Sessions } from '../sessions/index.js';
import type { SettingsFeature } from '../settings/index.js';

/** The parts of the kit that take over the originals' data and answer their scripts. */
export interface Successors {
  settings: SettingsFeature;
  sessions: Sessions;
  plans: PlansFeature;
  clarify: ClarifyFeature;
  requirements: RequirementsFeature;
  reviews: ReviewsFeature;
  memory: MemoryFeature;
  observer: ObserverFeature;
}
