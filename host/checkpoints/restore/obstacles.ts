import type { Obstacle, RestoreItem } from '../../contract/checkpoints/restores.js';
import { ABSENT } from '../../contract/checkpoints/states.js';
import { forEachInSlices } from '../../storage/slices.js';
import { addAncestors, byDepth, parentOf, ROOT } from './paths.js';
import type { Survey } from './survey.js';

export interface Block {
  obstacle: Obstacle;
  /** The path that is in the way, which may be the item's own. */
  by: string;
}

/** What can be done of a set of items, taken together. */
export interface Arrangement {
  blocks: Map<string, Block>;
  /** Folders that are gone, and that an item needs. */
  remade: RestoreItem[];
  /** Pairs of an item and another that it cannot do without, each after those of the other. */
  needs: [RestoreItem, RestoreItem][];
}

export function removesFolder({ now, wanted }: RestoreItem): boolean {
  return now.kind === 'folder' && wanted.kind !== 'folder';
}

class Arranger implements Arrangement {
  readonly blocks = new Map<string, Block>();
  readonly remade: RestoreItem[] = [];
  readonly needs: [RestoreItem, RestoreItem][] = [];
  readonly #survey: Survey;
  /** The items that nothing has blocked so far. */
  readonly #possible = new Map<string, RestoreItem>();
  /** Folders that something is to be in. */
  readonly #filled = new Set<string>();

  constructor(survey: Survey) {
    this.#survey = survey;
  }

  add(item: RestoreItem): void {
    const { path, now, wanted } = item;
    const entry = this.#survey.entry(path);
    this.#possible.set(path, item);
    if (now.kind === 'skipped' || wanted.kind === 'skipped' || entry?.kind === 'other') {
      this.#block(item, { obstacle: 'not-saved', by: path });
    } else if (entry?.isHardLinked) {
      this.#block(item, { obstacle: 'hard-link', by: path });
    } else if (wanted.kind !== 'absent') {
      addAncestors(this.#filled, path);
    }
  }

  /** Call it for the deepest first. */
  checkRemoval(item: RestoreItem): void {
    if (!this.#possible.has(item.path) || !removesFolder(item)) return;
    const children = this.#survey.childrenOf(item.path);
    const staying = children.find((child) => !this.#removal(child));
    if (staying !== undefined || this.#filled.has(item.path)) {
      return this.#block(item, { obstacle: 'not-empty', by: staying ?? item.path });
    }
    for (const child of children) this.needs.push([item, this.#possible.get(child) as RestoreItem]);
  }

  /** Call it for the shallowest first, after all removals. */
  checkCreation(item: RestoreItem): void {
    if (!this.#possible.has(item.path) || item.now.kind !== 'absent') return;
    const block = this.#makeRoom(item, item.path);
    if (block) this.#block(item, block);
  }

  #block({ path }: RestoreItem, block: Block): void {
    this.#possible.delete(path);
    this.blocks.set(path, block);
  }

  #removal(path: string): RestoreItem | undefined {
    const item = this.#possible.get(path);
    return item?.wanted.kind === 'absent' ? item : undefined;
  }

  /** Why nothing can be made at a path where nothing stands. */
  #makeRoom(item: RestoreItem, path: string): Block | undefined {
    const holder = this.#survey.holderOf(path);
    if (holder !== undefined) {
      const removal = this.#removal(holder);
      if (!removal) return { obstacle: 'name-collision', by: holder };
      this.needs.push([item, removal]);
    }
    return this.#makeFolder(item, parentOf(path));
  }

  #makeFolder(item: RestoreItem, folder: string): Block | undefined {
    const planned = this.#possible.get(folder);
    const entry = this.#survey.entry(folder);
    if (planned) {
      if (planned.wanted.kind !== 'folder') return { obstacle: 'blocked-parent', by: folder };
      if (planned.now.kind !== 'folder') this.needs.push([item, planned]);
      return undefined;
    }
    if (entry?.kind === 'folder') return undefined;
    if (entry || folder === ROOT) {
      return { obstacle: entry?.kind === 'link' ? 'linked-parent' : 'blocked-parent', by: folder };
    }
    const remade: RestoreItem = {
      path: folder,
      now: ABSENT,
      wanted: { kind: 'folder', mode: this.#modeAbove(folder) },
    };
    const block = this.#makeRoom(remade, folder);
    if (block) return block;
    this.#possible.set(folder, remade);
    this.remade.push(remade);
    this.needs.push([item, remade]);
    return undefined;
  }

  /** A folder that is made again is open to no more people than the one around it. */
  #modeAbove(path: string): number {
    const folder = parentOf(path);
    const entry = this.#survey.entry(folder);
    if (entry?.kind === 'folder') return (entry.mode & 0o2775) | 0o700;
    return folder === ROOT ? 0o700 : this.#modeAbove(folder);
  }
}

export async function arrange(items: readonly RestoreItem[], survey: Survey): Promise<Arrangement> {
  const arranger = new Arranger(survey);
  await forEachInSlices(items, (item) => arranger.add(item));
  const shallowFirst = byDepth(items, ({ path }) => path).flat();
  await forEachInSlices(shallowFirst.toReversed(), (item) => arranger.checkRemoval(item));
  await forEachInSlices(shallowFirst, (item) => arranger.checkCreation(item));
  return arranger;
}
