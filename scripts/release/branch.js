import { git, tryGit } from './git.js';

export const BRANCH = 'release';
const REF = `refs/heads/${BRANCH}`;

const commitAt = (ref) => tryGit(['rev-parse', '--verify', `${ref}^{commit}`]);
const isAncestor = (older, newer) => tryGit(['merge-base', '--is-ancestor', older, newer]) !== undefined;

/** Moving a branch that is checked out would make its files look changed. */
export function requireFreeBranch() {
  const worktrees = (tryGit(['worktree', 'list', '--porcelain']) ?? '').split('\n\n').map((text) => text.split('\n'));
  const [holder] = worktrees.find((lines) => lines.includes(`branch ${REF}`)) ?? [];
  if (holder)
    throw new Error(`The branch ${BRANCH} is checked out in the ${holder}. Switch that to another branch first.`);
}

/** A new clone has the published releases only as a remote's branch. */
function publishedRef() {
  const refs = git(['for-each-ref', '--format=%(refname)', `refs/remotes/*/${BRANCH}`]).split('\n');
  const upstream = git(['for-each-ref', '--format=%(upstream)', REF]);
  return [upstream, `refs/remotes/origin/${BRANCH}`, refs[0]].find((ref) => ref && refs.includes(ref));
}

/** Where the local branch is, and the `tip` that the next release must follow so that it can be pushed. */
export function earlierRelease(source) {
  const local = commitAt(REF);
  const remoteRef = publishedRef();
  const published = remoteRef && commitAt(remoteRef);
  const isLocalAhead = local && (!published || isAncestor(published, local));
  if (local && !isLocalAhead && !isAncestor(local, published)) {
    throw new Error(
      `The branch ${BRANCH} has diverged from ${remoteRef}. To follow the published one: git branch -D ${BRANCH}`,
    );
  }
  const tip = isLocalAhead ? local : published;
  if (tip && tryGit(['merge-base', tip, source])) {
    const name = isLocalAhead ? BRANCH : remoteRef;
    throw new Error(`The branch ${name} holds source history, which a release would cover. Rename it first.`);
  }
  return { local, tip };
}

/** Fails if the branch was moved or checked out during the build. */
export function moveBranch(from, to) {
  requireFreeBranch();
  git(['update-ref', '-m', 'npm run release', REF, to, from ?? '']);
}
