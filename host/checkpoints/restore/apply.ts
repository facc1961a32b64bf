/* The only code that changes a project's files. */
import { chmod, mkdir, open, realpath, rename, rmdir, symlink, unlink } from 'node:fs/promises';
import type { PathChange, PathState } from '../../contract/checkpoints/states.js';
import { inQuotes } from '../../contract/quote.js';
import type { FileAction } from '../../contract/wording/storage-reasons.js';
import { codeOf, ignoring, storageFailure, surviveSizeLimit, syncFolder } from '../../storage/disk.js';
import { bytesOfPath } from '../store/paths.js';
import type { ProjectStore } from '../store/types.js';
import { eachAtOnce } from './at-once.js';
import type { ClosedFolder, Journal } from './journals.js';
import { byDepth, isRestorable, parentOf, pathIn, placeOf } from './paths.js';
import { entryAt, type Entry, type Survey } from './survey.js';

/** What lets a folder's owner work in it. A new folder has no more than this until it is filled. */
export const OWNER_BITS = 0o700;

export interface Move extends PathChange {
  /** Its place in the journal. */
  index: number;
}

export interface Workplace {
  restoreId: string;
  store: ProjectStore;
  assertHeld: () => Promise<void>;
}

/** Windows renames nothing over a read-only file. */
function resistsRename(state: PathState): boolean {
  return process.platform === 'win32' && state.kind === 'file' && (state.mode & 0o200) === 0;
}

/** Whether one rename cannot do it, so that for a while nothing stands at the path. */
export function isInTwoSteps({ before, after }: PathChange): boolean {
  return (before.kind === 'folder') !== (after.kind === 'folder') || resistsRename(before) || resistsRename(after);
}

export function closedFoldersOf(moves: readonly PathChange[], survey: Survey): ClosedFolder[] {
  return [...new Set(moves.map(({ path }) => parentOf(path)))].flatMap((path) => {
    const entry = survey.entry(path);
    const isClosed = entry?.kind === 'folder' && (entry.mode & OWNER_BITS) !== OWNER_BITS;
    return isClosed && process.platform !== 'win32' ? [{ path, mode: entry.mode }] : [];
  });
}

function temporaryOf(restoreId: string, path: string, index: number): string {
  return pathIn(parentOf(path), `.dsh-restore-${restoreId.slice(-12)}-${index}.tmp`);
}

/** Whether a path is reached through no link, and is none. */
async function isReal(root: string, path: string): Promise<boolean> {
  const place = placeOf(root, path);
  const real = await realpath(place, 'buffer').catch(ignoring('ENOENT', 'ENOTDIR', 'ELOOP'));
  return real?.equals(place) ?? false;
}

async function realFolderAt(root: string, path: string): Promise<Entry | undefined> {
  const entry = (await isReal(root, path)) ? await entryAt(placeOf(root, path)) : undefined;
  return entry?.kind === 'folder' ? entry : undefined;
}

/** Sets the mode of a folder, if it still has the one expected. */
async function changeMode(root: string, path: string, from: number | undefined, to: number): Promise<boolean> {
  const folder = await realFolderAt(root, path);
  if (!folder || (from !== undefined && folder.mode !== from)) return false;
  await chmod(placeOf(root, path), to);
  return true;
}

async function closeFolders(root: string, folders: readonly ClosedFolder[]): Promise<void> {
  for (const { path, mode } of folders) await changeMode(root, path, mode | OWNER_BITS, mode);
}

/** Takes away what a restore that was cut short used only for its work. */
export async function tidy({ restoreId, store: { root } }: Workplace, journal: Journal): Promise<void> {
  await eachAtOnce([...journal.operations.entries()], async ([index, { path }]) => {
    const temporary = placeOf(root, temporaryOf(restoreId, path, index));
    if (!isRestorable(path)) return;
    const entry = await entryAt(temporary).catch(ignoring('EACCES', 'ELOOP', 'ENAMETOOLONG'));
    if (entry && (await isReal(root, parentOf(path)))) await unlink(temporary);
  });
  await closeFolders(root, journal.closedFolders);
}

class Applier {
  /** Paths that someone else changed after the survey, and those that could not be done without them. */
  readonly left = new Set<string>();
  readonly #workplace: Workplace;
  readonly #survey: Survey;
  readonly #root: string;

  constructor(workplace: Workplace, survey: Survey) {
    this.#workplace = workplace;
    this.#survey = survey;
    this.#root = survey.root;
  }

