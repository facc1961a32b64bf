import type { Concern, RestoreItem, RestorePreview, RestoreTarget } from '../../contract/checkpoints/restores.js';
import { isPrivate, isSameState, type PathState } from '../../contract/checkpoints/states.js';
import { KitError } from '../../contract/errors.js';
import { batchesOf, forEachInSlices } from '../../storage/slices.js';
import { recordedStore } from '../folders.js';
import { FolderRefused, type ProjectStore } from '../store/types.js';
import { aimsBefore, aimsOfBranch, aimsOfUndo, type Aim, type Aims, type Sources } from './aims.js';
import { concernAfter } from './blame.js';
import { membersOf } from './family.js';
import { isPinned, ownerOf, type Restore } from './ledger.js';
import { arrange, type Arrangement } from './obstacles.js';
import { keepOnlyCopies } from './only-copies.js';
import { Survey } from './survey.js';

/** What a restore of a target would do now. */
export interface Plan extends Pick<RestorePreview, 'items' | 'gaps' | 'hasHeadMoved'> {
  store: ProjectStore;
  /** What its restore is recorded as. */
  intent: Pick<Restore, 'kind' | 'sessionId' | 'fromSessionId' | 'fromTurn' | 'isFromApproval' | 'undoes'>;
}

interface Present {
  states: Map<string, PathState>;
  head?: string | undefined;
}

function holdsPrivate({ events }: Aim): boolean {
  return events.some(({ before, after }) => isPrivate(before) || isPrivate(after));
}

/** What a folder held is in no step if it was skipped when it went, and an empty one must not pass for it. */
function wantedOf({ wanted, events }: Aim, now: PathState): PathState {
  if (wanted.kind !== 'folder' || now.kind === 'folder' || now.kind === 'skipped') return wanted;
  const going = events.find(({ after }) => after.kind !== 'folder' && after.kind !== 'skipped');
  return going?.before.kind === 'skipped' ? going.before : wanted;
}

/** The store of a project that has had a restore. */
export function storeAt({ timeline }: Sources, root: string): Promise<ProjectStore> {
  return recordedStore(timeline.stores, root);
}

/** Goes by a snapshot, so that a preview copies no ignored file but those that the store already holds. */
async function presentOf(store: ProjectStore, survey: Survey, aims: readonly Aim[]): Promise<Present> {
  const snapshot = await store.snapshot().catch((error: unknown) => {
    // A turn that filled the folder or the disk is one that people will want to take back.
    if (!(error instanceof FolderRefused)) throw error;
  });
  const states = new Map<string, PathState>();
  const toSave: string[] = [];
  const toLookUp: string[] = [];
  await forEachInSlices(aims, (aim) => {
    const last = aim.events.at(-1)?.after;
    if (holdsPrivate(aim)) toSave.push(aim.path);
    else if (snapshot) toLookUp.push(aim.path);
    else if (last?.kind === 'skipped') states.set(aim.path, last);
    else toSave.push(aim.path);
  });
  for (const batch of batchesOf(toLookUp)) {
    const found = await store.statesIn(snapshot?.id ?? '', batch);
    for (const [index, path] of batch.entries()) states.set(path, found[index] as PathState);
  }
  await forEachInSlices(await survey.save(store, toSave), ([path, state]) => states.set(path, state));
  return { states, head: snapshot?.head };
}

/** What starts ticked must be possible without anything that does not. */
function passOnConcerns(needs: Arrangement['needs']): Promise<void> {
  const inherited = new Map<RestoreItem, Concern>();
  return forEachInSlices(needs, ([item, needed]) => {
    // A folder that is merely absent is made for whatever needs it.
    const concern = needed.now.kind === 'absent' ? inherited.get(needed) : needed.concern;
    if (concern === undefined) return;
    inherited.set(item, concern);
    item.concern ??= concern;
  });
}

async function planOf(store: ProjectStore, intent: Plan['intent'], { aims, gaps, basis }: Aims): Promise<Plan> {
  if (aims.length === 0) return { store, intent, items: [], gaps, hasHeadMoved: false };
  const isUndo = intent.kind === 'undo';
  const paths = aims.map(({ path }) => path);
  const survey = await Survey.of(store.root, paths);
  // An undo returns everything, whatever the ignore rules have become.
  const present: Present = isUndo ? { states: await survey.save(store, paths) } : await presentOf(store, survey, aims);
  const hasHeadMoved = basis !== undefined && present.head !== undefined && present.head !== basis.head;

  const items: RestoreItem[] = [];
  await forEachInSlices(aims, (aim) => {
    const { path, events } = aim;
    const now = present.states.get(path) as PathState;
    const wanted = isUndo ? aim.wanted : wantedOf(aim, now);
    if (isSameState(now, wanted)) return;
    const privacy = !isUndo && (holdsPrivate(aim) || isPrivate(now)) ? 'private' : undefined;
    const isAsRestored = isUndo && isSameState(now, events[0]?.after ?? wanted);
    const blame = isAsRestored ? undefined : concernAfter(events, now);
    const concern = blame ?? privacy ?? (hasHeadMoved ? 'head-moved' : undefined);
    const isReworked = isUndo && !isAsRestored && blame === undefined;
    items.push({ path, now, wanted, concern, isReworked: isReworked || undefined });
  });

  const { blocks, needs } = await arrange(items, survey);
  await forEachInSlices(items, (item) => (item.obstacle = blocks.get(item.path)?.obstacle));
  if (!isUndo) await keepOnlyCopies(store, survey, aims, items);
  await passOnConcerns(needs);
  return { store, intent, items, gaps, hasHeadMoved };
}

export async function planUndo(sources: Sources, restoreId: string, sessionId?: string): Promise<Plan> {
  const { root, restore } = sources.ledgers.require(restoreId);
  const owner = ownerOf(restore);
  if (sessionId !== undefined && sessionId !== owner && !membersOf(sources.familyOf(owner)).includes(sessionId)) {
    throw new KitError('NOT_FOUND', `The session ${sessionId} has no restore ${restoreId}.`, {
      params: { reason: 'no-restore' },
    });
  }
  if (restore.status === 'open')
    throw new KitError('RESTORE_INTERRUPTED', 'That restore has not been finished.', {
      params: { reason: 'restore-unfinished' },
    });
  if (!isPinned(restore))
    throw new KitError('CHECKPOINT_MISSING', 'That restore is too old to be undone.', {
      params: { reason: 'restore-too-old' },
    });
  const intent = { kind: 'undo', sessionId: owner, fromTurn: restore.fromTurn, undoes: restoreId } as const;
  return planOf(await storeAt(sources, root), intent, await aimsOfUndo(sources, root, restore));
}

export async function plan(sources: Sources, target: RestoreTarget): Promise<Plan> {
  const { kind, sessionId } = target;
  if (target.kind === 'undo') return planUndo(sources, target.restoreId, sessionId);
  const store = await sources.timeline.storeOf(sessionId);
  const aims = await (target.kind === 'before'
    ? aimsBefore(sources, store.root, target)
    : aimsOfBranch(sources, store.root, target));
  const isFromApproval = target.kind === 'before' && target.seq !== undefined;
  const fromSessionId = target.kind === 'branch' ? target.fromSessionId : undefined;
  return planOf(store, { kind, sessionId, fromSessionId, fromTurn: aims.fromTurn, isFromApproval }, aims);
}
