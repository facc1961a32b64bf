import * as v from 'valibot';
import { get, nothing, post, typeOnly } from '../route.js';
import { identifier, sessionQuery } from '../schemas.js';
import { REQUIREMENT_LISTS } from './index.js';
import { maxLengthIn, REQUIREMENT_PARTS } from './items.js';
import type { RequirementsView } from './view.js';

/** How long it may be depends on the part, which the host checks. */
const words = v.pipe(v.string(), v.trim(), v.nonEmpty('must not be empty'));

const wordsSeen = v.pipe(v.string(), v.maxLength(maxLengthIn('goal'), 'is too long'));
const seen = { id: identifier, part: v.picklist(REQUIREMENT_PARTS), text: wordsSeen };

const onItem = {
  sessionId: identifier,
  /** A whole `RequirementItem` will do. */
  item: v.object(seen),
};

/** A change to an item whose words are no longer those that the person saw is refused with `REQUIREMENT_CHANGED`. */
export const routes = {
  requirements: get(sessionQuery, typeOnly<RequirementsView>()),
  'requirements/add': post(
    v.object({ sessionId: identifier, part: v.picklist(REQUIREMENT_LISTS), text: words }),
    nothing,
  ),
  /** Kept even if the agent has dropped or reworded the item meanwhile, as is an answer. */
  'requirements/edit': post(v.object({ ...onItem, text: words }), nothing),
  'requirements/answer': post(v.object({ ...onItem, text: words }), nothing),
  'requirements/remove': post(v.object(onItem), nothing),
  'requirements/restore': post(v.object(onItem), nothing),
  'requirements/confirm': post(v.object({ ...onItem, isConfirmed: v.boolean() }), nothing),
  'requirements/tick': post(v.object({ ...onItem, isTicked: v.boolean() }), nothing),
  /** `item` is the goal. A new task sets aside what is carried over; the same task keeps it. */
  'requirements/task': post(
    v.object({ ...onItem, item: v.object({ ...seen, proposal: v.optional(wordsSeen) }), isNew: v.boolean() }),
    nothing,
  ),
};
