import { createHash } from 'node:crypto';
import {
  startsTicked,
  type RestoreChoice,
  type RestoreItem,
  type RestorePreview,
  type RestoreReceipt,
  type RestoreTarget,
} from '../../contract/checkpoints/restores.js';
import type { CheckpointRestorer, Revert } from '../../contract/checkpoints/service.js';
import { isSameState, type PathChange } from '../../contract/checkpoints/states.js';
import type { Moment } from '../../contract/checkpoints/turns.js';
import { KitError } from '../../contract/errors.js';
import { inQuotes } from '../../contract/quote.js';
import { forEachInSlices } from '../../storage/slices.js';
import { Turns } from '../../storage/turns.js';
import type { Sources } from './aims.js';
import { blockedError, conflictError, decideChoice, decideReverts, onlyTidies, staleError } from './decisions.js';
import { doneIn } from './journals.js';
import { isPinned, isUndone, newRestoreId, ownerOf, projectKeyIn, undoOf, type Restore } from './ledger.js';
import type { News } from './news.js';
import { isRestorable } from './paths.js';
import { plan, planUndo, storeAt } from './plan.js';
import type { OpenPreview, Previews } from './previews.js';
import { Procedure, receiptOf } from './procedure.js';

const MAX_LISTED_RESTORES = 50;

/** The same for the same paths in any order. */
async function nameOfChoice(paths: ReadonlySet<string>): Promise<string> {
  let sum = 0n;
  await forEachInSlices(
    paths,
    (path) => (sum ^= createHash('sha256').update(path, 'utf16le').digest().readBigUInt64BE()),
  );
  return sum.toString(16);
}

function chosenIn({ items }: OpenPreview, paths: ReadonlySet<string>): RestoreItem[] {
  const chosen = items.filter(({ path }) => paths.has(path));
  if (chosen.length < paths.size) {
    const known = new Set(chosen.map(({ path }) => path));
    const stray = [...paths].find((path) => !known.has(path)) ?? '';
    throw new KitError('INVALID_INPUT', `Invalid request: the preview has no path ${inQuotes(stray.slice(0, 200))}.`);
  }
  for (const { path, obstacle } of chosen) if (obstacle) throw blockedError(path, obstacle);
  return chosen;
}

function isSameItem(item: RestoreItem, other: RestoreItem | undefined): boolean {
  if (item.path !== other?.path || item.concern !== other.concern) return false;
  return isSameState(item.wanted, other.wanted);
}

/** Checks what is asked for, and hands it to the procedure. */
export class Restorer implements CheckpointRestorer {
  readonly #sources: Sources;
  readonly #previews: Previews;
  readonly #news: News;
  readonly #procedure: Procedure;
  /** By project, so that a repeat finds the first request done. */
  readonly #turns = new Turns();

  constructor(sources: Sources, previews: Previews, news: News) {
    this.#sources = sources;
    this.#previews = previews;
    this.#news = news;
    this.#procedure = new Procedure(sources, news);
  }

  async preview(target: RestoreTarget): Promise<RestorePreview> {
    const { timeline } = this.#sources;
    const wasBusy = target.kind !== 'undo' && (await timeline.isBusy((await timeline.storeOf(target.sessionId)).root));
    const logEnd = await this.#logEndOf(target);
    const planned = await plan(this.#sources, target);
    const isBusy = await timeline.isBusy(planned.store.root);
    const idleLogEnd = wasBusy || isBusy ? undefined : logEnd;
    const { id, items, gaps, hasHeadMoved } = this.#previews.add(planned, target, idleLogEnd);
    return { id, items, gaps, hasHeadMoved, isBusy };
  }

  async pending(sessionId: string, moment: Moment): Promise<RestoreItem[]> {
    return (await plan(this.#sources, { kind: 'before', sessionId, ...moment })).items;
  }

  targetOf(previewId: string): RestoreTarget | undefined {
    return this.#previews.get(previewId)?.target;
  }

  restore({ previewId: id, paths }: RestoreChoice): Promise<RestoreReceipt> {
    return this.#inTurn(id, async () => {
      const ticked = new Set<string>();
      await forEachInSlices(paths, (path) => ticked.add(path));
      const choice = await nameOfChoice(ticked);
      const made = this.#sources.ledgers.find(id);
      if (made) return this.#repeat(made.restore, choice, made.restores);

      const preview = this.#previews.get(id);
      if (!preview) throw staleError('The preview has expired.', { reason: 'preview-expired' });
      const chosen = chosenIn(preview, ticked);
      if (preview.logEnd !== (await this.#logEndOf(preview.target))) await this.#checkStillWhole(preview);
      const { store, intent, items } = preview;
      const hasOverruled = chosen.some(({ concern, isReworked }) => concern !== undefined || isReworked);
      await this.#procedure.begin(store, { ...intent, id, choice, hasOverruled }, (held) =>
        decideChoice(held, items, chosen),
      );
      return this.#receipt(id);
    });
  }

  undo(restoreId: string): Promise<RestoreReceipt> {
    return this.#inTurn(restoreId, async () => {
      const { root, restore, restores } = this.#sources.ledgers.require(restoreId);
      if (isUndone(restore, restores)) return this.#receipt((undoOf(restore, restores) ?? restore).id);
      const { store, intent, items } = await planUndo(this.#sources, restoreId);
      const restored = new Set(doneIn(await this.#sources.journals.read(restoreId)).map(({ path }) => path));
      const due = items.filter(({ path }) => restored.has(path));
      const hindered = due.find((item) => item.isReworked ?? (!startsTicked(item) && !onlyTidies(item)));
      if (hindered) throw conflictError(hindered.path);
      const id = newRestoreId(root);
      await this.#procedure.begin(store, { ...intent, id }, (held) =>
        decideChoice(held, items, due.filter(startsTicked)),
      );
      return this.#receipt(id);
    });
  }

  async revert(sessionId: string, reverts: Revert[], what: string): Promise<RestoreReceipt> {
    const paths = new Set(reverts.map(({ path }) => path));
    if (paths.size === 0 || paths.size < reverts.length || !reverts.every(({ path }) => isRestorable(path))) {
      throw new KitError('INVALID_INPUT', 'Invalid request: a revert takes paths of the project, each once.');
    }
    const store = await this.#sources.timeline.storeOf(sessionId);
    const intent = { id: newRestoreId(store.root), kind: 'revert', sessionId, fromTurn: 0, what } as const;
    await this.#inTurn(intent.id, () => this.#procedure.begin(store, intent, (held) => decideReverts(held, reverts)));
    return this.#receipt(intent.id);
  }

  recover(restoreId: string, how: 'finish' | 'undo'): Promise<RestoreReceipt> {
    return this.#inTurn(restoreId, async () => {
      const { ledgers } = this.#sources;
      const { root, restore } = ledgers.require(restoreId);
      if (restore.status === 'open') await this.#procedure.recover(await storeAt(this.#sources, root), restore, how);
      const isFinished = ledgers.require(restoreId).restore.status === 'done';
      if (isFinished === (how === 'finish')) return this.#receipt(restoreId);
      throw new KitError('RESTORE_STALE', `That restore has already been ${isFinished ? 'finished' : 'undone'}.`, {
        params: { reason: isFinished ? 'already-finished' : 'already-undone' },
      });
    });
  }

