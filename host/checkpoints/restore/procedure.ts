import type { RestoreReceipt } from '../../contract/checkpoints/restores.js';
import { isSameState, type PathState } from '../../contract/checkpoints/states.js';
import { KitError, messageOf } from '../../contract/errors.js';
import { inQuotes } from '../../contract/quote.js';
import { forEachInSlices } from '../../storage/slices.js';
import type { ProjectStore } from '../store/types.js';
import type { Sources } from './aims.js';
import { apply, tidy, type Move, type Workplace } from './apply.js';
import { decideRecovery, withLeft, type Decision } from './decisions.js';
import { doneIn, reversed, type Journal } from './journals.js';
import { isUndone, type Restore } from './ledger.js';
import type { News } from './news.js';
import { storeAt } from './plan.js';
import { Survey } from './survey.js';

export type Intent = Omit<Restore, 'status' | 'at' | 'pathCount'>;

/** `audience` is the sessions that hear of it. */
type Run = Workplace & { audience: string[] };

export function receiptOf(restore: Restore, journal: Journal, all: readonly Restore[]): RestoreReceipt {
  const { id, kind, at, status } = restore;
  const changes = status === 'abandoned' ? doneIn(journal).map(reversed) : doneIn(journal);
  const pathsOf = (things: readonly { path: string }[]): string[] => things.map(({ path }) => path);
  return {
    id,
    kind,
    at,
    written: pathsOf(changes.filter(({ after }) => after.kind !== 'absent')),
    removed: pathsOf(changes.filter(({ after }) => after.kind === 'absent')),
    kept: journal.kept.concat(pathsOf(journal.operations.filter(({ isLeft }) => isLeft))),
    isUndone: isUndone(restore, all),
  };
}

async function verifyResult(store: ProjectStore, moves: readonly Move[]): Promise<void> {
  const paths = moves.map(({ path }) => path);
  const survey = await Survey.of(store.root, paths);
  const states = await survey.save(store, paths);
  await forEachInSlices(moves, ({ path, after }) => {
    if (isSameState(states.get(path) as PathState, after)) return;
    throw new KitError(
      'RESTORE_FAILED',
      `${inQuotes(path)} is not as it was just made. Another program may be changing it.`,
      { params: { reason: 'changed-meanwhile', path } },
    );
  });
}

/** The one way that files are restored: lock, rescue, journal, apply, verify, tell, close. */
export class Procedure {
  readonly #sources: Sources;
  readonly #news: News;

  constructor(sources: Sources, news: News) {
    this.#sources = sources;
    this.#news = news;
  }

  /** `decide` runs under the lock. */
  begin(store: ProjectStore, intent: Intent, decide: (held: ProjectStore) => Promise<Decision>): Promise<void> {
    const { ledgers, journals } = this.#sources;
    return this.#locked(store, intent, async (run) => {
      if (ledgers.of(store.root).some(({ status }) => status === 'open')) {
        const message = 'An earlier restore in this folder was cut short. Finish it or undo it first.';
        throw new KitError('RESTORE_INTERRUPTED', message);
      }
      const decision = await decide(run.store);
      const restore: Restore = {
        ...intent,
        status: 'open',
        at: Date.now(),
        pathCount: decision.moves.length,
      };
      await run.assertHeld();
      await journals.write(restore.id, decision.journal);
      await ledgers.put(store.root, restore);
      await this.#news.tell(restore, decision.journal, run.audience);
      await this.#carryOut(run, restore, decision, 'done');
    });
  }

  /** Does nothing if the restore is no longer open once the lock is held. */
  recover(store: ProjectStore, found: Restore, how: 'finish' | 'undo'): Promise<void> {
    const { ledgers, journals } = this.#sources;
    return this.#locked(store, found, async (run) => {
      const { restore } = ledgers.require(found.id);
      if (restore.status !== 'open') return;
      const journal = await journals.readIfSound(restore.id);
      if (!journal) {
        await ledgers.change(store.root, (all) => all.filter(({ id }) => id !== restore.id));
        const message = 'The journal of that restore is damaged, so it can be neither finished nor undone.';
        throw new KitError('CHECKPOINT_DAMAGED', `${message} The files stay as they are.`, {
          params: { reason: 'journal-damaged' },
        });
      }
      await tidy(run, journal).catch((cause: unknown) => Promise.reject(failure(cause)));
      const decision = await decideRecovery(run.store, journal, how === 'finish' ? 'after' : 'before');
      await run.assertHeld();
      await journals.write(restore.id, decision.journal);
      await this.#carryOut(run, restore, decision, how === 'finish' ? 'done' : 'abandoned');
    });
  }

  async #locked(store: ProjectStore, { id, sessionId }: Intent, work: (run: Run) => Promise<void>): Promise<void> {
    const { timeline } = this.#sources;
    // The folder may have moved since the preview.
    await storeAt(this.#sources, store.root);
    const audience = await this.#news.audienceOf(sessionId, store.root);
    await timeline.whileIdle(store.root, async () => {
      const resume = this.#news.pause(audience);
      try {
        await store.exclusively(async (held, assertHeld) => {
          await timeline.requireIdleElsewhere(store.root);
          await work({ restoreId: id, store: held, assertHeld, audience });
        });
      } finally {
        resume();
        for (const member of audience) timeline.announce(member);
      }
    });
  }

  async #carryOut(run: Run, open: Restore, decision: Decision, status: Restore['status']): Promise<void> {
    const { ledgers, journals } = this.#sources;
    const { store, assertHeld } = run;
    const { survey, moves } = decision;
    let { journal } = decision;
    try {
      const left = await apply(run, survey, moves, journal.closedFolders);
      const made = moves.filter(({ path }) => !left.has(path));
      await verifyResult(store, made);
      await assertHeld();
      if (left.size > 0) {
        for (const { path, isLeft } of journal.operations) if (isLeft) left.add(path);
        journal = withLeft(journal, left);
        await journals.write(open.id, journal);
      }
      const changes = doneIn(journal).map(({ path, before, after }) => ({ path, before, after }));
      const closed: Restore = {
        ...open,
        status,
        pathCount: changes.length,
        changes: open.kind === 'revert' ? changes : undefined,
      };
      await this.#news.tell(closed, journal, run.audience);
      await ledgers.put(store.root, closed);
    } catch (cause) {
      // Finish and Undo tidy again, so a failure here loses nothing.
      await assertHeld()
        .then(() => tidy(run, journal))
        .catch(() => undefined);
      throw failure(cause);
    }
  }
}

function failure(cause: unknown): KitError {
  const advice = 'Nothing is lost. Once that is put right, finish the restore or undo it.';
  return new KitError('RESTORE_FAILED', `The restore stopped part-way. ${messageOf(cause)} ${advice}`, { cause });
}
