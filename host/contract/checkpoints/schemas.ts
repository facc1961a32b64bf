import * as v from 'valibot';
import { identifier } from '../schemas.js';

export const hash = v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/, 'must be a SHA-256 in hex'));

export const restoreChoice = v.strictObject({ previewId: identifier, paths: v.array(v.string()) });

/** Room for the paths of the largest project that gets checkpoints. */
export const MAX_CHOICE_BYTES = 32 * 1024 * 1024;

/** A path's state, unless it was skipped. */
export const savedState = v.variant('kind', [
  v.object({ kind: v.literal('absent') }),
  v.object({
    kind: v.literal('file'),
    hash,
    size: v.number(),
    mode: v.number(),
    isPrivate: v.optional(v.literal(true)),
  }),
  v.object({ kind: v.literal('link'), target: v.string() }),
  v.object({ kind: v.literal('folder'), mode: v.number() }),
]);
