import type { Feature, FeatureOptions } from '../feature.js';

export function createObserver(_options: FeatureOptions): Feature {
  return { routes: [], close: () => Promise.resolve() };
}
