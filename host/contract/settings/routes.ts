import * as v from 'valibot';
import { get, nothing, post, typeOnly } from '../route.js';
import { identifier, noInput } from '../schemas.js';
import { DEFAULT_SETTINGS, type Settings, type Status } from '../status.js';
import type { GoneSession } from './gone-sessions.js';

/** Room for the ids of some 40,000 sessions. */
const MAX_LIST_BYTES = 2_000_000;

const keys = Object.keys(DEFAULT_SETTINGS) as (keyof Settings)[];
export const switchFields = v.entriesFromList(keys, v.exactOptional(v.boolean()));

export const routes = {
  status: get(noInput, typeOnly<Status>()),
  settings: post(v.strictObject(switchFields), typeOnly<Status>()),
  'kept-files/dismiss': post(v.strictObject({ file: v.string() }), typeOnly<Status>()),
};

export const goneSessionRoutes = {
  'gone-sessions': get(noInput, typeOnly<{ sessions: GoneSession[] }>()),
  'gone-sessions/delete': post(v.strictObject({ sessionIds: v.array(identifier) }), nothing, MAX_LIST_BYTES),
};
