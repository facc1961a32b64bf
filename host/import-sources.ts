import type { ClarifyFeature } from './clarify/index.js';
import { moodSource } from './import/mood.js';
import { settingsSources } from './import/settings.js';
import type { Source } from './import/source.js';
import { thinkingReviewSources } from './import/thinking-review.js';
import { youShouldKnowSources } from './import/you-should-know.js';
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
  const projectOf = async (sessionId: string): Promise<string> =>
    (await sessions.find(sessionId).catch(() => undefined))?.project ?? '';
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
      projectOf,
    }),
    moodSource({ contractSchema: taskContract, adopt: requirements.adopt }),
    ...youShouldKnowSources(observer.adopt),
  ];
  return all.sort((a, b) => Number(a.readsSessions ?? false) - Number(b.readsSessions ?? false));
}
