import type { ClarifyFeature } from './clarify/index.js';
import { moodSource } from './originals/data/mood.js';
import { settingsSources } from './originals/data/settings.js';
import type { Source } from './originals/data/source.js';
import { thinkingReviewSources } from './originals/data/thinking-review.js';
import { youShouldKnowSources } from './originals/data/you-should-know.js';
import type { MemoryFeature } from './memory/index.js';
import type { ObserverFeature } from './observer/index.js';
import type { PlansFeature } from './plans/index.js';
import type { RequirementsFeature } from './requirements/index.js';
import { taskContract } from './requirements/requirement-log.js';
import type { ReviewsFeature } from './reviews/index.js';
import type { Sessions } from './sessions/index.js';
import type { SettingsFeature } from './settings/index.js';

interface Features {
  settings: SettingsFeature;
  plans: PlansFeature;
  clarify: ClarifyFeature;
  requirements: RequirementsFeature;
  reviews: ReviewsFeature;
  memory: MemoryFeature;
  observer: ObserverFeature;
}

/** Joins each original's data to the feature that takes it. What an agent's first step needs comes first. */
export function importSources(home: string, sessions: Sessions, features: Features): Source[] {
  const { settings, plans, clarify, requirements, reviews, memory, observer } = features;
  const all = [
    ...settingsSources(home, {
      adoptMaxPlanBytes: plans.adoptMaxBytes,
      adoptObserverSwitch: (isOn) => settings.adopt({ observer: isOn }),
      adoptObserverSettings: (chosen) => observer.adopt({ settings: chosen }),
    }),
    ...thinkingReviewSources(home, {
      adoptSwitch: (sessionId) => clarify.adopt(sessionId, true),
      adoptReview: reviews.adopt,
      findReview: (id) => reviews.archive.find(id),
      adoptCandidate: memory.adoptCandidate,
      projectOf: async (sessionId) => (await sessions.find(sessionId))?.project ?? '',
    }),
    moodSource({ contractSchema: taskContract, adopt: requirements.adopt }),
    ...youShouldKnowSources(observer.adopt),
  ];
  return all.sort((a, b) => Number(a.readsSessions ?? false) - Number(b.readsSessions ?? false));
}
