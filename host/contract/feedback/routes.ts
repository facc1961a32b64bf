import * as v from 'valibot';
import { MAX_FEEDBACK_BYTES } from '../limits.js';
import { get, nothing, post, typeOnly } from '../route.js';
import { identifier, sessionQuery } from '../schemas.js';
import type { DraftEntry } from './drafts.js';
import type { FeedbackMessage, SentRounds } from './rounds.js';
import { draftEntry, message, messageSubject, revision } from './schemas.js';

const drafts = v.strictObject({ sessionId: identifier, entries: v.array(draftEntry) });

export const routes = {
  drafts: get(sessionQuery, typeOnly<{ entries: DraftEntry[] }>()),
  'drafts/save': post(drafts, nothing, MAX_FEEDBACK_BYTES),
  'feedback/rounds': get(messageSubject, typeOnly<SentRounds>()),
  'feedback/messages': get(sessionQuery, typeOnly<{ messages: FeedbackMessage[] }>()),
  'feedback/reply': get(v.object({ sessionId: identifier, messageId: identifier }), typeOnly<{ markdown: string }>()),
  'feedback/snapshot': get(v.object({ revision }), typeOnly<{ snapshot: string }>()),
  'feedback/send': post(message, nothing, MAX_FEEDBACK_BYTES),
};
