import * as v from 'valibot';
import { get, post, typeOnly } from '../route.js';
import { identifier, noInput, sessionQuery, wholeNumber } from '../schemas.js';
import type { InterruptedRestore, RestorePreview, RestoreReceipt } from './restores.js';
import { MAX_CHOICE_BYTES, restoreChoice } from './schemas.js';

const target = v.variant('kind', [
  v.strictObject({ kind: v.literal('before'), sessionId: identifier, turn: wholeNumber, seq: v.optional(wholeNumber) }),
  v.strictObject({ kind: v.literal('branch'), sessionId: identifier, fromSessionId: identifier }),
  v.strictObject({ kind: v.literal('undo'), sessionId: identifier, restoreId: identifier }),
]);
const recovery = v.strictObject({ restoreId: identifier, how: v.picklist(['finish', 'undo']) });
const receipt = typeOnly<{ receipt: RestoreReceipt }>();

export const restoreRoutes = {
  'checkpoints/preview': post(target, typeOnly<RestorePreview>()),
  /** Whether a restore would be refused because an agent is at work. Cheap enough to poll. */
  'checkpoints/busy': get(sessionQuery, typeOnly<{ isBusy: boolean }>()),
  'checkpoints/restore': post(restoreChoice, receipt, MAX_CHOICE_BYTES),
  /** Refused with `RESTORE_CONFLICT` if a restored path has changed since. A preview of the undo then shows which. */
  'checkpoints/undo': post(v.strictObject({ restoreId: identifier }), receipt),
  /** The session's restores that can still be undone or just were, oldest first. An undo only if it overwrote newer work. */
  'checkpoints/restores': get(sessionQuery, typeOnly<{ restores: RestoreReceipt[] }>()),
  'checkpoints/interrupted': get(noInput, typeOnly<{ restores: InterruptedRestore[] }>()),
  'checkpoints/recover': post(recovery, receipt),
};
