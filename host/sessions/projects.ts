import { realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { readTextFile } from '../storage/text-file.js';

const MAX_GIT_FILE_BYTES = 1_000_000;
/** How long a folder on a disk that does not answer may hold its caller up. */
const PATIENCE_MS = 2000;
/** A worktree keeps its own copy of each submodule, beside the one of the main checkout. */
const WORKTREE_MODULES = /[\\/]worktrees[\\/][^\\/]+(?=[\\/]modules[\\/])/;

/** Whether the path is the folder, or lies below it. */
export function isWithin(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

async function exists(path: string): Promise<boolean> {
  return (await stat(path).catch(() => undefined)) !== undefined;
}

/** The existing path that one of git's files names, relative to that file. */
async function pathIn(file: string, line: RegExp): Promise<string | undefined> {
  const content = await readTextFile(file, MAX_GIT_FILE_BYTES).catch(() => '');
  const path = line.exec(content)?.[1]?.trim();
  if (!path) return undefined;
  const unquoted = path.replace(/^"(.*)"$/, '$1');
  return realpath(resolve(dirname(file), unquoted)).catch(() => undefined);
}

/** Where git keeps the state of the checkout at this very folder. A bare repository is its own. */
async function gitFolderAt(folder: string): Promise<string | undefined> {
  const marker = join(folder, '.git');
  if (await exists(join(marker, 'HEAD'))) return marker;
  const linked = await pathIn(marker, /^gitdir:(.*)/);
  if (linked) return linked;
  for (const part of ['HEAD', 'objects', 'refs']) if (!(await exists(join(folder, part)))) return undefined;
  return folder;
}

/** The main checkout of a repository. One that has none, or does not say where it is, is named by its own folder. */
async function repositoryOf(gitFolder: string): Promise<string> {
  const own = (await pathIn(join(gitFolder, 'commondir'), /(.+)/)) ?? gitFolder;
  const shared = own.replace(WORKTREE_MODULES, '');
  const common = shared !== own && (await exists(shared)) ? shared : own;
  const parent = dirname(common);
  if (basename(common) === '.git' || (await gitFolderAt(parent)) === common) return parent;
  return (await pathIn(join(common, 'config'), /^[ \t]*worktree[ \t]*=(.*)/m)) ?? common;
}

async function findProject(given: string, home: string): Promise<string> {
  const start = await realpath(given);
  const ceiling = await realpath(home).catch(() => home);
  for (let folder = start; ; folder = dirname(folder)) {
    const gitFolder = await gitFolderAt(folder);
    if (gitFolder) return repositoryOf(gitFolder);
    // A worktree that has lost its repository is still no part of the one around it.
    if ((await stat(join(folder, '.git')).catch(() => undefined))?.isFile()) return folder;
    const parent = dirname(folder);
    // A repository of dotfiles would make one project of everything that the person has.
    if (dirname(parent) === parent || isWithin(ceiling, parent)) return start;
  }
}

const lookups = new Map<string, Promise<string | undefined>>();

/**
 * The project of a folder that is there: the main checkout of its repository, else the folder itself, without symbolic
 * links. It reads git's files and runs no git. It climbs to no folder that holds `home`. Never rejects.
 */
export function projectAt(folder: string, home: string = homedir()): Promise<string | undefined> {
  if (!isAbsolute(folder)) return Promise.resolve(undefined);
  const key = JSON.stringify([folder, home]);
  // Shared until it ends, so that a disk which hangs takes one of Node's few threads and not all.
  const lookup =
    lookups.get(key) ??
    new Promise<string | undefined>((settle) => {
      const timer = setTimeout(settle, PATIENCE_MS, undefined).unref();
      const end = (project?: string): void => {
        clearTimeout(timer);
        lookups.delete(key);
        settle(project);
      };
      findProject(folder, home).then(end, () => end());
    });
  lookups.set(key, lookup);
  return lookup;
}

/** As {@link projectAt}. A folder that is gone, '' and a name that is no path each stand for themselves. */
export async function projectOf(folder: string, home?: string): Promise<string> {
  return (await projectAt(folder, home)) ?? folder;
}
