import pMap from 'p-map';
import QuickLRU from 'quick-lru';
import { MAX_LISTED_FILES, type ChangedFile, type ChangeSet } from '../contract/change-review/index.js';
import type { CheckpointHistory } from '../contract/checkpoints/service.js';
import { isSameState, type PathChange, type PathState } from '../contract/checkpoints/states.js';
import type { Gap, PathHistory } from '../contract/checkpoints/turns.js';
import { impliedFolders } from './folders.js';
import { hasGeneratedName } from './generated.js';
import { FEW_AT_A_TIME, type StoredLines } from './lines/index.js';
import { netChangeOf, type MergeEdits, type NetChange } from './net-change.js';
import { withRenames } from './renames.js';
import { includesTurn, type TurnRange } from './scopes.js';

/** Some turns' changes as the agent made them, sorted by kind. */
export interface NetChanges {
  files: NetChange[];
  /** By path, those that came or went with their files. */
  folders: Map<string, PathChange>;
  skipped: PathChange[];
  undone: PathChange[];
  gaps: Gap[];
  unlisted: number;
}

/** Well within the day for which the store keeps a merged "before". */
const CACHED_MS = 60 * 60 * 1000;

const bare = ({ path, before, after }: PathChange): PathChange => ({ path, before, after });
const withoutTurn = ({ lastTurn: _, ...change }: NetChange): Omit<NetChange, 'lastTurn'> => change;
const isSkipped = ({ before, after }: PathChange): boolean => before.kind === 'skipped' || after.kind === 'skipped';
const hasContent = ({ kind }: PathState): boolean => kind === 'file' || kind === 'link';

/** A folder's paths stay together, whatever characters its neighbours' names hold. */
function inTreeOrder<Change extends PathChange>(changes: Change[]): Change[] {
  const keyed = changes.map((change) => ({ change, key: change.path.replaceAll('/', '\0') }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ change }) => change);
}

function isNeverFolder({ steps }: PathHistory): boolean {
  return steps.every(({ before, after }) => before.kind !== 'folder' && after.kind !== 'folder');
}

/** The paths up to the last file that may be listed, and how many files are left. */
function upToLimit(paths: PathHistory[]): { listed: PathHistory[]; unlisted: number } {
  const files = paths.filter(isNeverFolder);
  const lastListed = files.length > MAX_LISTED_FILES ? files[MAX_LISTED_FILES - 1] : undefined;
  if (!lastListed) return { listed: paths, unlisted: 0 };
  return { listed: paths.slice(0, paths.indexOf(lastListed) + 1), unlisted: files.length - MAX_LISTED_FILES };
}

function statusOf({ before, after, formerPath }: NetChange): ChangedFile['status'] {
  if (formerPath !== undefined) return 'renamed';
  if (before.kind === 'absent' || (before.kind === 'folder' && hasContent(after))) return 'added';
  if (after.kind === 'absent' || (after.kind === 'folder' && hasContent(before))) return 'deleted';
  return 'modified';
}

/** Turns what checkpoints know of some turns into a list to review. */
export class ChangeReader {
  readonly #history: CheckpointHistory;
  readonly #lines: StoredLines;
  readonly #known = new QuickLRU<string, Promise<NetChanges>>({ maxSize: 8, maxAge: CACHED_MS });

  constructor(history: CheckpointHistory, lines: StoredLines) {
    this.#history = history;
    this.#lines = lines;
  }

  async netChanges(sessionId: string, range: TurnRange): Promise<NetChanges> {
    const turns = await this.#history.turnsOf(sessionId);
    const key = JSON.stringify([sessionId, range, turns.filter(({ turn }) => includesTurn(range, turn))]);
    const reading = this.#known.get(key) ?? this.#read(sessionId, range);
    this.#known.set(key, reading);
    try {
      return await reading;
    } catch (error) {
      this.#known.delete(key);
      throw error;
    }
  }

  /** `shown` gives a file as it now stands, if reverts have changed it. Its status stays the agent's. */
  async changeSet(
    sessionId: string,
    { files, skipped, undone, gaps, unlisted }: NetChanges,
    shown: (change: NetChange) => Promise<NetChange> = (change) => Promise.resolve(change),
  ): Promise<ChangeSet> {
    const describe = async (made: NetChange): Promise<ChangedFile> => {
      const change = await shown(made);
      const { added, removed, hasGeneratedMark } = await this.#lines.measure(sessionId, change.before, change.after);
      const isGenerated = hasGeneratedMark || hasGeneratedName(change.path) || undefined;
      return { ...withoutTurn(change), status: statusOf(made), added, removed, isGenerated };
    };
    return { files: await pMap(files, describe, FEW_AT_A_TIME), skipped, undone, gaps, unlisted };
  }

  mergeIn(sessionId: string): MergeEdits {
    return (base, left, found) => this.#lines.withOwnEdits(sessionId, base, left, found);
  }

  async #read(sessionId: string, { from, through }: TurnRange): Promise<NetChanges> {
    const { paths, gaps } = await this.#history.changesOf(sessionId, from, through);
    const { listed, unlisted } = upToLimit(paths);
    const merge = this.mergeIn(sessionId);
    const all = inTreeOrder(await pMap(listed, (history) => netChangeOf(history, merge), FEW_AT_A_TIME));
    const folders = impliedFolders(all);
    const changed = all.filter(({ path, before, after }) => !isSameState(before, after) && !folders.has(path));
    const files = await withRenames(
      changed.filter((change) => !isSkipped(change)),
      (deleted, added) => this.#lines.pairAlike(sessionId, deleted, added),
    );
    const skipped = changed.filter(isSkipped).map(bare);
    const undone = all.filter(({ before, after }) => isSameState(before, after)).map(bare);
    return { files, folders, skipped, undone, gaps, unlisted };
  }
}
