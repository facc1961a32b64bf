import * as v from 'valibot';
import type { RestoreReceipt } from '../checkpoints/restores.js';
import { get, nothing, post, typeOnly } from '../route.js';
import { identifier, sessionQuery, wholeNumber } from '../schemas.js';
import { SESSION_SCOPES, type ChangeSet, type ChangeSummary } from './index.js';

const turnInQuery = v.pipe(v.string(), v.digits(), v.transform(Number));
const scope = v.union(
  [v.picklist(SESSION_SCOPES), wholeNumber, turnInQuery],
  `must be a turn's number, or one of ${SESSION_SCOPES.join(', ')}`,
);
const lines = v.strictObject({ start: wholeNumber, end: wholeNumber });
const revert = v.strictObject({
  sessionId: identifier,
  scope,
  path: v.string(),
  version: v.string(),
  hunks: v.optional(v.pipe(v.array(v.strictObject({ before: lines, after: lines })), v.nonEmpty('must not be empty'))),
});
const scoped = v.object({ sessionId: identifier, scope });

export const routes = {
  'change-review': get(sessionQuery, typeOnly<ChangeSummary>()),
  'change-review/changes': get(scoped, typeOnly<ChangeSet>()),
  'change-review/revert': post(revert, typeOnly<{ receipt: RestoreReceipt }>()),
  /** Keeps the checkpoints of a scope that has comments from being pruned. */
  'change-review/pin': post(scoped, nothing),
};
