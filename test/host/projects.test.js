import { renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { projectAt, projectOf } from '../../host/sessions/projects.ts';
import { scratch } from '../support/paths.js';
import { folderAt, git, repositoryAt, worktreeOf } from '../support/repositories.js';
import { suite } from '../support/suite.js';

const test = suite('the project of a folder');

async function assertProject(project, ...folders) {
  for (const folder of folders) assert.is(await projectOf(folder), project, folder);
}

test('subfolders, worktrees and links belong to the main checkout, with no git on the path', async () => {
  const top = scratch();
  const shop = repositoryAt(top, '商店 shop');
  const beside = worktreeOf(shop, join(top, 'fix'));
  const inside = worktreeOf(shop, join(shop, '.worktrees/try'));
  symlinkSync(folderAt(shop, 'src/api'), join(top, 'link'));
  const { PATH } = process.env;
  process.env.PATH = '';
  const folders = [shop, `${shop}/`, join(shop, 'src'), folderAt(beside, 'src'), inside, join(top, 'link')];
  await assertProject(shop, ...folders, join(shop, '.git/refs')).finally(() => (process.env.PATH = PATH));
});

test('outside a repository each folder is its own project, and an empty .git makes none', async () => {
  const top = scratch();
  folderAt(top, '.git');
  const notes = folderAt(top, 'notes');
  const shop = repositoryAt(top, 'shop');
  symlinkSync(notes, join(shop, 'notes'));
  await assertProject(notes, notes, join(shop, 'notes'));
  await assertProject(join(notes, 'old'), folderAt(notes, 'old'));
  for (const name of ['', 'my-app', join(shop, 'gone')]) await assertProject(name, name);
});

test('a nested repository and a submodule are projects of their own, in every worktree', async () => {
  const top = scratch();
  const shop = repositoryAt(top, 'shop');
  const nested = repositoryAt(shop, 'vendor/nested');
  git(shop, 'submodule', 'add', repositoryAt(top, 'library'), 'lib');
  git(shop, 'commit', '-m', 'Add the library');
  const fix = worktreeOf(shop, join(top, 'fix'));
  git(fix, 'submodule', 'update', '--init');
  const lib = join(shop, 'lib');
  await assertProject(nested, folderAt(nested, 'src'));
  await assertProject(lib, lib, folderAt(lib, 'src'), join(fix, 'lib'), worktreeOf(lib, join(top, 'lib-fix')));
});

test('the worktrees of a bare repository share it, and two that lie side by side stay apart', async () => {
  const top = scratch();
  const origin = repositoryAt(top, 'origin');
  for (const name of ['one.git', 'two.git', 'tidy/.bare']) git(top, 'clone', '--bare', origin, name);
  for (const bare of [join(top, 'one.git'), join(top, 'two.git')])
    await assertProject(bare, bare, worktreeOf(bare, `${bare}-a`), worktreeOf(bare, `${bare}-b`));
  const tidy = join(top, 'tidy');
  writeFileSync(join(tidy, '.git'), 'gitdir: ./.bare\r\n');
  await assertProject(tidy, tidy, worktreeOf(tidy, join(tidy, 'main')));
});

test('a repository at home takes in no folder below it', async () => {
  const home = repositoryAt(scratch(), 'home');
  const notes = folderAt(home, 'documents/notes');
  const shop = repositoryAt(home, 'shop');
  const found = await Promise.all([home, notes, folderAt(shop, 'src')].map((folder) => projectAt(folder, home)));
  assert.equal(found, [home, notes, shop]);
});

test('a worktree whose repository has gone does not join the one around it', async () => {
  const top = scratch();
  const orphan = worktreeOf(repositoryAt(top, 'shop'), join(repositoryAt(top, 'other'), 'fix'));
  renameSync(join(top, 'shop'), join(top, 'store'));
  await assertProject(orphan, orphan, folderAt(orphan, 'src'));
});

test.run();
