/*
 * A file that was moved looks like one that was made, and a restore removes what was made. That is right only if the
 * same restore brings it back where it came from.
 */
import { startsTicked, type RestoreItem } from '../../contract/checkpoints/restores.js';
import type { FileState, PathState } from '../../contract/checkpoints/states.js';
import { forEachInSlices } from '../../storage/slices.js';
import type { ProjectStore } from '../store/types.js';
import type { Aim } from './aims.js';
import { concernAfter } from './blame.js';
import { nameOf, parentOf, ROOT } from './paths.js';
import type { Survey } from './survey.js';

/** A file's times lag the clock by up to a tick, or by two seconds on a disk that keeps whole ones. */
const isEarlier = (time: number, other: number): boolean => time + (time % 1000 === 0 ? 2000 : 20) < other;
/** Past these, a file that was moved and edited is known only by its name. */
const MAX_COMPARED_BYTES = 256 * 1024;
const MAX_COMPARISONS = 500;
const MIN_SHARED_LINES = 0.5;

interface Placed {
  path: string;
  file: FileState;
}

/** The content that left paths and came to them in one stretch of work. */
interface Traffic {
  departures: (Placed & { isGone: boolean; isLost: boolean })[];
  arrivals: (Placed & { isNew: boolean })[];
}

const hashIn = (state: PathState): string | undefined => (state.kind === 'file' ? state.hash : undefined);

/** Oldest first. */
async function trafficOf(aims: readonly Aim[], unticked: ReadonlySet<string>): Promise<Traffic[]> {
  const byTime = new Map<number, Traffic>();
  await forEachInSlices(aims, ({ path, wanted, events }) => {
    const staysAway = wanted.kind === 'file' && unticked.has(path);
    const wasEdited = concernAfter(events, events.at(-1)?.after ?? wanted) === 'conflict';
    for (const [index, { at, by, before, after }] of events.entries()) {
      if (by !== 'agent' || hashIn(before) === hashIn(after)) continue;
      const traffic = byTime.get(at) ?? { departures: [], arrivals: [] };
      byTime.set(at, traffic);
      if (after.kind === 'file') traffic.arrivals.push({ path, file: after, isNew: before.kind !== 'file' });
      if (before.kind !== 'file' || before.size === 0) continue;
      const isGone = after.kind !== 'file';
      const isPersons = wasEdited && concernAfter(events.slice(0, index), before) === 'conflict';
      traffic.departures.push({ path, file: before, isGone, isLost: isPersons || (isGone && staysAway) });
    }
  });
  return [...byTime].sort(([a], [b]) => a - b).map(([, traffic]) => traffic);
}

/** Tells whether a file holds most of another's lines, until it has been asked too often. */
function likenessIn(store: ProjectStore): (old: FileState, made: FileState) => Promise<boolean> {
  let comparisons = 0;
  async function linesOf({ hash }: FileState): Promise<Set<string>> {
    const lines = new TextDecoder().decode(await store.read(hash)).split('\n');
    return new Set(lines.map((line) => line.trim()).filter(Boolean));
  }
  return async (old, made) => {
    if (Math.max(old.size, made.size) > MAX_COMPARED_BYTES || ++comparisons > MAX_COMPARISONS) return false;
    // What cannot be read may be a copy.
    const [oldLines, madeLines] = await Promise.all([old, made].map((file) => linesOf(file).catch(() => undefined)));
    if (!oldLines || !madeLines) return true;
    const shared = [...oldLines].filter((line) => madeLines.has(line));
    return shared.length > 0 && shared.length >= oldLines.size * MIN_SHARED_LINES;
  };
}

