import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { constants, gunzipSync, gzipSync } from 'node:zlib';
import type { PathState } from '../../../contract/checkpoints/states.js';
import type { Stamp } from './reading.js';
import type { Exclusion, Markers } from './rules.js';

/** What the last snapshot learnt of a path. */
export interface Known extends Stamp {
  name: string;
  /** False if it could have changed again within its stamp's tick, or could not be read. */
  isSettled: boolean;
  /** The rules' verdict, under its folder's `rulesKey`. */
  exclusion: Exclusion | undefined;
  /** Undefined until it has been read. */
  state: PathState | undefined;
  listing: Listing | undefined;
  /** Its place in the lookout's list, while it has the stamp that is listed there. */
  slot: number;
}

export interface Listing extends Markers {
  /** In the order of their names. */
  entries: Known[];
  rulesKey: string;
  /** The folder's object. Undefined once anything in it has changed. */
  tree: string | undefined;
}

/** A folder's entries follow it, and `count` says how many. */
type SavedListing = Omit<Listing, 'entries'> & { count: number };
type Row = [string, number, number, number, number, number, boolean, Exclusion | 0, PathState | 0, SavedListing | 0];

/** Raise it whenever the rows change, or what a snapshot would make of the same files. */
const FILE_NAME = 'stat-cache-1.gz';
const ROWS_A_LINE = 1000;

export const NO_SLOT = -1;

export function unknown(name: string): Known {
  return knownFrom([name, 0, 0, 0, 0, 0, false, 0, 0, 0]);
}

function knownFrom([name, size, mtimeMs, ctimeMs, ino, mode, isSettled, exclusion, state]: Row): Known {
  return {
    name,
    size,
    mtimeMs,
    ctimeMs,
    ino,
    mode,
    isSettled,
    exclusion: exclusion || undefined,
    state: state || undefined,
    listing: undefined,
    slot: NO_SLOT,
  };
}

function rowOf({ name, size, mtimeMs, ctimeMs, ino, mode, isSettled, exclusion, state, listing }: Known): Row {
  const saved = listing && { ...listing, entries: undefined, count: listing.entries.length };
  return [name, size, mtimeMs, ctimeMs, ino, mode, isSettled, exclusion ?? 0, state ?? 0, saved ?? 0];
}

function* rowsIn(text: Buffer): Generator<Row, undefined> {
  for (let start = 0; start < text.length;) {
    const end = text.indexOf('\n', start);
    yield* JSON.parse(text.toString('utf8', start, end)) as Row[];
    start = end + 1;
  }
}

function readKnown(rows: Iterator<Row, undefined>): Known {
  const row = rows.next().value as Row;
  const known = knownFrom(row);
  if (row[9]) {
    const { hasGit, hasIgnoreFile, rulesKey, tree, count } = row[9];
    const entries = Array.from({ length: count }, () => readKnown(rows));
    known.listing = { hasGit, hasIgnoreFile, entries, rulesKey, tree };
  }
  return known;
}

/** Undefined if it is missing or damaged, which gzip's checksum tells. */
export function loadCache(folder: string): Known | undefined {
  try {
    return readKnown(rowsIn(gunzipSync(readFileSync(join(folder, FILE_NAME)))));
  } catch {
    return undefined;
  }
}

/** Written a few rows at a time, so that a large project is never in memory twice. */
export function saveCache(root: Known, folder: string, staging: string): void {
  const parts: Buffer[] = [];
  const rows: Row[] = [];

  function flush(): void {
    parts.push(gzipSync(`${JSON.stringify(rows.splice(0))}\n`, { level: constants.Z_BEST_SPEED }));
  }

  function add(known: Known): void {
    if (rows.length === ROWS_A_LINE) flush();
    rows.push(rowOf(known));
    known.listing?.entries.forEach(add);
  }

  add(root);
  flush();
  writeFileSync(join(staging, FILE_NAME), Buffer.concat(parts), { mode: 0o600 });
  renameSync(join(staging, FILE_NAME), join(folder, FILE_NAME));
}

export function removeCache(folder: string): void {
  rmSync(join(folder, FILE_NAME), { force: true });
}
