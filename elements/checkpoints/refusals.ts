import type { FolderRefusal, GapReason } from '../../host/contract/checkpoints/turns.js';

const REFUSALS: readonly GapReason[] = [
  'no-folder',
  'remote',
  'home',
  'too-many-files',
  'too-large',
  'disk-full',
] satisfies FolderRefusal[];

/** Whether the reason is the folder's, and not one turn's. */
export function isRefusal(reason: GapReason): boolean {
  return REFUSALS.includes(reason);
}
