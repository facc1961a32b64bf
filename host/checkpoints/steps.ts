import { setImmediate } from 'node:timers/promises';
import { parentsOf } from '../contract/checkpoints/paths.js';
import { isSameState, type PathChange } from '../contract/checkpoints/states.js';
import type { PathHistory, Step } from '../contract/checkpoints/turns.js';
import type { StretchRecord } from './records.js';
import type { ProjectStore } from './store/types.js';

/** How many paths are handled before the runtime's own work may run. */
const SLICE = 5000;
const REMEMBERED_PATHS = 20_000;

/** A tool's spelling of a new name may not be the one that the disk keeps. */
function looseName(path: string): string {
  return path.normalize().toLowerCase();
}

/** Passes the named files, and the folders that were made for them. */
function namedOnly(paths: string[]): (change: PathChange) => boolean {
  const files = new Set(paths.map(looseName));
  const parents = new Set([...files].flatMap(parentsOf));
  return ({ path, before }) => {
    const name = looseName(path);
    return files.has(name) || (before.kind === 'absent' && parents.has(name));
  };
}

async function inSlices<Item>(items: Item[], visit: (item: Item) => void): Promise<void> {
  for (let start = 0; start < items.length; start += SLICE) {
    if (start > 0) await setImmediate();
    items.slice(start, start + SLICE).forEach(visit);
  }
}

export async function netCount(paths: PathHistory[]): Promise<number> {
  let count = 0;
  await inSlices(paths, ({ steps }) => {
    const [first] = steps;
    const last = steps.at(-1);
    if (first && last && !isSameState(first.before, last.after)) count++;
  });
  return count;
}

/** Works out what the agent did in stretches that have ended. */
export class StepReader {
  /** By stretch, oldest first. An ended stretch never changes. */
  readonly #known = new Map<string, PathChange[]>();
  #knownPaths = 0;

  async changesIn(store: ProjectStore, stretch: StretchRecord): Promise<PathChange[]> {
    const { id, before, after, only, saved } = stretch;
    if (after === undefined) return [];
    const key = `${id} ${after}`;
    const known = this.#known.get(key);
    if (known) return known;

    const isAgents = only ? namedOnly(only) : () => true;
    const savedPaths = new Set(saved.map(({ path }) => path));
    const changes: PathChange[] = [];
    await inSlices(before === after ? [] : await store.compare(before, after), (change) => {
      if (isAgents(change) && !savedPaths.has(change.path)) changes.push(change);
    });
    for (const change of saved) if (!isSameState(change.before, change.after)) changes.push(change);
    this.#remember(key, changes);
    return changes;
  }

  /** The stretches come oldest first. */
  async historiesOf(
    store: ProjectStore,
    stretches: { turn: number; stretch: StretchRecord }[],
  ): Promise<PathHistory[]> {
    const byPath = new Map<string, PathHistory>();
    for (const { turn, stretch } of stretches) {
      const { at, doubt } = stretch;
      const sure = new Set(stretch.sure);
      await inSlices(await this.changesIn(store, stretch), ({ path, before, after }) => {
        const step: Step = { turn, at, before, after, ...(doubt && !sure.has(path) && { doubt }) };
        const history = byPath.get(path);
        if (history) history.steps.push(step);
        else byPath.set(path, { path, steps: [step] });
      });
    }
    return [...byPath.values()];
  }

  #remember(key: string, changes: PathChange[]): void {
    if (this.#known.has(key)) return;
    this.#known.set(key, changes);
    this.#knownPaths += changes.length + 1;
    for (const [oldest, { length }] of this.#known) {
      if (this.#knownPaths <= REMEMBERED_PATHS || oldest === key) return;
      this.#known.delete(oldest);
      this.#knownPaths -= length + 1;
    }
  }
}