  handOver(restoreId: string, branchId: string): Promise<void> {
    return this.#inTurn(restoreId, async () => {
      const { ledgers, timeline } = this.#sources;
      const { root, restore } = ledgers.require(restoreId);
      if (restore.branchId !== branchId) await ledgers.put(root, { ...restore, branchId });
      await this.#news.handOver(restore, branchId);
      for (const sessionId of [restore.sessionId, branchId]) timeline.announce(sessionId);
    });
  }

  async receiptOf(restoreId: string): Promise<RestoreReceipt | undefined> {
    const status = this.#sources.ledgers.find(restoreId)?.restore.status ?? 'open';
    return status === 'open' ? undefined : this.#receipt(restoreId);
  }

  async receiptsOf(sessionId: string): Promise<RestoreReceipt[]> {
    const all = this.#restoresAround(sessionId);
    // An undo is worth undoing only if it overwrote newer work.
    const own = all.filter(
      (restore) => ownerOf(restore) === sessionId && (restore.kind !== 'undo' || restore.hasOverruled),
    );
    const listed = own.filter((restore) => restore.status === 'done' && restore.pathCount > 0 && isPinned(restore));
    const receipts: RestoreReceipt[] = [];
    for (const restore of listed.slice(-MAX_LISTED_RESTORES)) {
      const journal = await this.#sources.journals.readIfSound(restore.id);
      if (journal) receipts.push(receiptOf(restore, journal, all));
    }
    return receipts;
  }

  revertsOf(sessionId: string): { restoreId: string; at: number; changes: PathChange[] }[] {
    const entries = this.#news.entriesOf(sessionId);
    const inherited = new Set(entries.filter(({ isInherited }) => isInherited).map(({ restoreId }) => restoreId));
    const all = this.#restoresAround(sessionId);
    return all.flatMap((restore) => {
      const { id: restoreId, at, changes } = restore;
      const isOwn = restore.sessionId === sessionId || inherited.has(restoreId);
      return changes && isOwn && !isUndone(restore, all) ? [{ restoreId, at, changes }] : [];
    });
  }

  idle(): Promise<void> {
    return this.#turns.idle();
  }

  #inTurn<Result>(restoreId: string, work: () => Promise<Result>): Promise<Result> {
    return this.#turns.take(projectKeyIn(restoreId), work);
  }

  /** The restores of the projects in which one has concerned the session. */
  #restoresAround(sessionId: string): Restore[] {
    return this.#sources.ledgers.around(this.#news.entriesOf(sessionId).map(({ restoreId }) => restoreId));
  }

  async #receipt(restoreId: string): Promise<RestoreReceipt> {
    const { restore, restores } = this.#sources.ledgers.require(restoreId);
    return receiptOf(restore, await this.#sources.journals.read(restoreId), restores);
  }

  #repeat(restore: Restore, choice: string, all: Restore[]): Promise<RestoreReceipt> {
    if (restore.status === 'open') {
      throw new KitError('RESTORE_INTERRUPTED', 'That restore was cut short. Finish it or undo it first.', {
        params: { reason: 'restore-unfinished' },
      });
    }
    if (restore.choice !== choice || isUndone(restore, all))
      throw staleError('The preview has already been used.', { reason: 'preview-used' });
    return this.#receipt(restore.id);
  }

  async #logEndOf({ sessionId }: RestoreTarget): Promise<number> {
    return (await this.#sources.sessions.find(sessionId))?.last.entry ?? -1;
  }

  /** A preview that was made while an agent worked, or before it went on, may lack what it has done since. */
  async #checkStillWhole({ store, target, items }: OpenPreview): Promise<void> {
    if (await this.#sources.timeline.isBusy(store.root)) {
      throw new KitError('RESTORE_BUSY', 'An agent is at work in this folder. Stop it, or wait for it.');
    }
    const fresh = (await plan(this.#sources, target)).items;
    if (fresh.length === items.length && items.every((item, index) => isSameItem(item, fresh[index]))) return;
    throw staleError('The agent has changed more since the preview.', { reason: 'agent-went-on' });
  }
}
