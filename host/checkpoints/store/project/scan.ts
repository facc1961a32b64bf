import { ABSENT, type PathState, type SkipReason } from '../../../contract/checkpoints/states.js';
import type { StoreLimits } from '../options.js';
import { isGitName } from '../paths.js';
import { FolderRefused } from '../types.js';
import type { Lookout } from './lookout.js';
import { isFile, isFolder, isSameStamp, look, namesIn, permissionsOf, skipped, type Stamp } from './reading.js';
import type { Rules } from './rules.js';
import { childOf, type Scope } from './scope.js';
import { NO_SLOT, unknown, type Known, type Listing } from './stat-cache.js';

/** The coarsest tick of a file system's clock. */
const SETTLES_AFTER_MS = 2000;
/** Folders and skipped files cost time and memory too, so they have a limit of their own. */
const PATHS_PER_FILE = 2;

const count = (number: number): string => number.toLocaleString('en-US');

function listingOf(names: string[], previous: Listing | undefined): Listing {
  const known = new Map(previous?.entries.map((entry) => [entry.name, entry]));
  const kept = names.filter((name) => !isGitName(name)).sort();
  const isSame = kept.length === known.size && kept.every((name) => known.has(name));
  return {
    hasGit: names.includes('.git'),
    hasIgnoreFile: names.includes('.gitignore'),
    entries: kept.map((name) => known.get(name) ?? unknown(name)),
    rulesKey: previous?.rulesKey ?? '',
    tree: isSame ? previous?.tree : undefined,
  };
}

/** Tells whether the entry has changed since the last snapshot, as do `#enter` and `#visit`. */
function setState(entry: Known, state: PathState): boolean {
  const hasChanged = JSON.stringify(entry.state) !== JSON.stringify(state);
  entry.state = state;
  entry.listing = undefined;
  return hasChanged;
}

/**
 * The first half of a snapshot, which counts the project and reads no file. It brings the cache up to date, leaving
 * no `state` on a file that must be read and no `tree` on a folder that must be written.
 */
export class Scan {
  readonly #startedAt = Date.now();
  readonly #datesFolders: boolean;
  #paths = 0;
  #files = 0;
  #bytes = 0;
  /** Those of the root, once it has been entered. */
  rootRules: Rules | undefined;

  constructor(
    private readonly scope: Scope,
    private readonly limits: StoreLimits,
    private readonly lookout: Lookout,
    private readonly checkStop: () => void,
  ) {
    this.#datesFolders = scope.datesFolders();
  }

  get paths(): number {
    return this.#paths;
  }

  run(root: Known): void {
    const { root: path, rootStats, rules } = this.scope;
    this.lookout.beginRound();
    this.#enter(root, path, rules, this.#restamp(root, rootStats));
    if (!root.listing) throw new Error(`${path} cannot be read.`);
  }

  /** Tells whether what is known of the entry still holds. */
  #restamp(entry: Known, stats: Stamp): boolean {
    if (entry.isSettled && isSameStamp(entry, stats)) return true;
    if (!isSameStamp(entry, stats)) entry.slot = NO_SLOT;
    entry.size = stats.size;
    entry.mtimeMs = stats.mtimeMs;
    entry.ctimeMs = stats.ctimeMs;
    entry.ino = stats.ino;
    entry.mode = stats.mode;
    // A program can date a file in the future, but only the system sets its `ctime`.
    entry.isSettled =
      this.#startedAt - stats.ctimeMs >= SETTLES_AFTER_MS &&
      Math.abs(this.#startedAt - stats.mtimeMs) >= SETTLES_AFTER_MS;
    return false;
  }

  #enter(folder: Known, path: string, inherited: Rules, isUnchanged: boolean): boolean {
    this.checkStop();
    if (!folder.listing || !isUnchanged || !this.#datesFolders) {
      const names = namesIn(path);
      if (typeof names === 'string') return setState(folder, skipped(names));
      this.#checkPaths(this.#paths + names.length - 1);
      folder.listing = listingOf(names, folder.listing);
    }
    const { listing } = folder;
    const rules = inherited.withOwn(path, listing);
    this.rootRules ??= rules;
    const hasNewRules = listing.rulesKey !== rules.key;
    listing.rulesKey = rules.key;
    this.#paths += listing.entries.length;
    this.#checkPaths(this.#paths);
    const prefix = childOf(path, '');
    for (const entry of listing.entries) {
      if (this.#visit(entry, prefix + entry.name, rules, hasNewRules)) listing.tree = undefined;
    }
    const mode = permissionsOf(folder);
    if (folder.state?.kind === 'folder' && folder.state.mode === mode) return listing.tree === undefined;
    folder.state = { kind: 'folder', mode };
    return true;
  }

  #visit(entry: Known, path: string, rules: Rules, hasNewRules: boolean): boolean {
    const stats = !isFolder(entry) && this.lookout.vouchesFor(entry) ? entry : look(path);
    if (typeof stats !== 'object') {
      entry.isSettled = false;
      entry.mode = 0;
      return setState(entry, stats ? skipped(stats) : ABSENT);
    }
    const needsVerdict = hasNewRules || entry.mode !== stats.mode;
    const isUnchanged = this.#restamp(entry, stats);
    if (needsVerdict) entry.exclusion = rules.exclusionOf(entry.name, isFolder(stats));
    if ('dev' in stats && isFolder(stats)) {
      const reason = this.#whySkipped(entry, path, stats.dev, rules);
      if (reason) return setState(entry, skipped(reason));
      return this.#enter(entry, path, rules.below(entry.name, entry.exclusion !== undefined), isUnchanged);
    }
    const { exclusion, state } = entry;
    if (exclusion && !rules.isTracked(entry.name)) {
      if (isUnchanged && state?.kind === 'skipped' && state.reason === exclusion) return false;
      return setState(entry, skipped(exclusion, stats));
    }
    if (isFile(stats) && stats.size > this.limits.maxFileBytes) return setState(entry, skipped('too-large', stats));
    this.#countFile(stats.size);
    if (isUnchanged && (state?.kind === 'file' || state?.kind === 'link')) return false;
    entry.state = undefined;
    entry.listing = undefined;
    return true;
  }

  #whySkipped({ name, exclusion }: Known, path: string, device: number, rules: Rules): SkipReason | undefined {
    const barrier = this.scope.barrierAt(path, device, rules);
    if (barrier) return barrier;
    if (name === 'node_modules') return 'dependencies';
    return exclusion && !rules.isTracked(name) ? exclusion : undefined;
  }

  #countFile(size: number): void {
    const { maxFiles, maxBytes } = this.limits;
    this.#files++;
    this.#bytes += size;
    if (this.#files > maxFiles) {
      throw new FolderRefused('too-many-files', `${this.scope.root} has more than ${count(maxFiles)} files.`);
    }
    if (this.#bytes > maxBytes) {
      throw new FolderRefused('too-large', `The files in ${this.scope.root} hold more than ${count(maxBytes)} bytes.`);
    }
  }

  #checkPaths(paths: number): void {
    const most = this.limits.maxFiles * PATHS_PER_FILE;
    if (paths <= most) return;
    throw new FolderRefused('too-many-files', `${this.scope.root} has more than ${count(most)} files and folders.`);
  }
}
