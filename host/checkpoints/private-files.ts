import { ABSENT, type PathChange, type PathState, type SkipReason } from '../contract/checkpoints/states.js';
import type { StretchRecord } from './records.js';
import type { ProjectStore } from './store/types.js';

const WITHHELD: ReadonlySet<SkipReason> = new Set(['ignored', 'secret', 'dependencies']);

/** Whether a snapshot left something out that it could have stored. */
export function isWithheld(state: PathState | undefined): boolean {
  return state?.kind === 'skipped' && WITHHELD.has(state.reason);
}

function asPrivate(state: PathState): PathState {
  return state.kind === 'file' ? { ...state, isPrivate: true } : state;
}

/**
 * Both sides of each file that was saved before a tool changed it, and of each `named` one that the snapshot `after`
 * withholds. Those are saved now.
 */
export async function savedAtEnd(
  store: ProjectStore,
  stretch: StretchRecord,
  after: string,
  named: string[],
): Promise<PathChange[]> {
  const savedFirst = new Map(stretch.saved.map(({ path, before }) => [path, before]));
  const paths = [...new Set([...savedFirst.keys(), ...named])];
  if (paths.length === 0) return [];
  const [befores, afters] = await Promise.all([store.statesIn(stretch.before, paths), store.statesIn(after, paths)]);
  const withheld = paths.filter((_, index) => isWithheld(afters[index]));
  const states = withheld.length > 0 ? await store.save(withheld) : [];
  const savedLast = new Map(withheld.map((path, index) => [path, states[index]]));

  return paths.flatMap((path, index) => {
    if (!savedFirst.has(path) && !savedLast.has(path)) return [];
    const first = savedFirst.get(path) ?? befores[index] ?? ABSENT;
    const last = savedLast.get(path) ?? afters[index] ?? ABSENT;
    const isPrivate = isWithheld(befores[index]) || isWithheld(afters[index]);
    return [
      isPrivate ? { path, before: asPrivate(first), after: asPrivate(last) } : { path, before: first, after: last },
    ];
  });
}
