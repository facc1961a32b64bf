/* Finding restores that were cut short, and what pruning must know of restores. */
import type { InterruptedRestore } from '../../contract/checkpoints/restores.js';
import { forEachInSlices } from '../../storage/slices.js';
import { recordedStore } from '../folders.js';
import type { ProjectStore, Reachable } from '../store/types.js';
import type { Sources } from './aims.js';
import { hashesIn } from './journals.js';
import { isPinned, projectKeyOf, REMEMBERED_MS, RESCUE_MS, type Restore } from './ledger.js';
import type { Previews } from './previews.js';

const isOpen = ({ status }: Restore): boolean => status === 'open';

/** Undefined while the project's folder is gone, since nothing can then be finished or undone. */
function storeIfThere({ timeline }: Sources, root: string): Promise<ProjectStore | undefined> {
  return recordedStore(timeline.stores, root).catch(() => undefined);
}

/** Reads only the ledgers. A restore is open for as long as it runs, so one counts only once its lock can be had. */
export async function findInterrupted(sources: Sources): Promise<InterruptedRestore[]> {
  const found: InterruptedRestore[] = [];
  for (const { root, restores } of await sources.ledgers.all()) {
    const store = restores.some(isOpen) ? await storeIfThere(sources, root) : undefined;
    const open = await store?.exclusively(() => Promise.resolve(sources.ledgers.of(root).filter(isOpen)));
    for (const { id, at, pathCount } of open ?? []) found.push({ id, root, at, pathCount });
  }
  return found.sort((a, b) => a.at - b.at);
}

export async function isUnfinished(sources: Sources, { root }: ProjectStore): Promise<boolean> {
  return sources.ledgers.of(root).some(isOpen) && (await storeIfThere(sources, root)) !== undefined;
}

/** Also drops the restores that are too old to matter. A journal that its ledger has lost is pinned by its own age. */
export async function reachable(
  { ledgers, journals }: Sources,
  previews: Previews,
  { root }: ProjectStore,
): Promise<Reachable> {
  const isRemembered = (restore: Restore): boolean => isOpen(restore) || Date.now() - restore.at < REMEMBERED_MS;
  if (!ledgers.of(root).every(isRemembered)) await ledgers.change(root, (all) => all.filter(isRemembered));
  const restores = new Map(ledgers.of(root).map((restore) => [restore.id, restore]));

  const files = new Set<string>();
  for (const { restoreId, writtenAt } of await journals.list(projectKeyOf(root))) {
    const restore = restores.get(restoreId);
    if (restore ? isPinned(restore) : Date.now() - writtenAt < RESCUE_MS) {
      await forEachInSlices(hashesIn((await journals.read(restoreId)).operations), (hash) => files.add(hash));
    } else if (!restore) {
      await journals.remove(restoreId);
    }
  }
  for (const { items } of previews.of(root)) {
    await forEachInSlices(items, ({ now, wanted }) => {
      for (const state of [now, wanted]) if (state.kind === 'file') files.add(state.hash);
    });
  }
  return { snapshots: [], files: [...files] };
}

export async function forget(
  { ledgers, journals }: Sources,
  previews: Previews,
  { root }: ProjectStore,
): Promise<void> {
  previews.forget(root);
  if (ledgers.of(root).length > 0) await ledgers.change(root, () => []);
  await journals.removeAll(projectKeyOf(root));
}
