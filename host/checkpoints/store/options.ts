export interface StoreLimits {
  /** A larger file is skipped. */
  maxFileBytes: number;
  /** A project with more files, or more bytes in them, is refused. */
  maxFiles: number;
  maxBytes: number;
  /** With less room on the store's disk, every project is refused. */
  minFreeBytes: number;
  /** How long a sweep spares what the store has handed out, since its record may not be written yet. */
  graceMs: number;
}

export const DEFAULT_LIMITS: StoreLimits = {
  maxFileBytes: 10 * 2 ** 20,
  maxFiles: 200_000,
  maxBytes: 2 ** 30,
  minFreeBytes: 2 * 2 ** 30,
  graceMs: 24 * 60 * 60 * 1000,
};

export interface StoreOptions extends Partial<StoreLimits> {
  /** The person's home folder. It and its ancestors are refused. */
  home?: string;
  /** Where the runtime keeps its own data. Like the kit's, it is skipped if it lies in a project. */
  runtimeFolders?: string[];
}

/** What a project's thread is started with. */
export interface ProjectSetup {
  root: string;
  folder: string;
  dataFolders: string[];
  limits: StoreLimits;
  /** Shared memory. Long work gives up once its one number is set. */
  stopFlag: Int32Array;
}
