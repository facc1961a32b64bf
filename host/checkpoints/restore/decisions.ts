/* From what was asked for to the journal of what will be done. All of it runs under the lock, and rescues the paths. */
import type { Obstacle, RestoreItem } from '../../contract/checkpoints/restores.js';
import type { Revert } from '../../contract/checkpoints/service.js';
import { isSameState, type PathChange, type PathState } from '../../contract/checkpoints/states.js';
import { KitError, type ErrorParams } from '../../contract/errors.js';
import { inQuotes } from '../../contract/quote.js';
import { OBSTACLE_WORDS } from '../../contract/wording/change-reasons.js';
import { batchesOf, forEachInSlices } from '../../storage/slices.js';
import type { ProjectStore } from '../store/types.js';
import { closedFoldersOf, isInTwoSteps, OWNER_BITS, type Move } from './apply.js';
import { eachAtOnce } from './at-once.js';
import { hashesIn, type Journal, type Operation } from './journals.js';
import { arrange, removesFolder } from './obstacles.js';
import { Survey } from './survey.js';

export interface Decision {
  journal: Journal;
  /** What is still to be done of the journal, forwards or backwards. */
  moves: Move[];
  survey: Survey;
}

export function blockedError(path: string, obstacle: Obstacle): KitError {
  const message = `${inQuotes(path)} cannot be restored: ${OBSTACLE_WORDS[obstacle].en}. No file was changed.`;
  return new KitError('RESTORE_BLOCKED', message, { params: { reason: 'blocked', path, obstacle } });
}

export function conflictError(path: string): KitError {
  return new KitError('RESTORE_CONFLICT', `${inQuotes(path)} has changed since. No file was changed.`, {
    params: { reason: 'changed-since', path },
  });
}

export function staleError(why: string, params: ErrorParams): KitError {
  return new KitError('RESTORE_STALE', `${why} No file was changed. Look at the list again.`, { params });
}

/** Whether only an empty folder is at stake, so that leaving it takes nothing from the restore. */
export function onlyTidies(item: RestoreItem): boolean {
  return removesFolder(item) && item.wanted.kind === 'absent';
}

async function rescue(
  store: ProjectStore,
  things: readonly { path: string }[],
): Promise<[Survey, (path: string) => PathState]> {
  const paths = things.map(({ path }) => path);
  const survey = await Survey.of(store.root, paths);
  const states = await survey.save(store, paths);
  return [survey, (path) => states.get(path) as PathState];
}

async function verify(store: ProjectStore, changes: readonly PathChange[]): Promise<void> {
  for (const batch of batchesOf(changes)) await store.verify(hashesIn(batch));
}

async function decisionOf(
  store: ProjectStore,
  survey: Survey,
  items: RestoreItem[],
  all: readonly { path: string }[],
): Promise<Decision> {
  const operations = items.map(({ path, now, wanted, concern }): Operation => ({
    path,
    before: now,
    after: wanted,
    concern,
  }));
  await verify(store, operations);
  const touched = new Set(items.map(({ path }) => path));
  const kept = all.map(({ path }) => path).filter((path) => !touched.has(path));
  const moves = operations.map(({ path, before, after }, index) => ({ path, before, after, index }));
  return { journal: { operations, kept, closedFolders: closedFoldersOf(moves, survey) }, moves, survey };
}

/** A ticked path that cannot be done without an unticked one is kept. */
export async function decideChoice(store: ProjectStore, all: RestoreItem[], chosen: RestoreItem[]): Promise<Decision> {
  const [survey, stateOf] = await rescue(store, chosen);
  await forEachInSlices(chosen, ({ path, now }) => {
    if (!isSameState(stateOf(path), now))
      throw staleError(`${inQuotes(path)} has changed since the preview.`, { reason: 'changed-after-preview', path });
  });
  const { blocks, remade } = await arrange(chosen, survey);
  const previewed = new Set(all.map(({ path }) => path));
  await forEachInSlices(chosen, (item) => {
    const block = blocks.get(item.path);
    if (!block || (block.obstacle === 'not-empty' && onlyTidies(item))) return;
    if (block.by !== item.path && previewed.has(block.by)) return;
    throw staleError(`${inQuotes(item.path)} can no longer be restored: ${OBSTACLE_WORDS[block.obstacle].en}.`, {
      reason: 'blocked',
      path: item.path,
      obstacle: block.obstacle,
    });
  });
  // A folder that was left unticked and is needed after all comes back with the mode that it had.
  const folders = new Map(
    all.filter(({ wanted }) => wanted.kind === 'folder').map(({ path, wanted }) => [path, wanted]),
  );
  const parents = remade.map((item) => ({ ...item, wanted: folders.get(item.path) ?? item.wanted }));
  return decisionOf(store, survey, [...parents, ...chosen.filter(({ path }) => !blocks.has(path))], all);
}

