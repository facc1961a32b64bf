import type { RestoreReceipt } from '../../host/contract/checkpoints/restores.js';

/** The restores of a session that changed a file, oldest first. */
export function restoresIn(receipts: RestoreReceipt[]): RestoreReceipt[] {
  return receipts.filter(({ written, removed }) => written.length + removed.length > 0);
}
