import { stat } from 'node:fs/promises';
import type { ProjectUsage } from '../contract/checkpoints/turns.js';
import { KitError } from '../contract/errors.js';
import type { Ledger } from './ledger.js';
import { isIn } from './records.js';
import type { ProjectStore, Stores } from './store/types.js';
import type { Restores, Timeline } from './types.js';

/** A cleared store keeps only a note of its project's path, with this much around it. */
const NOTE_BYTES = 64;

function holdsAnything({ root, bytes, turns }: ProjectUsage): boolean {
  return turns > 0 || bytes > Buffer.byteLength(JSON.stringify(root)) + NOTE_BYTES;
}

/** The projects that take up disk, largest first. */
export async function usageOf(stores: Stores, ledger: Ledger): Promise<ProjectUsage[]> {
  /** By project, the time of each turn. A turn that branches share is known by its first stretch. */
  const byRoot = new Map<string, Map<string, number>>();
  for (const { stretches, at } of (await ledger.records.all()).flatMap(({ turns }) => turns)) {
    const [first] = stretches;
    if (first) byRoot.set(first.root, (byRoot.get(first.root) ?? new Map<string, number>()).set(first.id, at));
  }

  const measure = async (store: ProjectStore): Promise<ProjectUsage> => {
    const times = [...(byRoot.get(store.root)?.values() ?? [])];
    const lastTurnAt = times.reduce((latest, at) => Math.max(latest, at), 0);
    const stats = await stat(store.folder).catch(() => undefined);
    const lastUsedAt = lastTurnAt || Math.round(stats?.mtimeMs ?? 0);
    return { root: store.root, bytes: await store.diskBytes(), turns: times.length, lastUsedAt };
  };
  const projects = await Promise.all((await stores.all()).map(measure));
  return projects.filter(holdsAnything).sort((a, b) => b.bytes - a.bytes);
}

/** Removes all of a project's checkpoints, the pinned ones too. The records go first, so none names a lost object. */
export async function clearProject(
  root: string,
  timeline: Timeline,
  ledger: Ledger,
  restores: Restores,
): Promise<void> {
  const store = (await timeline.stores.all()).find((each) => each.root === root);
  if (!store)
    throw new KitError('CHECKPOINT_MISSING', `There are no checkpoints of ${root}.`, {
      params: { reason: 'no-checkpoints', path: root },
    });
  const requireNoRestore = async (): Promise<void> => {
    if (!(await restores.isUnfinished(store))) return;
    throw new KitError('RESTORE_INTERRUPTED', `A restore of ${root} has not ended. Finish or undo it first.`, {
      params: { reason: 'restore-open', path: root },
    });
  };

  await requireNoRestore();
  await timeline.whileIdle(root, () =>
    store.exclusively(async (held) => {
      await timeline.requireIdleElsewhere(root);
      await requireNoRestore();
      await restores.forget(held);
      await ledger.giveUp(({ turns }) => turns.filter((turn) => isIn(root, turn)), 'cleared');
      await held.clear();
    }),
  );
}