/** The paths that took in a file which the person had edited, or whose own path will not be restored. */
async function heirsIn(store: ProjectStore, stretches: readonly Traffic[]): Promise<Set<string>> {
  const heirs = new Set<string>();
  const isAlike = likenessIn(store);
  for (const { departures, arrivals } of stretches) {
    const lost = departures.filter(({ path, isLost }) => isLost || heirs.has(path));
    if (lost.length === 0) continue;
    const lostHashes = new Set(lost.map(({ file }) => file.hash));
    const arrivedHashes = new Set(arrivals.map(({ file }) => file.hash));
    const edited = lost.filter(({ file, isGone }) => isGone && !arrivedHashes.has(file.hash));
    const editedNames = new Set(edited.map(({ path }) => nameOf(path)));
    await forEachInSlices(arrivals, ({ path, file, isNew }) => {
      if (lostHashes.has(file.hash) || (isNew && editedNames.has(nameOf(path)))) heirs.add(path);
    });

    const unexplained = arrivals.filter(({ path, isNew }) => isNew && !heirs.has(path)).slice(0, MAX_COMPARISONS);
    for (const old of edited.slice(0, MAX_COMPARISONS / Math.max(1, unexplained.length))) {
      for (const { path, file } of unexplained) if (await isAlike(old.file, file)) heirs.add(path);
    }
  }
  return heirs;
}

/** Whether it, or a folder above it, was renamed after its last write. This needs no clock but the disk's own. */
function seemsRenamed(survey: Survey, path: string): boolean {
  if (path === ROOT) return false;
  const times = survey.entry(path)?.times;
  return (times !== undefined && isEarlier(times.writtenAt, times.touchedAt)) || seemsRenamed(survey, parentOf(path));
}

/** Tells whether a file came from where no checkpoint reaches: an ignored path, or outside the project. */
async function foreignAmong(aims: readonly Aim[], survey: Survey): Promise<(aim: Aim, hash: string) => boolean> {
  const wantedHashes = new Set<string | undefined>();
  const earlierHashes = new Set<string | undefined>();
  /** The stretches in which something went that was never saved. */
  const unsavedWentAt = new Set<number>();
  let startedAt = Infinity;
  await forEachInSlices(aims, ({ wanted, events }) => {
    wantedHashes.add(hashIn(wanted));
    for (const { at, before, after } of events) {
      earlierHashes.add(hashIn(before));
      if (before.kind === 'skipped' && after.kind === 'absent') unsavedWentAt.add(at);
      startedAt = Math.min(startedAt, at);
    }
  });
  return ({ path, events }, hash) => {
    const times = survey.entry(path)?.times;
    const last = events.at(-1);
    if (!times || !last || wantedHashes.has(hash)) return false;
    // An undo has written it anew.
    if (last.concern === 'only-copy') return true;
    const since = earlierHashes.has(hash) ? startedAt : last.at;
    // A move leaves a file's birth and last write as they were. Unpacking fakes the second, and not every disk has the first.
    const wasBornBefore = times.bornAt > 0 && isEarlier(times.bornAt, since) && seemsRenamed(survey, path);
    return isEarlier(times.writtenAt, since) && (wasBornBefore || unsavedWentAt.has(last.at));
  };
}

/** Unticks each file that was moved to its path, if the restore would leave no copy of it. */
export async function keepOnlyCopies(
  store: ProjectStore,
  survey: Survey,
  aims: readonly Aim[],
  items: readonly RestoreItem[],
): Promise<void> {
  const atStake = new Map<string, RestoreItem>();
  const unticked = new Set<string>();
  await forEachInSlices(items, (item) => {
    if (!startsTicked(item)) unticked.add(item.path);
    else if (item.now.kind === 'file' && item.now.hash !== hashIn(item.wanted)) atStake.set(item.path, item);
  });
  if (atStake.size === 0) return;
  const heirs = await heirsIn(store, await trafficOf(aims, unticked));
  const isForeign = await foreignAmong(aims, survey);
  await forEachInSlices(aims, (aim) => {
    const item = atStake.get(aim.path);
    if (item?.now.kind === 'file' && (heirs.has(aim.path) || isForeign(aim, item.now.hash))) item.concern = 'only-copy';
  });
}
