import * as v from 'valibot';
import { MAX_FEEDBACK_BYTES } from '../limits.js';
import { get, nothing, post, typeOnly } from '../route.js';
import { identifier, noInput, sessionQuery, wholeNumber } from '../schemas.js';
import {
  MAX_MEMORY_LENGTH,
  type GivenMemory,
  type MemoryOverview,
  type OfferResult,
  type SessionMemory,
} from './index.js';

export const memorySource = v.object({ reviewId: v.string(), title: v.string() });
/** The fields that only some memories have. */
export const memoryDetails = {
  source: v.optional(memorySource),
  isProposed: v.optional(v.boolean()),
  order: v.optional(v.number()),
  formerProject: v.optional(v.string()),
};

const text = v.pipe(
  v.string(),
  v.trim(),
  v.nonEmpty('must not be empty'),
  v.maxLength(MAX_MEMORY_LENGTH, `is over ${MAX_MEMORY_LENGTH} characters`),
);
const project = v.pipe(v.string(), v.maxLength(4096, 'is over 4096 characters'));
const offerKey = v.strictObject({ sessionId: identifier, reviewId: identifier });
const chosenMemory = v.strictObject({
  index: wholeNumber,
  text,
  isEverywhere: v.boolean(),
  project: v.optional(project),
  replaces: v.optional(identifier),
});
const answer = v.strictObject({ ...offerKey.entries, chosen: v.array(chosenMemory) });
const deleted = v.strictObject({
  id: identifier,
  text,
  project,
  createdAt: wholeNumber,
  updatedAt: wholeNumber,
  ...memoryDetails,
});
const warning = v.strictObject({
  kind: v.picklist(['missing', 'parted', 'crowded']),
  project,
  folder: v.optional(project),
});

export const routes = {
  'memory-candidates': get(sessionQuery, typeOnly<SessionMemory>()),
  'memory-candidates/answer': post(answer, typeOnly<OfferResult>(), MAX_FEEDBACK_BYTES),
  'memory-candidates/restore': post(offerKey, nothing),
  'memory-candidates/discard': post(offerKey, nothing),
  'memory-candidates/undo': post(offerKey, nothing),
  'memory-candidates/dismiss': post(offerKey, nothing),
  memories: get(noInput, typeOnly<MemoryOverview>()),
  'memories/save': post(v.strictObject({ id: v.optional(identifier), text, project }), nothing),
  'memories/delete': post(v.strictObject({ id: identifier }), nothing),
  'memories/move': post(v.strictObject({ ids: v.array(identifier), project }), nothing, MAX_FEEDBACK_BYTES),
  'memories/given': get(sessionQuery, typeOnly<{ given: GivenMemory[] }>()),
  'memories/acknowledge': post(warning, nothing),
  'memories/restore': post(deleted, nothing),
};
