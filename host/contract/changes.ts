import type { DeclaredFeature } from './features.js';

/** Names data that a page may be showing. */
export type Topic = 'settings' | 'gone-sessions' | 'imports' | DeclaredFeature['topics'][number];

/** The reply to a held request for changes. */
export interface Changes {
  /** Pass it as `after` in the next request. */
  cursor: string;
  /** Null when the host cannot tell what was missed, so that everything must be read again. */
  topics: Topic[] | null;
}
