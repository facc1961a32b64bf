import * as v from 'valibot';
import { REVIEW_ID, type Review } from '../contract/reviews/index.js';
import type { Collection } from '../storage/collection.js';
import { REVIEWS_FOLDER } from './review-paths.js';

export const REVIEWS: Collection<Review> = {
  name: REVIEWS_FOLDER,
  version: 1,
  schema: v.object({
    id: v.pipe(v.string(), v.regex(REVIEW_ID)),
    sessionId: v.string(),
    title: v.string(),
    project: v.string(),
    createdAt: v.number(),
    summary: v.string(),
    text: v.string(),
    fallback: v.optional(
      v.object({ kind: v.picklist(['no-browser', 'switched-off', 'no-font', 'failed']), detail: v.string() }),
    ),
  }),
};
