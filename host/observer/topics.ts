import {
  TOPIC_LISTS,
  type NoteAction,
  type ObserverTopic,
  type TopicList,
  type Topics,
} from '../contract/observer/index.js';
import { forEachInSlices } from '../storage/slices.js';

/** Where a topic came up. With no project it is the session's alone, and with neither it is nobody's. */
export interface Scope {
  /** The project's directory, or ''. */
  project: string;
  sessionId?: string | undefined;
}

export type StoredTopic = ObserverTopic & Scope;
/** Each list has its oldest topic first. */
export type StoredTopics = Record<TopicList, StoredTopic[]>;

export const NO_TOPICS: Readonly<StoredTopics> = { seen: [], known: [], irrelevant: [], unclear: [] };

/** Seen fills by itself, so it alone is bounded. The other lists hold the person's own choices. */
export const MAX_SEEN = 1000;

const LIST_OF: Partial<Record<NoteAction, TopicList>> = {
  known: 'known',
  chat: 'known',
  helpful: 'known',
  irrelevant: 'irrelevant',
  unclear: 'unclear',
};

export function byList<Item>(itemsOf: (list: TopicList) => Item[]): Record<TopicList, Item[]> {
  return Object.fromEntries(TOPIC_LISTS.map((list) => [list, itemsOf(list)])) as Record<TopicList, Item[]>;
}

/** The keys of the sentences that were last prepared. */
let preparedKeys = new Map<string, string>();

/** Equal for sentences that differ only in case, width, spacing or punctuation. 1.5 still differs from 15. */
function topicKey(line: string): string {
  return (
    preparedKeys.get(line) ??
    line
      .normalize('NFKC')
      .toLowerCase()
      .replace(/(\d[.:/-](?=\d))|[\p{P}\p{Cf}\s`~]/gu, '$1')
  );
}

/** Working out thousands of keys at once would stall the runtime. Await this before comparing or listing topics. */
export async function prepareKeys(topics: StoredTopics): Promise<void> {
  const keys = new Map<string, string>();
  await forEachInSlices(Object.values(topics).flat(), ({ line }) => keys.set(line, topicKey(line)));
  preparedKeys = keys;
}

export function keyInProject({ line, project }: ObserverTopic): string {
  return `${topicKey(line)} ${project}`;
}

export function scopeOf(sessionId: string, project: string | undefined): Scope {
  return project ? { project } : { project: '', sessionId };
}

function isFrom(topic: Scope, { project, sessionId }: Scope): boolean {
  return topic.project === project && topic.sessionId === sessionId;
}

/** The only sentences that a request from this scope may hold. */
export function topicsToSend(topics: StoredTopics, scope: Scope): Topics {
  return byList((list) => topics[list].filter((topic) => isFrom(topic, scope)).map(({ line }) => line));
}

/** A topic of unknown project could be any project's, so it counts everywhere. Comparing sends nothing. */
export function isRepeat(topics: StoredTopics, { line, project }: ObserverTopic): boolean {
  const key = topicKey(line);
  const applies = (topic: ObserverTopic): boolean => topic.project === project || topic.project === '';
  return TOPIC_LISTS.some((list) => topics[list].some((topic) => applies(topic) && topicKey(topic.line) === key));
}

/** Removes a sentence wherever `isMeant` says. */
export function withoutTopic(
  topics: StoredTopics,
  list: TopicList,
  line: string,
  isMeant: (scope: Scope) => boolean,
): StoredTopics {
  const key = topicKey(line);
  return { ...topics, [list]: topics[list].filter((other) => !(isMeant(other) && topicKey(other.line) === key)) };
}

/** Makes the topic the newest of its list. */
export function withTopic(topics: StoredTopics, list: TopicList, topic: StoredTopic): StoredTopics {
  const others = withoutTopic(topics, list, topic.line, (other) => isFrom(other, topic))[list];
  const added = [...others, topic];
  return { ...topics, [list]: list === 'seen' ? added.slice(-MAX_SEEN) : added };
}

export function teaches(action: NoteAction): boolean {
  return action === 'undo' || action in LIST_OF;
}

/** What an action on a note teaches. */
export function afterAction(topics: StoredTopics, action: NoteAction, topic: StoredTopic): StoredTopics {
  if (action === 'undo') return withoutTopic(topics, 'known', topic.line, (other) => isFrom(other, topic));
  const list = LIST_OF[action];
  return list ? withTopic(topics, list, topic) : topics;
}

function newestOfEach(topics: ObserverTopic[], keyOf: (topic: ObserverTopic) => string): ObserverTopic[] {
  const newest = new Map(topics.map((topic) => [keyOf(topic), topic]));
  const kept = new Set(newest.values());
  return topics.filter((topic) => kept.has(topic));
}

/** For Settings: each sentence once, and each once for every project that has it. */
export function listed(stored: StoredTopics): { topics: Topics; topicsByProject: Record<TopicList, ObserverTopic[]> } {
  return {
    topics: byList((list) => newestOfEach(stored[list], ({ line }) => topicKey(line)).map(({ line }) => line)),
    topicsByProject: byList((list) =>
      newestOfEach(stored[list], keyInProject).map(({ line, project }) => ({ line, project })),
    ),
  };
}
