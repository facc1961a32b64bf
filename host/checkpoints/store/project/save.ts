import type { Stats } from 'node:fs';
import { ABSENT, type PathState } from '../../../contract/checkpoints/states.js';
import type { Put } from '../objects/objects.js';
import { isGitName, namesOf } from '../paths.js';
import { capture, isFolder, look, namesIn, permissionsOf, skipped } from './reading.js';
import { markersIn, type Rules } from './rules.js';
import { childOf, type Scope } from './scope.js';

interface Folder {
  path: string;
  names: Set<string>;
  rules: Rules;
  /** A snapshot would not have entered it. */
  isPrivate: boolean;
  /** What its subfolders turned out to be. A state stands for everything under that name. */
  below: Map<string, Folder | PathState>;
}

function open(path: string, inherited: Rules, isPrivate: boolean): Folder | PathState {
  const names = namesIn(path);
  if (typeof names === 'string') return skipped(names);
  return { path, names: new Set(names), rules: inherited.withOwn(path, markersIn(path)), isPrivate, below: new Map() };
}

/** Reads single paths as they are now, whatever the cache and the ignore rules say. */
export function savePaths(paths: string[], scope: Scope, maxFileBytes: number, put: Put): PathState[] {
  /** A state, if that is all there is to know. */
  function find(folder: Folder, name: string): Stats | PathState {
    if (isGitName(name)) return skipped('special');
    // A disk that ignores case would answer for another spelling, which a snapshot has as another path.
    if (!folder.names.has(name)) return ABSENT;
    const path = childOf(folder.path, name);
    const stats = look(path);
    if (typeof stats !== 'object') return stats ? skipped(stats) : ABSENT;
    const barrier = isFolder(stats) ? scope.barrierAt(path, stats.dev, folder.rules) : undefined;
    return barrier ? skipped(barrier) : stats;
  }

  function enter(parent: Folder, name: string): Folder | PathState {
    const found = find(parent, name);
    if ('kind' in found) return found;
    if (!isFolder(found)) return ABSENT;
    const { rules } = parent;
    const exclusion = rules.exclusionOf(name, true);
    const isLeftOut = name === 'node_modules' || (exclusion !== undefined && !rules.isTracked(name));
    return open(childOf(parent.path, name), rules.below(name, exclusion !== undefined), parent.isPrivate || isLeftOut);
  }

  function save(folder: Folder, name: string): PathState {
    const found = find(folder, name);
    if ('kind' in found) return found;
    if (isFolder(found)) return { kind: 'folder', mode: permissionsOf(found) };
    const state = capture(childOf(folder.path, name), found, maxFileBytes, put);
    if (state.kind !== 'file') return state;
    const { rules } = folder;
    const isPrivate = folder.isPrivate || (rules.exclusionOf(name, false) !== undefined && !rules.isTracked(name));
    return isPrivate ? { ...state, isPrivate } : state;
  }

  const root = open(scope.root, scope.rules, false);
  return paths.map(namesOf).map((names) => {
    let place = root;
    for (const name of names.slice(0, -1)) {
      if ('kind' in place) break;
      const next = place.below.get(name) ?? enter(place, name);
      place.below.set(name, next);
      place = next;
    }
    return 'kind' in place ? place : save(place, names.at(-1) as string);
  });
}