/** Files and links are all reverted, or none is. The folders around them follow where they can. */
export async function decideReverts(store: ProjectStore, reverts: Revert[]): Promise<Decision> {
  const [survey, stateOf] = await rescue(store, reverts);
  const isFolderOnly = (...states: PathState[]): boolean =>
    states.every(({ kind }) => kind === 'folder' || kind === 'absent');
  const items: RestoreItem[] = [];
  await forEachInSlices(reverts, ({ path, expected, wanted }) => {
    const now = stateOf(path);
    if (now.kind === 'skipped' && !isFolderOnly(expected, wanted)) throw blockedError(path, 'not-saved');
    if (isSameState(now, expected)) items.push({ path, now, wanted });
    else if (!isFolderOnly(expected, wanted)) throw conflictError(path);
  });
  const needed = items.filter(({ now, wanted }) => !isSameState(now, wanted));
  const { blocks, remade } = await arrange(needed, survey);
  const possible = needed.filter(({ path }) => !blocks.has(path));
  for (const { path, now, wanted } of needed) {
    const block = blocks.get(path);
    if (block && (possible.length === 0 || !isFolderOnly(now, wanted))) throw blockedError(path, block.obstacle);
  }
  if (possible.length === 0) throw conflictError(reverts[0]?.path ?? '');
  return decisionOf(store, survey, [...remade, ...possible], []);
}

/** Whether a restore that was cut short can have left a path like this. */
function isUnderWay(operation: PathChange, now: PathState): boolean {
  const { before, after } = operation;
  if (isSameState(now, before) || isSameState(now, after)) return true;
  if (!isInTwoSteps(operation)) return false;
  const isNewFolder = now.kind === 'folder' && (now.mode & 0o777) === OWNER_BITS;
  return now.kind === 'absent' || (isNewFolder && (before.kind === 'folder' || after.kind === 'folder'));
}

/** The paths of the moves whose file the store has lost. */
async function lostAmong(store: ProjectStore, moves: readonly PathChange[]): Promise<Set<string>> {
  const lost = new Set<string>();
  await eachAtOnce(moves, (move) =>
    store.verify(hashesIn([move])).catch((error: unknown) => {
      if (!(error instanceof KitError && error.code === 'CHECKPOINT_DAMAGED')) throw error;
      lost.add(move.path);
    }),
  );
  return lost;
}

/** Takes each path to one side of the journal, but leaves any that someone has changed since. */
export async function decideRecovery(
  store: ProjectStore,
  journal: Journal,
  side: 'before' | 'after',
): Promise<Decision> {
  const [survey, stateOf] = await rescue(store, journal.operations);
  const left = new Set<string>();
  const outstanding: Move[] = [];
  await forEachInSlices(journal.operations.entries(), ([index, operation]) => {
    const { path, [side]: after } = operation;
    const before = stateOf(path);
    if (!isUnderWay(operation, before)) left.add(path);
    else if (!isSameState(before, after)) outstanding.push({ path, before, after, index });
  });
  // Otherwise one damaged object would keep the restore unfinished for good.
  for (const path of await lostAmong(store, outstanding)) left.add(path);

  const sound = outstanding.filter(({ path }) => !left.has(path));
  const { blocks } = await arrange(
    sound.map(({ path, before, after }) => ({ path, now: before, wanted: after })),
    survey,
  );
  for (const path of blocks.keys()) left.add(path);
  const moves = sound.filter(({ path }) => !left.has(path));
  return { journal: { ...withLeft(journal, left), closedFolders: closedFoldersOf(moves, survey) }, moves, survey };
}

export function withLeft(journal: Journal, left: ReadonlySet<string>): Journal {
  const operations = journal.operations.map((operation): Operation => ({
    ...operation,
    isLeft: left.has(operation.path) || undefined,
  }));
  return { ...journal, operations };
}
