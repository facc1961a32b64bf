import { ABSENT, isSameState, type PathChange, type PathState } from '../../../contract/checkpoints/states.js';
import { isGitName, namesOf } from '../paths.js';
import { entriesOf, entryIn, type ReadTree, type Tree, type TreeEntry } from './trees.js';

type Pairs = Map<string, { before?: TreeEntry; after?: TreeEntry }>;

const EMPTY: Tree = { entries: [] };

/** Pairs two folders' entries by name, leaving out the pages that they share. */
function pairUp(before: string | undefined, after: string | undefined, read: ReadTree, pairs: Pairs): Pairs {
  if (before === after) return pairs;
  const older = before === undefined ? EMPTY : read(before);
  const newer = after === undefined ? EMPTY : read(after);
  if ('pages' in older && 'pages' in newer) {
    older.pages.forEach((page, index) => pairUp(page, newer.pages[index], read, pairs));
    return pairs;
  }
  for (const entry of entriesOf(older, read)) pairs.set(entry[0], { before: entry });
  for (const entry of entriesOf(newer, read)) pairs.set(entry[0], { ...pairs.get(entry[0]), after: entry });
  return pairs;
}

export function compare(beforeId: string, afterId: string, read: ReadTree): PathChange[] {
  const changes: PathChange[] = [];

  function visit(prefix: string, beforeTree: string | undefined, afterTree: string | undefined): void {
    const pairs = pairUp(beforeTree, afterTree, read, new Map());
    for (const name of [...pairs.keys()].sort()) {
      const pair = pairs.get(name);
      const before = pair?.before?.[1] ?? ABSENT;
      const after = pair?.after?.[1] ?? ABSENT;
      if (!isSameState(before, after)) changes.push({ path: prefix + name, before, after });
      // What a skipped folder holds is unknown, so nothing can be said to have come or gone.
      if (before.kind === 'skipped' || after.kind === 'skipped') continue;
      if (pair?.before?.[2] !== pair?.after?.[2]) visit(`${prefix}${name}/`, pair?.before?.[2], pair?.after?.[2]);
    }
  }

  // Even equal snapshots must exist.
  read(beforeId);
  visit('', beforeId, afterId);
  return changes;
}

export function stateIn(snapshot: string, path: string, read: ReadTree): PathState {
  let state = ABSENT;
  let tree: string | undefined = snapshot;
  for (const name of namesOf(path)) {
    if (state.kind === 'skipped') return { kind: 'skipped', reason: state.reason };
    if (isGitName(name)) return { kind: 'skipped', reason: 'special' };
    const entry: TreeEntry | undefined = tree === undefined ? undefined : entryIn(tree, name, read);
    state = entry?.[1] ?? ABSENT;
    tree = entry?.[2];
  }
  return state;
}
