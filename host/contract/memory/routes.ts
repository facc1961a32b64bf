import * as v from 'valibot';
import { MAX_FEEDBACK_BYTES } from '../limits.js';
import { get, nothing, post, typeOnly } from '../route.js';
import { identifier, noInput, sessionQuery, wholeNumber } from '../schemas.js';
import { MAX_MEMORY_LENGTH, type MemoryOverview, type Offer, type OfferResult, type Refusal } from './index.js';

export const memorySource = v.object({ reviewId: v.string(), title: v.string() });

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
  source: v.optional(memorySource),
});

export const routes = {
  'memory-candidates': get(sessionQuery, typeOnly<{ offer: Offer | null; waiting: number; refusals: Refusal[] }>()),
  'memory-candidates/answer': post(answer, typeOnly<OfferResult>(), MAX_FEEDBACK_BYTES),
  'memory-candidates/restore': post(offerKey, nothing),
  'memory-candidates/discard': post(offerKey, nothing),
  memories: get(noInput, typeOnly<MemoryOverview>()),
  'memories/save': post(v.strictObject({ id: v.optional(identifier), text, project }), nothing),
  'memories/delete': post(v.strictObject({ id: identifier }), nothing),
  'memories/restore': post(deleted, nothing),
};