  /** `work` resolves to false if the path must be left. */
  async each<Item extends { path: string }>(
    levels: Item[][],
    action: FileAction,
    work: (item: Item) => Promise<boolean>,
  ): Promise<void> {
    for (const level of levels) {
      const remaining = level.filter(({ path }) => !this.left.has(path));
      await eachAtOnce(remaining, async (item) => {
        try {
          if (!(await work(item))) this.left.add(item.path);
        } catch (error) {
          throw storageFailure(action, inQuotes(item.path || '.'), error);
        }
      });
    }
  }

  async remove({ path, before }: Move): Promise<boolean> {
    const place = placeOf(this.#root, path);
    if (!(await this.#isStill(path, before))) return false;
    try {
      await (before.kind === 'folder' ? rmdir(place) : unlink(place));
      return true;
    } catch (error) {
      if (codeOf(error) === 'ENOTEMPTY' || codeOf(error) === 'EEXIST') return false;
      throw error;
    }
  }

  async makeFolder({ path }: Move): Promise<boolean> {
    if (!(await this.#isStill(path, undefined))) return false;
    await mkdir(placeOf(this.#root, path), OWNER_BITS);
    return true;
  }

  async write(move: Move): Promise<boolean> {
    const { path, index, before, after } = move;
    if (!(await isReal(this.#root, parentOf(path)))) return false;
    const temporary = placeOf(this.#root, temporaryOf(this.#workplace.restoreId, path, index));
    await this.#create(temporary, after);
    const isUnchanged = await this.#isStill(path, isInTwoSteps(move) ? undefined : before);
    if (isUnchanged) await rename(temporary, placeOf(this.#root, path));
    else if (await isReal(this.#root, parentOf(path))) await unlink(temporary).catch(ignoring('ENOENT'));
    return isUnchanged;
  }

  async #create(place: Buffer, state: PathState): Promise<void> {
    if (state.kind === 'link') return symlink(bytesOfPath(state.target), place);
    if (state.kind !== 'file') return;
    const bytes = await this.#workplace.store.read(state.hash);
    const handle = await open(place, 'wx', 0o600);
    try {
      await handle.writeFile(bytes);
      await handle.chmod(state.mode);
      await handle.sync();
    } finally {
      await handle.close();
    }
  }

  /** The last look before a change: the path is as it was rescued, and no link leads to it. */
  async #isStill(path: string, state: PathState | undefined): Promise<boolean> {
    await this.#workplace.assertHeld();
    if (!(await isReal(this.#root, parentOf(path)))) return false;
    const entry = await entryAt(placeOf(this.#root, path));
    if (state === undefined || state.kind === 'absent') return entry === undefined;
    if (state.kind === 'folder') return entry?.kind === 'folder';
    return entry !== undefined && entry.stamp === this.#survey.entry(path)?.stamp;
  }
}

/**
 * Carries out moves whose two sides are in the store, and whose journal is on disk. `survey` is from before their
 * rescue. Resolves, once all is on disk, to the paths that were left because someone else changed them meanwhile.
 */
export async function apply(
  workplace: Workplace,
  survey: Survey,
  moves: readonly Move[],
  closedFolders: readonly ClosedFolder[],
): Promise<Set<string>> {
  const { root } = survey;
  const applier = new Applier(workplace, survey);
  const levels = (isWanted: (move: Move) => boolean): Move[][] => byDepth(moves.filter(isWanted), ({ path }) => path);
  surviveSizeLimit();

  await applier.each([[...closedFolders]], 'open the folder', async ({ path, mode }) => {
    await changeMode(root, path, mode, mode | OWNER_BITS);
    return true;
  });
  // Removals come first, so that a name is free again on a disk that takes two spellings for one.
  const removals = levels(
    (move) => move.before.kind !== 'absent' && (move.after.kind === 'absent' || isInTwoSteps(move)),
  );
  await applier.each(removals.reverse(), 'remove', (move) => applier.remove(move));
  const newFolders = levels((move) => move.after.kind === 'folder' && isInTwoSteps(move));
  await applier.each(newFolders, 'make the folder', (move) => applier.makeFolder(move));
  const files = moves.filter(({ after }) => after.kind === 'file' || after.kind === 'link');
  await applier.each([files], 'write', (move) => applier.write(move));

  await closeFolders(root, closedFolders);
  const folders = levels(({ after }) => after.kind === 'folder');
  await applier.each(folders.reverse(), 'set the mode of', ({ path, before, after }) =>
    changeMode(root, path, before.kind === 'folder' ? before.mode : undefined, (after as { mode: number }).mode),
  );
  const parents = [...new Set(moves.map(({ path }) => parentOf(path)))];
  await eachAtOnce(parents, async (folder) => {
    // Some disks cannot sync a folder.
    if (await realFolderAt(root, folder)) await syncFolder(placeOf(root, folder)).catch(ignoring('EINVAL', 'ENOTSUP'));
  });
  return applier.left;
}
