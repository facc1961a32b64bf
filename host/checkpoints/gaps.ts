import type { Gap, GapReason } from '../contract/checkpoints/turns.js';
import { messageOf } from '../contract/errors.js';
import { FolderRefused } from './store/types.js';

export type GapCause = Omit<Gap, 'turn'>;

/** No checkpoint was attempted. */
export class NotTaken extends Error {
  constructor(readonly reason: GapReason) {
    super(`No checkpoint was taken (${reason}).`);
  }
}

export function causeOf(error: unknown): GapCause {
  if (error instanceof NotTaken) return { reason: error.reason };
  return { reason: error instanceof FolderRefused ? error.reason : 'failed', detail: messageOf(error) };
}
