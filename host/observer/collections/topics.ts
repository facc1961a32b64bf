import * as v from 'valibot';
import { TOPIC_LISTS } from '../../contract/observer/index.js';
import { migration, type Collection } from '../../storage/collection.js';
import { byList, type StoredTopics } from '../topics.js';

const topic = v.object({ line: v.string(), project: v.string(), sessionId: v.optional(v.string()) });

export const topicsCollection: Collection<StoredTopics> = {
  name: 'observer',
  version: 2,
  isReadOften: true,
  schema: v.object(v.entriesFromList(TOPIC_LISTS, v.array(topic))),
  migrations: {
    1: migration(v.object(v.entriesFromList(TOPIC_LISTS, v.array(v.string()))), (sentences) =>
      byList((list) => sentences[list].map((line) => ({ line, project: '' }))),
    ),
  },
};
