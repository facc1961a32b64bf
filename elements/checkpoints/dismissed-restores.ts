import { Kept } from '../foundation/kept.js';

/** A restore can be undone for a week, so few dismissals matter at a time. */
const MAX_DISMISSED = 200;

const dismissed = new Kept<string[]>('dismissed-restores', Array.isArray);

/** Keeps a restore's card away, after a reload too. */
export function dismissRestore(restoreId: string): void {
  dismissed.write([...(dismissed.read() ?? []), restoreId].slice(-MAX_DISMISSED));
}

export function isRestoreDismissed(restoreId: string): boolean {
  return dismissed.read()?.includes(restoreId) ?? false;
}
