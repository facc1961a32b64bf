import type { DeclaredFeature } from './features.js';

/** Names data that a page may be showing. */
export type Topic = 'settings' | 'gone-sessions' | 'imports' | 'feedback' | 'chat' | DeclaredFeature['topics'][number];

/** What a page must read again. */
export interface Notice {
  /** Null when the host cannot tell what was missed, so that everything must be read again. */
  topics: Topic[] | null;
  /** For each topic that changed only in some sessions, those sessions. Any other topic changed for all. */
  sessions: Partial<Record<Topic, string[]>>;
}

/** The reply to a held request for changes. */
export interface Changes extends Notice {
  /** Pass it as `after` in the next request. */
  cursor: string;
}

/** Whether a notice outdates data of a topic. Data of no one session may sum up all, so any of them outdates it. */
export function concerns({ topics, sessions }: Notice, topic: Topic, sessionId: string | undefined): boolean {
  if (topics === null) return true;
  if (!topics.includes(topic)) return false;
  return sessionId === undefined || (sessions[topic]?.includes(sessionId) ?? true);
}
