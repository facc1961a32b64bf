import * as v from 'valibot';

/** A reply that may be a review, as it would be archived. */
const draft = v.object({
  id: v.string(),
  createdAt: v.number(),
  summary: v.string(),
  text: v.string(),
  candidates: v.array(v.string()),
});

export const requestRecord = v.object({
  sessionId: v.string(),
  /** The review that is awaited, and the message whose turn will hold it. */
  pending: v.optional(
    v.object({ reviewId: v.string(), messageId: v.string(), mustLookLikeReview: v.optional(v.boolean()) }),
  ),
  /** When a script said that the person's next message asks for a review. */
  armedAt: v.optional(v.number()),
  outcome: v.optional(v.object({ kind: v.picklist(['archived', 'too-short', 'no-review', 'stopped', 'withdrawn']) })),
  /** Until the person says whether it is a review. */
  undecided: v.optional(draft),
});

export type RequestRecord = v.InferOutput<typeof requestRecord>;
export type Pending = NonNullable<RequestRecord['pending']>;
export type Draft = v.InferOutput<typeof draft>;
/** What is kept of a request once its turn is over. */
export type Ending = Pick<RequestRecord, 'outcome' | 'undecided'>;
