import type { Reachable } from '../types.js';
import type { Objects } from './objects.js';
import type { Pack } from './pack.js';
import { parseTree } from './trees.js';

export interface Repacking {
  objects: Objects;
  staging: string;
  /** Throws once the work should stop. */
  checkStop: () => void;
}

const SMALL_PACK_BYTES = 16 * 2 ** 20;
const MAX_SMALL_PACKS = 32;
/** A large pack is copied only to free this share of it. */
const WORTHWHILE_WASTE = 0.1;

/** Replaces packs with one that holds their wanted objects. It is published before they go. */
function rewrite(packs: Pack[], isWanted: (hash: string) => boolean, { objects, staging, checkStop }: Repacking): void {
  objects.writePack(staging, (writer) => {
    for (const pack of packs) {
      for (const [hash, place] of pack.index) {
        checkStop();
        const object = isWanted(hash) && !writer.has(hash) ? pack.read(hash, place) : undefined;
        if (object) writer.addDeflated(hash, object.deflated);
      }
    }
  });
  for (const pack of packs) objects.remove(pack, staging);
}

function smallPacksOf(objects: Objects): Pack[] {
  return objects.packs.filter((pack) => pack.size < SMALL_PACK_BYTES && pack.index.isSound);
}

export function hasManyPacks(objects: Objects): boolean {
  return smallPacksOf(objects).length > MAX_SMALL_PACKS;
}

/** So many that merging should not wait for an idle moment. */
export function hasTooManyPacks(objects: Objects): boolean {
  return smallPacksOf(objects).length > 2 * MAX_SMALL_PACKS;
}

/** Leaves out a pack that is larger than all the lesser ones together, so that no object is copied often. */
export function mergeSmallPacks(repacking: Repacking): void {
  if (!hasManyPacks(repacking.objects)) return;
  const merged: Pack[] = [];
  let bytes = 0;
  for (const pack of smallPacksOf(repacking.objects).reverse()) {
    const isEnough = pack.size > bytes || bytes > SMALL_PACK_BYTES;
    if (isEnough && merged.length >= MAX_SMALL_PACKS / 2) break;
    merged.push(pack);
    bytes += pack.size;
  }
  rewrite(merged, () => true, repacking);
}

function reachedFrom(roots: Reachable[], { objects, checkStop }: Repacking): Set<string> {
  const reached = new Set(roots.flatMap(({ files }) => files));
  // A set grows as it is iterated. It is kept apart, since a file may hold the same bytes as a folder's object.
  const trees = new Set(roots.flatMap(({ snapshots }) => snapshots));
  for (const hash of trees) {
    checkStop();
    reached.add(hash);
    const bytes = objects.find(hash);
    // Nothing can be restored through a lost folder, and it must not stop every sweep from now on.
    if (!bytes) continue;
    const tree = parseTree(hash, bytes);
    for (const page of 'pages' in tree ? tree.pages : []) trees.add(page);
    for (const [, state, subtree] of 'entries' in tree ? tree.entries : []) {
      if (state.kind === 'file') reached.add(state.hash);
      if (subtree !== undefined) trees.add(subtree);
    }
  }
  return reached;
}

export function sweep(roots: Reachable[], repacking: Repacking): void {
  const reached = reachedFrom(roots, repacking);
  const kept: Pack[] = [];
  // A sweep that was killed may have left second copies.
  const isWanted = (hash: string): boolean => reached.has(hash) && !kept.some((pack) => pack.readsWhole(hash));
  // Smallest first, so that a disk with little room gains some before it needs much.
  for (const pack of repacking.objects.packs.toReversed()) {
    let waste = pack.size;
    for (const [hash, { length }] of pack.index) if (isWanted(hash)) waste -= length;
    const bearable = pack.size < SMALL_PACK_BYTES ? 0 : pack.size * WORTHWHILE_WASTE;
    if (waste > bearable) rewrite([pack], isWanted, repacking);
    else kept.push(pack);
  }
}
