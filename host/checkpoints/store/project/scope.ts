import { realpathSync, statfsSync, statSync, type Stats } from 'node:fs';
import { homedir } from 'node:os';
import { sep } from 'node:path';
import type { SkipReason } from '../../../contract/checkpoints/states.js';
import { unlessMissing } from '../objects/files.js';
import type { ProjectSetup } from '../options.js';
import { onDisk } from '../paths.js';
import { FolderRefused } from '../types.js';
import { isFolder, look } from './reading.js';
import type { GitAnswers } from './repository.js';
import { Rules } from './rules.js';

/** ext2 to ext4, XFS, Btrfs, ZFS, F2FS, tmpfs and overlayfs, by their numbers on Linux. */
const LOCAL_FILE_SYSTEMS = [0xef53, 0x58465342, 0x9123683e, 0x2fc12fc1, 0xf2f52010, 0x01021994, 0x794c7630];

/** Far cheaper than `join`, which would also tidy the path. */
export function childOf(folder: string, name: string): string {
  return folder.endsWith(sep) ? folder + name : folder + sep + name;
}

/** The bounds of a project, at one moment. */
export class Scope {
  readonly root: string;
  readonly rootStats: Stats;
  /** What the root inherits. */
  readonly rules: Rules;
  readonly #dataFolders: string[];

  constructor({ root, dataFolders }: ProjectSetup, answers: GitAnswers) {
    const stats = look(root);
    if (typeof stats !== 'object' || !isFolder(stats))
      throw new FolderRefused('no-folder', `${root} is not a folder.`, { reason: 'folder-gone', path: root });
    this.root = root;
    this.rootStats = stats;
    this.rules = Rules.around(root, answers);
    this.#dataFolders = dataFolders.flatMap((folder) => unlessMissing(() => realpathSync.native(folder)) ?? []);
  }

  /** Why a folder is never entered, whatever the rules say. `rules` are those of its parent. */
  barrierAt(path: string, device: number, rules: Rules): SkipReason | undefined {
    if (this.#dataFolders.includes(path)) return 'kit-data';
    if (device !== this.rootStats.dev) return 'other-mount';
    return rules.repository?.keepsHistoryIn(path) ? 'special' : undefined;
  }

  /** Whether a folder's time surely moves when a name comes or goes. On FAT and network disks it may not. */
  datesFolders(): boolean {
    if (process.platform === 'linux') return LOCAL_FILE_SYSTEMS.includes(statfsSync(onDisk(this.root)).type);
    return process.platform === 'darwin' && unlessMissing(() => statSync(homedir()))?.dev === this.rootStats.dev;
  }
}
