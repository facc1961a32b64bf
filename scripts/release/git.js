// Plumbing only, on index files of its own, so that the clone's index and working tree stay as they are.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { root } from '../paths.js';

const STAND_IN = { NAME: 'dsh-review-kit', EMAIL: 'release@dsh-review-kit.invalid' };

function spawnGit(args, { env, input } = {}) {
  // Without optional locks, `status` does not rewrite the index.
  const result = spawnSync('git', ['--no-optional-locks', ...args], {
    cwd: root,
    env: { ...process.env, ...env },
    input,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (result.error) throw new Error(`git could not be run (${result.error.message}).`);
  return result;
}

export function git(args, options) {
  const { status, stdout, stderr } = spawnGit(args, options);
  if (status !== 0) throw new Error(`git ${args.join(' ')} failed:\n${stderr.trim()}`);
  return stdout.trimEnd();
}

/** Undefined if git answers with a failure. */
export function tryGit(args) {
  const { status, stdout } = spawnGit(args);
  return status === 0 ? stdout.trimEnd() : undefined;
}

/** Writes a commit's files to a new folder, with the line ends that were committed. */
export function exportCommit(commit, folder, indexFile) {
  const env = { GIT_INDEX_FILE: indexFile };
  git(['read-tree', commit], { env });
  git(['-c', 'core.autocrlf=false', '-c', 'core.eol=lf', 'checkout-index', '--all', `--prefix=${folder}/`], { env });
}

/** Stores exactly these files, byte for byte, whatever git is set to ignore or convert. Returns the tree. */
export function writeTree(folder, files, indexFile) {
  const env = { GIT_INDEX_FILE: indexFile };
  const paths = files.map(({ path }) => `${join(folder, path)}\n`).join('');
  const blobs = git(['hash-object', '-w', '--no-filters', '--stdin-paths'], { input: paths }).split('\n');
  const entries = files.map(({ path, isProgram }, at) => `${isProgram ? 100755 : 100644} ${blobs[at]}\t${path}\0`);
  git(['update-index', '-z', '--index-info'], { env, input: entries.join('') });
  return git(['write-tree'], { env });
}

/** Commits as the person, or under the package's name where git knows nobody. */
export function commitTree(tree, parent, message) {
  const env = {};
  for (const role of ['AUTHOR', 'COMMITTER']) {
    if (tryGit(['-c', 'user.useConfigOnly=true', 'var', `GIT_${role}_IDENT`])) continue;
    for (const [field, value] of Object.entries(STAND_IN)) env[`GIT_${role}_${field}`] = value;
  }
  return git(['commit-tree', tree, ...(parent ? ['-p', parent] : []), '-m', message], { env });
}
