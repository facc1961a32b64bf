import { TOPIC_LISTS, type NoteAction, type TopicList, type Topics } from '../contract/observer.js';

export const NO_TOPICS: Readonly<Topics> = { seen: [], known: [], irrelevant: [], unclear: [] };

/** Seen fills by itself, so it alone is bounded. The other lists hold the person's own choices. */
export const MAX_SEEN = 1000;

const LIST_OF: Partial<Record<NoteAction, TopicList>> = {
  known: 'known',
  chat: 'known',
  helpful: 'known',
  irrelevant: 'irrelevant',
  unclear: 'unclear',
};

/** Equal for sentences that differ only in case, width, spacing or punctuation. 1.5 still differs from 15. */
export function topicKey(topic: string): string {
  return topic
    .normalize('NFKC')
    .toLowerCase()
    .replace(/(\d[.:/-](?=\d))|[\p{P}\p{Cf}\s`~]/gu, '$1');
}

export function isRepeat(topics: Topics, line: string): boolean {
  const key = topicKey(line);
  return TOPIC_LISTS.some((list) => topics[list].some((topic) => topicKey(topic) === key));
}

export function withoutTopic(topics: Topics, list: TopicList, topic: string): Topics {
  const key = topicKey(topic);
  return { ...topics, [list]: topics[list].filter((other) => topicKey(other) !== key) };
}

/** Makes the topic the newest of its list. */
export function withTopic(topics: Topics, list: TopicList, topic: string): Topics {
  const added = [...withoutTopic(topics, list, topic)[list], topic];
  return { ...topics, [list]: list === 'seen' ? added.slice(-MAX_SEEN) : added };
}

/** What an action on a note teaches. */
export function afterAction(topics: Topics, action: NoteAction, line: string): Topics {
  if (action === 'undo') return withoutTopic(topics, 'known', line);
  const list = LIST_OF[action];
  return list ? withTopic(topics, list, line) : topics;
}
