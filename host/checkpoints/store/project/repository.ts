import { spawnSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { devNull } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { asGitSpells, bytesOfPath, onDisk, pathOfBytes } from '../paths.js';
import { look, settingsIn } from './reading.js';

const GIT_TIMEOUT_MS = 3000;
/** A failure may pass, but a git that hangs must not delay every snapshot. */
const RETRY_AFTER_MS = 60_000;
const MAX_OUTPUT_BYTES = 64 * 2 ** 20;
/** A repository's own settings can name programs to run, and remotes to fetch from. */
const SAFE_SETTINGS = ['core.fsmonitor=', `core.hooksPath=${devNull}`, 'protocol.allow=never'];

/** What git last said, by repository and question, with the state of the files that the answer depends on. */
export type GitAnswers = Map<string, { key: string; lines: string[]; expiresAt: number }>;

/** Each byte of the output is one character. Undefined if git is missing, slow or unwilling. */
function askGit(top: string, question: string[]): string | undefined {
  const settings = SAFE_SETTINGS.flatMap((setting) => ['-c', setting]);
  const { status, stdout } = spawnSync('git', ['-C', top, ...settings, ...question], {
    // Windows would run a `git.exe` in the working folder.
    cwd: dirname(process.execPath),
    env: {
      PATH: process.env.PATH,
      SystemRoot: process.env.SystemRoot,
      GIT_CEILING_DIRECTORIES: dirname(top),
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_NO_LAZY_FETCH: '1',
      GIT_OPTIONAL_LOCKS: '0',
    },
    encoding: 'latin1',
    stdio: ['ignore', 'pipe', 'ignore'],
    timeout: GIT_TIMEOUT_MS,
    killSignal: 'SIGKILL',
    maxBuffer: MAX_OUTPUT_BYTES,
    windowsHide: true,
  });
  return status === 0 ? stdout : undefined;
}

function lineIn(path: string): string | undefined {
  const bytes = settingsIn(path, 8192);
  return bytes && pathOfBytes(bytes).trim();
}

function stampOf(path: string): string {
  const stats = look(path);
  return typeof stats === 'object' ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : '';
}

/** Git follows links to its own files. */
function followed(path: string): string {
  try {
    return pathOfBytes(realpathSync.native(onDisk(path), 'buffer'));
  } catch {
    return path;
  }
}

function firstNotBelow(sorted: string[], value: string): string | undefined {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] as string) < value) low = middle + 1;
    else high = middle;
  }
  return sorted[low];
}

/** A git repository as one snapshot sees it. It is only read, and git runs only when its files have changed. */
export class Repository {
  readonly #top: string;
  readonly #answers: GitAnswers;
  readonly #gitFolder: string;
  /** What linked worktrees share. */
  readonly #commonFolder: string;
  #tracked: string[] | undefined;

  constructor(top: string, answers: GitAnswers) {
    this.#top = top;
    this.#answers = answers;
    // In a submodule or a linked worktree, `.git` is a file that names the folder.
    const pointer = lineIn(join(top, '.git'))?.replace(/^gitdir: */, '');
    this.#gitFolder = followed(resolve(top, pointer ?? '.git'));
    this.#commonFolder = resolve(this.#gitFolder, lineIn(join(this.#gitFolder, 'commondir')) ?? '.');
  }

  /** False for an empty `.git`, or one that points nowhere. */
  get isReal(): boolean {
    return typeof look(join(this.#gitFolder, 'HEAD')) === 'object';
  }

  /** Whether this is its `.git` under another name. */
  keepsHistoryIn(folder: string): boolean {
    return folder === this.#gitFolder || folder === this.#commonFolder;
  }

  excludeFile(): Buffer | undefined {
    return settingsIn(followed(join(this.#commonFolder, 'info', 'exclude')));
  }

  head(): string | undefined {
    const head = lineIn(followed(join(this.#gitFolder, 'HEAD'))) ?? '';
    const branch = head.startsWith('ref: ') ? lineIn(join(this.#commonFolder, head.slice('ref: '.length))) : '';
    const tables = [this.#gitFolder, this.#commonFolder].map((folder) => join(folder, 'reftable', 'tables.list'));
    const key = [head, branch, ...[join(this.#commonFolder, 'packed-refs'), ...tables].map(stampOf)].join('\n');
    return this.#ask(['rev-parse', '--verify', '--quiet', 'HEAD'], '\n', key)[0];
  }

  /** Whether git tracks this path of the repository, or anything under it. */
  tracks(path: string): boolean {
    this.#tracked ??= this.#ask(['ls-files', '-z', '--cached'], '\0', stampOf(join(this.#gitFolder, 'index')));
    const bytes = bytesOfPath(asGitSpells(path)).toString('latin1');
    if (firstNotBelow(this.#tracked, bytes) === bytes) return true;
    return firstNotBelow(this.#tracked, `${bytes}/`)?.startsWith(`${bytes}/`) ?? false;
  }

  #ask(question: string[], separator: string, key: string): string[] {
    const topic = `${question.join(' ')} ${this.#top}`;
    const known = this.#answers.get(topic);
    if (known?.key === key && performance.now() < known.expiresAt) return known.lines;
    const output = askGit(this.#top, question);
    const lines = output?.split(separator).slice(0, -1) ?? [];
    const expiresAt = output === undefined ? performance.now() + RETRY_AFTER_MS : Infinity;
    this.#answers.set(topic, { key, lines, expiresAt });
    return lines;
  }
}
