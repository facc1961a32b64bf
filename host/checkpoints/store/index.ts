import { readdir, realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { isAbsolute, join, resolve, sep } from 'node:path';
import { messageOf } from '../../contract/errors.js';
import { ignoring } from '../../storage/disk.js';
import { DEFAULT_LIMITS, type StoreOptions } from './options.js';
import { isGitName, isWithin, onDisk, pathOfBytes } from './paths.js';
import { ThreadedStore } from './project-store.js';
import { folderNameOf, rootOf } from './store-folder.js';
import { StoreSession } from './store-session.js';
import { FolderRefused, type ProjectStore, type Stores } from './types.js';

export type { StoreOptions } from './options.js';

async function realPathOf(path: string): Promise<string> {
  return pathOfBytes(await realpath(onDisk(path), 'buffer'));
}

/** For a folder that need not exist yet. */
function realOrGiven(path: string): Promise<string> {
  return realPathOf(path).catch(() => resolve(path));
}

async function realFolderOf(directory: string): Promise<string> {
  try {
    if (!isAbsolute(directory)) throw new Error('its path is not absolute.');
    const root = await realPathOf(directory);
    if (!(await stat(onDisk(root))).isDirectory()) throw new Error('it is not a folder.');
    return root;
  } catch (error) {
    throw new FolderRefused('no-folder', `Cannot take checkpoints of ${directory}: ${messageOf(error)}`, {
      reason: 'folder-gone',
      path: directory,
    });
  }
}

/** The stores under `dataDir`. Nothing is read or started until one is used, and each project has its own thread. */
export function openStores(dataDir: string, options: StoreOptions = {}): Stores {
  const { home, runtimeFolders = [], ...chosenLimits } = options;
  const limits = { ...DEFAULT_LIMITS, ...chosenLimits };
  const storesFolder = resolve(dataDir, 'checkpoints');
  const dataFolders = [dataDir, storesFolder, ...runtimeFolders].map((folder) => resolve(folder));
  const opened = new Map<string, { session: StoreSession; store: ProjectStore }>();

  function storeOf(root: string): ProjectStore {
    const known = opened.get(root);
    if (known) return known.store;
    const session = new StoreSession({ root, folder: join(storesFolder, folderNameOf(root)), dataFolders, limits });
    const store = new ThreadedStore(session);
    opened.set(root, { session, store });
    return store;
  }

  async function checkAllowed(root: string): Promise<void> {
    const homeFolder = home ?? homedir();
    if (isAbsolute(homeFolder) && isWithin(root, await realOrGiven(homeFolder))) {
      throw new FolderRefused('home', `${root} is the home folder, or holds it.`);
    }
    const reserved = { reason: 'folder-reserved', path: root } as const;
    if (root.split(sep).some(isGitName))
      throw new FolderRefused('no-folder', `${root} is inside a .git folder.`, reserved);
    const realDataFolders = await Promise.all(dataFolders.map(realOrGiven));
    if (realDataFolders.includes(root) || isWithin(await realOrGiven(storesFolder), root)) {
      throw new FolderRefused('no-folder', `${root} holds the data of the kit or its runtime.`, reserved);
    }
  }

  return {
    async of(directory) {
      const root = await realFolderOf(directory);
      await checkAllowed(root);
      return storeOf(root);
    },
    async all() {
      const stores: ProjectStore[] = [];
      for (const name of (await readdir(storesFolder).catch(ignoring('ENOENT'))) ?? []) {
        const root = await rootOf(join(storesFolder, name));
        if (root !== undefined) stores.push(storeOf(root));
      }
      return stores;
    },
    async close() {
      await Promise.all([...opened.values()].map(({ session }) => session.close()));
    },
  };
}
