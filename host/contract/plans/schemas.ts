import * as v from 'valibot';
import { feedback, path, revision } from '../feedback/schemas.js';
import { identifier, wholeNumber } from '../schemas.js';

export const planRef = v.object({ sessionId: identifier, path: v.optional(path) });

export const sentDecision = v.strictObject({
  plan: planRef,
  id: identifier,
  revision: v.optional(revision),
  shownAt: v.optional(wholeNumber),
  verdict: v.picklist(['accept', 'revise']),
  ownLabel: v.optional(v.string()),
  feedback,
});

export const decisionRequest = v.strictObject({
  ...sentDecision.entries,
  id: v.optional(identifier),
  label: v.string(),
  /** Present when the host's runtime asked, so that the host will see the answer arrive. */
  question: v.optional(v.object({ id: v.string(), labels: v.array(v.string()) })),
});
