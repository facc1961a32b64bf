import { startsTicked, type RestoreItem } from '../../../host/contract/checkpoints/restores.js';
import { isSameState } from '../../../host/contract/checkpoints/states.js';
import { foldersAbove, parentsOf } from '../paths.js';

export const GROUPS = ['returns', 'goes', 'kept', 'blocked'] as const;
export type Group = (typeof GROUPS)[number];

/** Why a row cannot be restored as the other ticks stand. */
export type Hold = 'holds-kept' | 'under-kept';

function groupOf({ obstacle, concern, wanted }: RestoreItem): Group {
  if (obstacle) return 'blocked';
  if (concern) return 'kept';
  return wanted.kind === 'absent' ? 'goes' : 'returns';
}

const losesFolder = ({ now, wanted }: RestoreItem): boolean => now.kind === 'folder' && wanted.kind !== 'folder';
const gainsFolder = ({ now, wanted }: RestoreItem): boolean => now.kind !== 'folder' && wanted.kind === 'folder';

function isOnlyFolder(item: RestoreItem): boolean {
  const { now, wanted } = item;
  return (losesFolder(item) && wanted.kind === 'absent') || (gainsFolder(item) && now.kind === 'absent');
}

function isSameItem(a: RestoreItem, b: RestoreItem): boolean {
  return a.concern === b.concern && isSameState(a.now, b.now) && isSameState(a.wanted, b.wanted);
}

/** The rows of a preview, and which of them the person wants restored. */
export class Selection {
  readonly groups: Record<Group, RestoreItem[]> = { returns: [], goes: [], kept: [], blocked: [] };
  readonly rows: RestoreItem[] = [];

  /** Folders that come and go with what they hold, and so have no row. */
  readonly #implied: RestoreItem[] = [];
  /** What the person ticked or unticked, each with the row as they saw it. */
  readonly #decisions: Map<string, { item: RestoreItem; isTicked: boolean }>;
  #isOn: boolean | undefined;
  #chosen = new Set<string>();
  #holds = new Map<string, Hold>();

  /** Takes over the decisions of `earlier`, but no tick of a row that has changed since. */
  constructor(items: RestoreItem[], earlier?: Selection) {
    this.#decisions = new Map(earlier ? earlier.#decisions : []);
    this.#isOn = earlier ? earlier.#isOn : undefined;
    const folders = foldersAbove(items.map(({ path }) => path));
    for (const item of items) {
      const decision = this.#decisions.get(item.path);
      if (decision?.isTicked && !isSameItem(decision.item, item)) decision.isTicked = false;
      if (!item.obstacle && isOnlyFolder(item) && folders.has(item.path)) {
        this.#implied.push(item);
      } else {
        this.rows.push(item);
        this.groups[groupOf(item)].push(item);
      }
    }
    for (const group of GROUPS) this.groups[group].sort((a, b) => (a.path < b.path ? -1 : 1));
    this.#resolve();
  }

  get canRestore(): boolean {
    return this.rows.length > this.groups.blocked.length;
  }

  /** The state of "Restore files". */
  get isOn(): boolean {
    return this.canRestore && (this.#isOn ?? this.groups.returns.length + this.groups.goes.length > 0);
  }

  /** All that a restore must name, the folders without a row included. */
  get paths(): string[] {
    return [...this.#chosen];
  }

  get chosenRowCount(): number {
    return this.rows.filter((item) => this.isChosen(item)).length;
  }

  isChosen({ path }: RestoreItem): boolean {
    return this.#chosen.has(path);
  }

  holdOf({ path }: RestoreItem): Hold | undefined {
    return this.#holds.get(path);
  }

  turn(isOn: boolean): void {
    this.#isOn = isOn;
    this.#resolve();
  }

  tick(items: RestoreItem[], isTicked: boolean): void {
    // While it is off every row shows as unticked, so one tick must not bring back the others.
    if (!this.isOn) this.#decide(this.rows, false);
    this.#decide(items, isTicked);
    this.turn(true);
  }

  #decide(items: RestoreItem[], isTicked: boolean): void {
    for (const item of items) this.#decisions.set(item.path, { item, isTicked });
  }

  #isTicked(item: RestoreItem): boolean {
    return !item.obstacle && (this.#decisions.get(item.path)?.isTicked ?? startsTicked(item));
  }

  #resolve(): void {
    this.#chosen = new Set();
    this.#holds = new Map();
    if (!this.isOn) return;
    const unticked = this.rows.filter((item) => !this.#isTicked(item));
    const stayingFolders = foldersAbove(unticked.filter(({ now }) => now.kind !== 'absent').map(({ path }) => path));
    const inTheWay = new Set(unticked.filter(gainsFolder).map(({ path }) => path));
    const isUnderKept = ({ path }: RestoreItem): boolean =>
      inTheWay.size > 0 && [...parentsOf(path)].some((parent) => inTheWay.has(parent));

    for (const item of this.rows) {
      if (item.obstacle) continue;
      if (losesFolder(item) && stayingFolders.has(item.path)) this.#holds.set(item.path, 'holds-kept');
      else if (isUnderKept(item)) this.#holds.set(item.path, 'under-kept');
      else if (this.#isTicked(item)) this.#chosen.add(item.path);
    }

    const usedFolders = foldersAbove(this.#chosen);
    for (const item of this.#implied) {
      const isNeeded = usedFolders.has(item.path) && !(losesFolder(item) && stayingFolders.has(item.path));
      if (isNeeded) this.#chosen.add(item.path);
    }
  }
}
