import * as v from 'valibot';
import { MAX_FEEDBACK_BYTES } from '../limits.js';
import { get, nothing, post, typeOnly } from '../route.js';
import { identifier, sessionQuery } from '../schemas.js';
import type { ChatSessionState, OpenAsk } from './index.js';

const ask = { sessionId: identifier, id: identifier };
const answer = v.strictObject({ id: v.string(), selected: v.array(v.string()), custom: v.optional(v.string()) });

/** Served only by `createChat`. The topic `chat` announces each session whose replies may have changed. */
export const routes = {
  'chat/session': get(sessionQuery, typeOnly<ChatSessionState>()),
  'chat/asks': get(sessionQuery, typeOnly<{ asks: OpenAsk[] }>()),
  'chat/answer': post(v.strictObject({ ...ask, answers: v.array(answer) }), nothing, MAX_FEEDBACK_BYTES),
  'chat/dismiss': post(v.strictObject(ask), nothing),
};
