import * as v from 'valibot';
import { get, nothing, post, typeOnly } from '../route.js';
import { identifier, sessionQuery } from '../schemas.js';
import type { ClarifyState } from './index.js';

const state = typeOnly<ClarifyState>();
const card = v.strictObject({
  pageId: identifier,
  answers: v.nullable(
    v.array(v.strictObject({ question: v.string(), selected: v.array(v.string()), custom: v.string() })),
  ),
});

export const routes = {
  clarify: get(sessionQuery, state),
  'clarify/switch': post(v.strictObject({ sessionId: identifier, enabled: v.boolean() }), state),
  'clarify/card': post(v.strictObject({ sessionId: identifier, card }), nothing),
  'clarify/defaults': post(v.strictObject({ sessionId: identifier, card: v.optional(card) }), state),
};
