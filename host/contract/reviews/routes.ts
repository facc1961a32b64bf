import * as v from 'valibot';
import { get, nothing, post, typeOnly } from '../route.js';
import { identifier, sessionQuery } from '../schemas.js';
import { MAX_QUERY_LENGTH, type Review, type ReviewPage, type ReviewState } from './index.js';

const byId = v.object({ id: identifier });
const request = v.strictObject({ sessionId: identifier, language: v.picklist(['en', 'zh']) });
const query = v.object({
  search: v.optional(v.pipe(v.string(), v.maxLength(MAX_QUERY_LENGTH, `is over ${MAX_QUERY_LENGTH} characters`))),
  project: v.optional(v.string()),
  after: v.optional(v.pipe(v.string(), v.regex(/^-?\d{1,16}:/, 'is not the `next` of a page'))),
});

export const routes = {
  review: get(sessionQuery, typeOnly<ReviewState>()),
  'review/request': post(request, typeOnly<ReviewState>()),
  'review/decide': post(
    v.strictObject({ sessionId: identifier, reviewId: identifier, isReview: v.boolean() }),
    nothing,
  ),
  'review/dismiss': post(v.strictObject({ sessionId: identifier }), nothing),
  reviews: get(query, typeOnly<ReviewPage>()),
  'reviews/item': get(byId, typeOnly<{ review: Review }>()),
  /** Answers with the file itself. */
  'reviews/file': get(byId, typeOnly<Response>()),
  'reviews/refresh': post(v.strictObject({}), nothing),
  'reviews/print': post(byId, nothing),
  'reviews/delete': post(byId, nothing),
};
