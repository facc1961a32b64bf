// `npm run release`: builds the last commit in a scratch folder, and commits the package to the local branch `release`.
// It can import nothing that is installed.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root } from './paths.js';
import { BRANCH, earlierRelease, moveBranch, requireFreeBranch } from './release/branch.js';
import { commitTree, exportCommit, git, tryGit, writeTree } from './release/git.js';
import { buildPackage } from './release/package.js';

/** The commit to release, once it is certain to be what the person sees in their files. */
function sourceCommit() {
  const top = tryGit(['rev-parse', '--show-toplevel']);
  if (!top || realpathSync(top) !== realpathSync(root))
    throw new Error(`${root} is not a git clone. Release from one, or use npm pack.`);
  const commit = tryGit(['rev-parse', '--verify', 'HEAD^{commit}']);
  if (!commit) throw new Error('There is no commit to release.');
  const changed = git(['status', '--short', '--untracked-files=no']);
  if (changed)
    throw new Error(`The release would lack these uncommitted changes. Commit or stash them first.\n${changed}`);
  return commit;
}

function release(scratch) {
  requireFreeBranch();
  const source = sourceCommit();
  const earlier = earlierRelease(source);
  const untracked = git(['ls-files', '--others', '--exclude-standard', '--directory', '--no-empty-directory']);
  if (untracked) console.error(`These are not committed, and are left out:\n${untracked}`);

  const label = git(['rev-parse', '--short', source]);
  console.error(`Building ${label}…`);
  const folder = join(scratch, 'package');
  exportCommit(source, folder, join(scratch, 'source-index'));
  const { version, files } = buildPackage(folder);
  const tree = writeTree(folder, files, join(scratch, 'release-index'));

  const isUnchanged = earlier.tip !== undefined && git(['rev-parse', `${earlier.tip}^{tree}`]) === tree;
  const message = `Release ${version}\n\nBuilt from ${source}.`;
  moveBranch(earlier.local, isUnchanged ? earlier.tip : commitTree(tree, earlier.tip, message));
  console.log(
    isUnchanged
      ? `The branch ${BRANCH} already holds this build. No commit was added.`
      : `The branch ${BRANCH} now holds ${version}, built from ${label}. To publish it: git push origin ${BRANCH}`,
  );
}

// Ctrl+C ends the program that is running, and the scratch folder is then removed as after any failure.
process.on('SIGINT', () => undefined);
const scratch = mkdtempSync(join(tmpdir(), 'dsh-review-kit-release-'));
try {
  release(scratch);
} catch (error) {
  console.error(`Nothing was released. ${error.message}`);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
