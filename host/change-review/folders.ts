import { isSameState, type PathChange } from '../contract/checkpoints/states.js';

function comesOrGoes({ before, after }: PathChange): boolean {
  const kinds = [before.kind, after.kind];
  return kinds.includes('folder') && kinds.includes('absent');
}

/** The folders that came or went with what is in them, and so need no entry of their own. */
export function impliedFolders<Change extends PathChange>(changes: Change[]): Map<string, Change> {
  const changed = changes.filter(({ before, after }) => !isSameState(before, after));
  const filled = new Set(changed.map(({ path }) => path.slice(0, Math.max(0, path.lastIndexOf('/')))));
  const implied = changed.filter((change) => comesOrGoes(change) && filled.has(change.path));
  return new Map(implied.map((change) => [change.path, change]));
}
