import type { ChangedFile } from '../contract/change-review/index.js';
import { ABSENT, isPrivate, isSameState, type FileState, type PathState } from '../contract/checkpoints/states.js';
import type { PathHistory, Step } from '../contract/checkpoints/turns.js';
import type { Stored } from './lines/index.js';

/** What some turns did to a path, all told. */
export interface NetChange extends Omit<ChangedFile, 'status' | 'added' | 'removed' | 'isGenerated'> {
  lastTurn: number;
}

export type MergeEdits = (base: PathState, left: FileState, found: FileState) => Promise<Stored | undefined>;

/** The change once someone else has turned its `after` into `found`. It is then only what remains of the agent's. */
export async function afterOwnEdit(change: NetChange, found: PathState, merge: MergeEdits): Promise<NetChange> {
  const { before: base, after: left } = change;
  const from = (before: PathState, ownEdits = change.ownEdits): NetChange => ({
    ...change,
    before,
    after: found,
    ownEdits,
  });
  if (isSameState(left, found)) return from(base);
  if (isSameState(base, found) || isSameState(base, left)) return from(found);
  if (left.kind !== 'file' || found.kind !== 'file') return from(found, 'restarted');
  if (base.kind !== 'file' && base.kind !== 'absent') return from(found, 'restarted');

  const ownEdits = change.ownEdits ?? 'left-out';
  const mode = base.kind === 'file' && left.mode === found.mode ? base.mode : found.mode;
  if (left.hash === found.hash) return from(base.kind === 'file' ? { ...base, mode } : base, ownEdits);
  if (base.kind === 'file' && base.hash === left.hash) return from({ ...found, mode }, ownEdits);
  const merged = await merge(base, left, found);
  if (!merged) return from(found, 'restarted');
  if (base.kind === 'absent' && merged.size === 0) return from(ABSENT);
  const staysPrivate = isPrivate(base) || isPrivate(found) || undefined;
  const isOnlyRevert = base.kind === 'file' && merged.hash === base.hash && mode === base.mode;
  return isOnlyRevert ? from(base) : from({ kind: 'file', ...merged, mode, isPrivate: staysPrivate }, ownEdits);
}

export async function netChangeOf({ path, steps }: PathHistory, merge: MergeEdits): Promise<NetChange> {
  const { before, turn } = steps[0] as Step;
  let change: NetChange = { path, before, after: before, lastTurn: turn };
  for (const step of steps) {
    const found = await afterOwnEdit(change, step.before, merge);
    change = { ...found, after: step.after, doubt: found.doubt ?? step.doubt, lastTurn: step.turn };
  }
  return change;
}
