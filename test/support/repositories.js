import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';

const SETTINGS = ['user.name=T', 'user.email=t@example.com', 'protocol.file.allow=always', 'init.defaultBranch=main'];

export function git(cwd, ...words) {
  execFileSync('git', [...SETTINGS.flatMap((setting) => ['-c', setting]), ...words], { cwd, stdio: 'pipe' });
}

export function folderAt(...parts) {
  mkdirSync(join(...parts), { recursive: true });
  return join(...parts);
}

/** A repository with one commit. */
export function repositoryAt(...parts) {
  const folder = folderAt(...parts);
  git(folder, 'init');
  git(folder, 'commit', '--allow-empty', '-m', 'First');
  return folder;
}

export function worktreeOf(repository, path) {
  git(repository, 'worktree', 'add', '--detach', path);
  return path;
}
