import { posix } from 'node:path';
import type { FileState, PathState } from '../contract/checkpoints/states.js';
import type { NetChange } from './net-change.js';

export type PairAlike = (deleted: FileState[], added: FileState[]) => Promise<[number, number][]>;

/** Past this many pairs of a deleted and an added file, only exact copies count as renamed. */
const MAX_COMPARED_PAIRS = 250_000;

interface Candidate {
  change: NetChange;
  file: FileState;
}

/** Empty files are all alike, and a private file's content must not show under another name. */
function candidateOf(change: NetChange, file: PathState, other: PathState): Candidate[] {
  return other.kind === 'absent' && file.kind === 'file' && file.size > 0 && !file.isPrivate ? [{ change, file }] : [];
}

function pairEqual(deleted: Candidate[], added: Candidate[], keyOf: (one: Candidate) => string): [number, number][] {
  const waiting = new Map<string, number[]>();
  for (const [index, candidate] of [...deleted.entries()].reverse()) {
    const indexes = waiting.get(keyOf(candidate)) ?? [];
    indexes.push(index);
    waiting.set(keyOf(candidate), indexes);
  }
  return added.flatMap((candidate, to): [number, number][] => {
    const from = waiting.get(keyOf(candidate))?.pop();
    return from === undefined ? [] : [[from, to]];
  });
}

/** Joins each deleted file to the added one that it became. */
export async function withRenames(changes: NetChange[], pairAlike: PairAlike): Promise<NetChange[]> {
  let deleted = changes.flatMap((change) => candidateOf(change, change.before, change.after));
  let added = changes.flatMap((change) => candidateOf(change, change.after, change.before));
  const origins = new Map<NetChange, NetChange>();
  const moved = new Set<NetChange>();

  function join(pairs: [number, number][]): void {
    for (const [from, to] of pairs) {
      const { change: origin } = deleted[from] as Candidate;
      origins.set((added[to] as Candidate).change, origin);
      moved.add(origin);
    }
    deleted = deleted.filter(({ change }) => !moved.has(change));
    added = added.filter(({ change }) => !origins.has(change));
  }

  join(pairEqual(deleted, added, ({ change, file }) => `${file.hash} ${posix.basename(change.path)}`));
  join(pairEqual(deleted, added, ({ file }) => file.hash));
  const pairCount = deleted.length * added.length;
  const filesOf = (candidates: Candidate[]): FileState[] => candidates.map(({ file }) => file);
  if (pairCount > 0 && pairCount <= MAX_COMPARED_PAIRS) join(await pairAlike(filesOf(deleted), filesOf(added)));

  return changes.flatMap((change) => {
    const origin = origins.get(change);
    if (!origin) return moved.has(change) ? [] : [change];
    const { path: formerPath, before } = origin;
    return [
      {
        ...change,
        formerPath,
        before,
        doubt: change.doubt ?? origin.doubt,
        ownEdits: change.ownEdits ?? origin.ownEdits,
      },
    ];
  });
}
