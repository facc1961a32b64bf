import { routes } from '../contract/checkpoints/routes.js';
import type { CheckpointService } from '../contract/checkpoints/service.js';
import type { GapReason } from '../contract/checkpoints/turns.js';
import { problemOf } from '../contract/wording/problems.js';
import type { Feature, FeatureOptions } from '../feature.js';
import { serve } from '../http/route.js';
import { Activity } from './activity.js';
import { contentOf } from './content.js';
import { History } from './history.js';
import { Ledger } from './ledger.js';
import { LIMITS, type Limits } from './limits.js';
import { NO_PORT } from './no-port.js';
import { Pruner } from './pruning.js';
import { createRestores, type FamilyOf } from './restore/index.js';
import { openStores, type StoreOptions } from './store/index.js';
import type { Stores } from './store/types.js';
import { Camera } from './taking/camera.js';
import { Taker } from './taking/index.js';
import type { Restores, Timeline } from './types.js';
import { clearProject, usageOf } from './usage.js';
import { settlesWithin } from './waiting.js';

/** A runtime that exits after each turn would otherwise never be pruned. */
const PRUNING_GRACE_MS = 2000;

export type CheckpointsFeature = Feature & CheckpointService;

/** Lets tests shorten the limits, and make the stores slow or faulty. */
export interface CheckpointTuning {
  limits?: Partial<Limits>;
  store?: StoreOptions;
  wrapStores?: (stores: Stores) => Stores;
}

export function createCheckpoints(
  options: FeatureOptions,
  familyOf: FamilyOf,
  tuning: CheckpointTuning = {},
): CheckpointsFeature {
  const { storage, sessions, changes, isOn } = options;
  const { report } = storage;
  const port = options.ports.checkpoints ?? NO_PORT;
  const limits = { ...LIMITS, ...tuning.limits };
  const listeners: ((sessionId: string) => void)[] = [];

  function announce(sessionId: string): void {
    changes.announce('checkpoints', sessionId);
    for (const listener of listeners) {
      try {
        listener(sessionId);
      } catch (error) {
        report(
          problemOf(
            {
              en: `A new checkpoint of the session ${sessionId} was not handled`,
              zh: `会话 ${sessionId} 的新检查点未被处理`,
            },
            error,
          ),
        );
      }
    }
  }

  function whyNot(): GapReason | undefined {
    if (!isOn()) return 'not-taken';
    return pruner.isPaused ? 'store-full' : undefined;
  }

  function onTurnSaved(sessionId: string): void {
    announce(sessionId);
    void pruner.pruneIfDue();
  }

  const opened = openStores(storage.dataDir, { runtimeFolders: port.runtimeFolders, ...tuning.store });
  const stores = tuning.wrapStores?.(opened) ?? opened;
  const camera = new Camera(stores);
  const activity = new Activity(storage.dataDir);
  const ledger = new Ledger({ storage, stores, activity, announce, turnsPerSession: limits.turnsPerSession });
  const shared = { sessions, port, stores, camera, activity, ledger, limits, isOn };
  const taker = new Taker({ ...shared, whyNot, report, announce, onTurnSaved });
  const history = new History({ ...shared, taker, onChange: (listener) => listeners.push(listener) });
  const pruner = new Pruner({
    ...shared,
    storage,
    restores: () => restores,
    isBusy: (root) => taker.isBusy(root),
    announce: () => changes.announce('checkpoints'),
  });
  const timeline: Timeline = {
    stores,
    history,
    announce,
    storeOf: (sessionId) => history.storeOf(sessionId),
    isBusy: (root) => taker.isBusy(root),
    whileIdle: (root, work) => taker.whileIdle(root, work),
    requireIdleElsewhere: (root) => taker.requireIdleElsewhere(root),
  };
  const restores: Restores = createRestores(options, timeline, familyOf);
  sessions.onBranch(async (notice) => {
    // A branch's first step waits for this, and a slow "after" of its parent's must not hold it for long.
    const inherited = history.inherit(notice);
    if (await settlesWithin(inherited, limits.waitMs)) await inherited;
  });

  const ownRoutes = serve(routes, {
    async checkpoints({ sessionId }) {
      if (!isOn()) return { turns: [] };
      return { turns: await history.turnsOf(sessionId), refusal: await history.refusalOf(sessionId) };
    },
    'checkpoints/content': async ({ sessionId, hash }) => ({
      content: await contentOf(await history.read(sessionId, hash)),
    }),
    async 'checkpoints/usage'() {
      await pruner.resumeIfRoom();
      return { projects: await usageOf(stores, ledger), maxBytes: limits.bytes, isPaused: pruner.isPaused };
    },
    async 'checkpoints/clear'({ root }) {
      await clearProject(root, timeline, ledger, restores);
      await pruner.resumeIfRoom();
      changes.announce('checkpoints');
      return {};
    },
  });

  return {
    isOn,
    history,
    restorer: restores.restorer,
    routes: [...ownRoutes, ...restores.routes],
    ...(restores.beforeForgetting && { beforeForgetting: restores.beforeForgetting }),
    async close() {
      await Promise.all([taker.close(), restores.close()]);
      await settlesWithin(pruner.idle(), PRUNING_GRACE_MS);
      await Promise.all([pruner.stop(), ledger.idle(), activity.close()]);
      await stores.close();
    },
  };
}
