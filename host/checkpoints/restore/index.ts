import { randomUUID } from 'node:crypto';
import { restoreRoutes } from '../../contract/checkpoints/restore-routes.js';
import type { RestorePreview, RestoreTarget } from '../../contract/checkpoints/restores.js';
import { KitError } from '../../contract/errors.js';
import type { FeatureOptions } from '../../feature.js';
import { longSuccess, serve, type Handlers } from '../../http/route.js';
import { requireCertain } from '../../sessions/conversation.js';
import type { Restores, Timeline } from '../types.js';
import type { Sources } from './aims.js';
import type { FamilyOf } from './family.js';
import { Journals } from './journals.js';
import { Ledgers } from './ledger.js';
import { News } from './news.js';
import { Previews } from './previews.js';
import { Restorer } from './restorer.js';
import { findInterrupted, forget, isUnfinished, reachable } from './upkeep.js';

export type { FamilyOf };

/** Undo, recovery and the notes for agents go on working while the feature is switched off. */
export function createRestores(options: FeatureOptions, timeline: Timeline, familyOf: FamilyOf): Restores {
  const { storage, sessions, ports, requireOn } = options;
  const ledgers = new Ledgers(storage);
  const sources: Sources = { timeline, sessions, familyOf, ledgers, journals: new Journals(storage.dataDir) };
  const previews = new Previews();
  const news = new News(storage, sources);
  const restorer = new Restorer(sources, previews, news);

  const stopInforming = ports.guidance?.keepInformed((sessionId) => news.noteFor(sessionId));
  sessions.onNotice((notice) => news.follow(notice));
  sessions.onBranch((notice) => news.inherit(notice));

  /** Undefined if the session's folder gets no checkpoints. */
  async function rootOf(sessionId: string): Promise<string | undefined> {
    try {
      return (await timeline.storeOf(sessionId)).root;
    } catch (error) {
      if (error instanceof KitError && error.code === 'CHECKPOINT_MISSING') return undefined;
      throw error;
    }
  }

  async function requireTurn(sessionId: string, number: number): Promise<void> {
    const turn = (await sessions.read(sessionId)).turn(number);
    if (turn) return requireCertain(turn);
    throw new KitError('CHECKPOINT_MISSING', `The session has no turn ${number}.`, {
      params: { reason: 'no-turn', turn: number },
    });
  }

  async function preview(target: RestoreTarget): Promise<RestorePreview> {
    if (target.kind === 'undo') return restorer.preview(target);
    requireOn();
    const { sessionId } = target;
    if (target.kind === 'before') await requireTurn(sessionId, target.turn);
    if ((await rootOf(sessionId)) !== undefined) return restorer.preview(target);
    const gaps = target.kind === 'before' ? (await timeline.history.changesOf(sessionId, target)).gaps : [];
    return { id: randomUUID(), items: [], gaps, hasHeadMoved: false, isBusy: false };
  }

  const handlers: Handlers<typeof restoreRoutes> = {
    'checkpoints/preview': async (target) => longSuccess(await preview(target)),
    async 'checkpoints/busy'({ sessionId }) {
      const root = await rootOf(sessionId);
      return { isBusy: root !== undefined && (await timeline.isBusy(root)) };
    },
    async 'checkpoints/restore'(choice) {
      if (restorer.targetOf(choice.previewId)?.kind !== 'undo') requireOn();
      return { receipt: await restorer.restore(choice) };
    },
    'checkpoints/undo': async ({ restoreId }) => ({ receipt: await restorer.undo(restoreId) }),
    'checkpoints/restores': async ({ sessionId }) => ({ restores: await restorer.receiptsOf(sessionId) }),
    'checkpoints/interrupted': async () => ({ restores: await findInterrupted(sources) }),
    'checkpoints/recover': async ({ restoreId, how }) => ({ receipt: await restorer.recover(restoreId, how) }),
  };

  return {
    routes: serve(restoreRoutes, handlers),
    restorer,
    reachable: (store) => reachable(sources, previews, store),
    isUnfinished: (store) => isUnfinished(sources, store),
    forget: (store) => forget(sources, previews, store),
    async close() {
      stopInforming?.();
      await restorer.idle();
      await news.idle();
      await ledgers.idle();
    },
  };
}
