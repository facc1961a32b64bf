import { dirname, join, relative, sep } from 'node:path';
import { isSecretName } from '../../../contract/secret-names.js';
import { hashOf } from '../objects/pack-index.js';
import { IgnoreFile, type Judge } from './ignore-file.js';
import { look, settingsIn } from './reading.js';
import { Repository, type GitAnswers } from './repository.js';

export type Exclusion = 'ignored' | 'secret';

/** Which of the names that bring rules a folder holds. */
export interface Markers {
  hasGit: boolean;
  hasIgnoreFile: boolean;
}

interface InForce {
  /** Each with the length of the path to its folder. The first to name an entry decides. */
  files: { file: IgnoreFile; start: number }[];
  repository: Repository | undefined;
  /** The folder is ignored, and was entered only for what git tracks in it. */
  isAllIgnored: boolean;
  /** Equal keys give a folder's entries equal verdicts. */
  key: string;
}

const NONE: InForce = { files: [], repository: undefined, isAllIgnored: false, key: '' };

/** A name that only a rule for everything matches. */
const ANY_NAME = '\ufffd';

export function markersIn(folder: string): Markers {
  const holds = (name: string): boolean => typeof look(join(folder, name)) === 'object';
  return { hasGit: holds('.git'), hasIgnoreFile: holds('.gitignore') };
}

function adding(inForce: InForce, bytes: Buffer | undefined, start: number): InForce {
  if (!bytes) return inForce;
  const files = [{ file: new IgnoreFile(bytes), start }, ...inForce.files];
  return { ...inForce, files, key: hashOf(`${inForce.key} ${start} ${hashOf(bytes)}`) };
}

/** What is kept out of one folder. */
export class Rules {
  #judges: Judge[] | undefined;

  private constructor(
    private readonly inForce: InForce,
    /** The way from the repository's top, or else from the project's root: empty, or ending in a slash. */
    private readonly prefix: string,
    private readonly answers: GitAnswers,
  ) {}

  /** What a project inherits from a repository around it. Nothing, if that ignores the whole project. */
  static around(root: string, answers: GitAnswers): Rules {
    const none = new Rules(NONE, '', answers);
    let folder = root;
    while (typeof look(join(folder, '.git')) !== 'object') {
      if (dirname(folder) === folder) return none;
      folder = dirname(folder);
    }
    if (folder === root) return none;
    let rules = none;
    for (const name of relative(folder, root).split(sep)) {
      rules = rules.withOwn(folder, markersIn(folder));
      if (rules.exclusionOf(name, true) === 'ignored') return rules.#forgotten(relative(folder, root));
      rules = rules.below(name, false);
      folder = join(folder, name);
    }
    return rules.exclusionOf(ANY_NAME, false) ? rules.#forgotten('') : rules;
  }

  get key(): string {
    return this.inForce.key;
  }

  get repository(): Repository | undefined {
    return this.inForce.repository;
  }

  /** What a subfolder inherits. */
  below(name: string, isIgnored: boolean): Rules {
    const inForce = isIgnored ? { ...this.inForce, isAllIgnored: true, key: 'all' } : this.inForce;
    return new Rules(inForce, `${this.prefix}${name}/`, this.answers);
  }

  /** Adds the folder's own rules. As in git, a nested repository starts afresh. */
  withOwn(folder: string, { hasGit, hasIgnoreFile }: Markers): Rules {
    if (!hasGit && !hasIgnoreFile) return this;
    let inForce = this.inForce;
    let prefix = this.prefix;
    const repository = hasGit ? new Repository(folder, this.answers) : undefined;
    if (repository && (repository.isReal || inForce === NONE)) {
      inForce = adding({ ...NONE, repository }, repository.excludeFile(), 0);
      prefix = '';
    }
    const bytes = hasIgnoreFile ? settingsIn(join(folder, '.gitignore')) : undefined;
    return new Rules(adding(inForce, bytes, prefix.length), prefix, this.answers);
  }

  /** The rules' own verdict. What git tracks is captured all the same. */
  exclusionOf(name: string, isFolder: boolean): Exclusion | undefined {
    const { files, isAllIgnored } = this.inForce;
    if (isAllIgnored) return 'ignored';
    this.#judges ??= files.map(({ file, start }) => file.judgeIn(this.prefix.slice(start)));
    for (const judge of this.#judges) {
      const isIgnored = judge(name, isFolder);
      if (isIgnored !== undefined) return isIgnored ? 'ignored' : undefined;
    }
    // Even beside a `.gitignore`: many people ignore their secrets in git's global file, and a turn can drop a rule.
    return isSecretName(name) ? 'secret' : undefined;
  }

  isTracked(name: string): boolean {
    return this.inForce.repository?.tracks(this.prefix + name) ?? false;
  }

  /** No rules, so many folders further down. The repository matters only if it tracks something there. */
  #forgotten(way: string): Rules {
    const prefix = way === '' ? this.prefix : `${this.prefix}${way.replaceAll(sep, '/')}/`;
    const isTracked = this.repository?.tracks(prefix.slice(0, -1));
    return new Rules(isTracked ? { ...NONE, repository: this.repository } : NONE, prefix, this.answers);
  }
}
