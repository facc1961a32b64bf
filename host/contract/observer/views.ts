// What the observer's routes answer.
import type { Words } from '../wording/words.js';
import type { ObserverAccount, ObserverUsage } from './account.js';
import type { NoteView } from './notes.js';
import type { ObserverSettings } from './settings.js';
import type { ObserverTopic, TopicList, Topics } from './topics.js';

export interface ObserverSession extends ObserverAccount {
  view?: NoteView | undefined;
  isChecking: boolean;
  /** `failed` while the last check of any kind has failed. Otherwise how "Check now" ended, for ten minutes. */
  outcome?: CheckOutcome | undefined;
  usage: ObserverUsage;
}

export type CheckOutcome = 'note' | 'none' | 'failed';

export interface ObserverOverview extends ObserverAccount {
  settings: ObserverSettings;
  /** The sentences of all projects. */
  topics: Topics;
  /** The same, each with its project. A host always gives it. */
  topicsByProject?: Record<TopicList, ObserverTopic[]> | undefined;
  /** Why the topics could not be read. The lists are then empty. */
  topicsError?: string | undefined;
  topicsErrorWords?: Words | undefined;
}
