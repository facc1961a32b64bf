import * as v from 'valibot';
import type { ModelOption } from '../branches/index.js';
import { get, nothing, post, typeOnly } from '../route.js';
import { identifier, noInput, sessionQuery, wholeIn } from '../schemas.js';
import {
  DAMAGE_KINDS,
  NOTE_ACTIONS,
  OBSERVER_RANGES,
  TOPIC_LISTS,
  type EvidencePlace,
  type FeedEvent,
  type Note,
  type ObserverOverview,
  type ObserverSession,
} from './index.js';

/** A request holds the whole conversation, images included. */
const MAX_FEED_BYTES = 32_000_000;

export const languageSchema = v.optional(v.picklist(['en', 'zh']));

export const settingFields = {
  language: v.exactOptional(v.picklist(['auto', 'en', 'zh'])),
  model: v.exactOptional(v.nullable(v.strictObject({ provider: identifier, model: identifier }))),
  interval: v.exactOptional(wholeIn(OBSERVER_RANGES.interval)),
  checkAtTurnEnd: v.exactOptional(v.boolean()),
  checksPerTurn: v.exactOptional(wholeIn(OBSERVER_RANGES.checksPerTurn)),
  dailyCalls: v.exactOptional(wholeIn(OBSERVER_RANGES.dailyCalls)),
  timeoutSeconds: v.exactOptional(wholeIn(OBSERVER_RANGES.timeoutSeconds)),
};

/** `language` is the interface's. */
const inSession = { sessionId: identifier, language: languageSchema };
const act = v.strictObject({ ...inSession, noteId: identifier, action: v.picklist(NOTE_ACTIONS) });
const list = v.picklist(TOPIC_LISTS);

export const routes = {
  observer: get(v.object(inSession), typeOnly<ObserverSession>()),
  /** Newest first. */
  'observer/notes': get(sessionQuery, typeOnly<{ notes: Note[] }>()),
  /** Empty for a note that has no evidence, or whose words are nowhere to be shown. */
  'observer/evidence': get(
    v.object({ sessionId: identifier, noteId: identifier }),
    typeOnly<{ places: EvidencePlace[] }>(),
  ),
  'observer/overview': get(noInput, typeOnly<ObserverOverview>()),
  'observer/models': get(noInput, typeOnly<{ models: ModelOption[] }>()),
  /** An action on a note that has moved on is not accepted, and is no error. */
  'observer/act': post(act, typeOnly<{ accepted: boolean }>()),
  'observer/check': post(v.strictObject(inSession), nothing),
  'observer/settings': post(v.strictObject(settingFields), nothing),
  /** Accepts the defaults for the settings that were lost, or goes on counting today's calls from what is known. */
  'observer/resume': post(v.strictObject({ kind: v.picklist(DAMAGE_KINDS) }), nothing),
  /** With no `project`, the topic is removed for every project. */
  'observer/topics/remove': post(v.strictObject({ list, topic: v.string(), project: v.optional(v.string()) }), nothing),
  'observer/topics/clear': post(v.strictObject({ list }), nothing),
};

/** Served by the standalone host only. It checks the event itself, since a program may also hand it one directly. */
export const feedRoutes = {
  'observer/feed': post(
    v.custom<FeedEvent>(() => true),
    nothing,
    MAX_FEED_BYTES,
  ),
};
