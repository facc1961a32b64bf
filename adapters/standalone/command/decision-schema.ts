import * as v from 'valibot';
import { COMMENT_KINDS } from '../../../host/contract/feedback/comments.js';

/** The decision as the command prints it. */
export const decisionSchema = v.object({
  decision: v.string(),
  comments: v.array(
    v.object({
      quote: v.string(),
      note: v.string(),
      kind: v.picklist(COMMENT_KINDS),
      lines: v.strictTuple([v.number(), v.number()]),
      occurrence: v.optional(v.number()),
    }),
  ),
  note: v.string(),
});
