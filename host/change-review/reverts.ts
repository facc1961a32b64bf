import type { HunkRange } from '../contract/change-review/index.js';
import { parentsOf } from '../contract/checkpoints/paths.js';
import type { CheckpointRestorer, Revert } from '../contract/checkpoints/service.js';
import { ABSENT, isSameState, type PathChange, type PathState } from '../contract/checkpoints/states.js';
import { KitError } from '../contract/errors.js';
import { inQuotes } from '../contract/quote.js';
import type { Conversation } from '../sessions/conversation.js';
import type { Stored } from './lines/index.js';
import { afterOwnEdit, type MergeEdits, type NetChange } from './net-change.js';

type DoneReverts = ReturnType<CheckpointRestorer['revertsOf']>;

/** Gives each change as the reverts that followed it have left it, so that a second hunk can be reverted too. */
export function followingReverts(
  reverts: DoneReverts,
  conversation: Conversation,
  merge: MergeEdits,
): (change: NetChange) => Promise<NetChange> {
  const byPath = new Map<string, (PathChange & { restoreId: string; at: number })[]>();
  for (const { restoreId, at, changes } of reverts) {
    for (const change of changes)
      byPath.set(change.path, [...(byPath.get(change.path) ?? []), { ...change, restoreId, at }]);
  }

  return async (made) => {
    const endedAt = conversation.turn(made.lastTurn)?.endedAt ?? 0;
    let change = made;
    for (const { before, after, restoreId, at } of byPath.get(made.path) ?? []) {
      if (at < endedAt || change.isReverted || !isSameState(before, change.after)) continue;
      const restoreIds = [...(change.restoreIds ?? []), restoreId];
      const isMovedBack = change.formerPath !== undefined && after.kind === 'absent';
      const rest = await afterOwnEdit(change, isMovedBack ? change.before : after, merge);
      const isReverted = isMovedBack || (change.formerPath === undefined && isSameState(rest.before, rest.after));
      change = { ...rest, ownEdits: made.ownEdits, restoreIds, isReverted: isReverted || undefined };
    }
    return change;
  };
}

/** With the folders that came or went with it. */
export function wholeRevert(change: NetChange, folders: Map<string, PathChange>): Revert[] {
  const { path, formerPath, before, after } = change;
  const files: Revert[] =
    formerPath === undefined
      ? [{ path, expected: after, wanted: before }]
      : [
          { path, expected: after, wanted: ABSENT },
          { path: formerPath, expected: ABSENT, wanted: before },
        ];
  const parents = new Set(files.flatMap((file) => parentsOf(file.path)));
  const around = [...parents].flatMap((parent) => folders.get(parent) ?? []);
  return [...around.map((folder) => ({ path: folder.path, expected: folder.after, wanted: folder.before })), ...files];
}

/** The file with `content` in it. The mode stays, since no hunk holds it. */
export function stateWith({ path, before, after }: NetChange, content: Stored | undefined): PathState {
  const file = [after, before].find((state) => state.kind === 'file');
  const isFileOrAbsent = [before, after].every(({ kind }) => kind === 'file' || kind === 'absent');
  if (!content || !file || !isFileOrAbsent)
    throw new KitError(
      'CHANGE_NOT_TEXT',
      `${inQuotes(path)} has no lines that can be reverted. Revert the whole file.`,
      { params: { reason: 'no-lines', path } },
    );
  return before.kind === 'absent' && content.size === 0 ? ABSENT : { ...file, ...content };
}

function wordHunk({ after: { start, end } }: HunkRange): string {
  if (end === start) return `the removal above line ${start + 1}`;
  return end === start + 1 ? `line ${end}` : `lines ${start + 1}-${end}`;
}

const MAX_HUNKS_TOLD = 20;

/** Completes "The user reverted". */
export function wordRevert({ path, formerPath }: NetChange, hunks: HunkRange[] | undefined): string {
  if (hunks) {
    const places = hunks.length > MAX_HUNKS_TOLD ? `${hunks.length} places` : hunks.map(wordHunk).join(', ');
    return `part of your change to ${inQuotes(path)} (${places})`;
  }
  return formerPath === undefined
    ? `your change to ${inQuotes(path)}`
    : `your move of ${inQuotes(formerPath)} to ${inQuotes(path)}`;
}
