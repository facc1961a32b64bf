import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as assert from 'uvu/assert';
import { root, scratch } from '../support/paths.js';
import { run } from '../support/programs.js';
import { suite } from '../support/suite.js';

const test = suite('the release branch', { timeout: 120_000 });

/** Git knows no identity here, and converts line ends. */
const settings = join(scratch(), 'gitconfig');
writeFileSync(settings, '[user]\nuseConfigOnly = true\n[core]\nautocrlf = true\n[init]\ndefaultBranch = main\n');
const temporary = scratch();
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^GIT_|^EMAIL$/.test(name))),
  GIT_CONFIG_GLOBAL: settings,
  GIT_CONFIG_NOSYSTEM: '1',
  TMPDIR: temporary,
};

/** The kit's manifest and release scripts, with a build that copies `source/` to `dist/`. */
function sampleFiles() {
  const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const scripts = { ...manifest.scripts, build: `node -e "fs.cpSync('source', 'dist', { recursive: true })"` };
  return {
    'package.json': JSON.stringify({ ...manifest, scripts }),
    '.gitignore': 'dist/\n.env\n',
    'README.md': 'Read me\n',
    'source/cli.js': 'first\n',
    'source/旧 file.js': 'old\n',
  };
}

class Clone {
  folder = join(scratch(), 'my clone');

  static create() {
    const clone = new Clone();
    for (const name of ['release.js', 'release', 'paths.js'])
      cpSync(join(root, 'scripts', name), join(clone.folder, 'scripts', name), { recursive: true });
    clone.git('init');
    return clone.commit(sampleFiles());
  }

  clone(...options) {
    const clone = new Clone();
    this.git('clone', ...options, pathToFileURL(this.folder).href, clone.folder);
    return clone;
  }

  git(...args) {
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', '-c', 'core.quotePath=false'];
    return run('git', [...identity, ...args], { cwd: this.folder, env }).trimEnd();
  }

  write(files) {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(this.folder, name)), { recursive: true });
      writeFileSync(join(this.folder, name), content);
    }
    return this;
  }

  commit(files) {
    this.write(files).git('add', '--all');
    this.git('commit', '--message', 'A change');
    return this;
  }

  release() {
    return run(process.execPath, ['scripts/release.js'], { cwd: this.folder, env });
  }

  get releases() {
    return this.git('rev-list', 'refs/heads/release').split('\n');
  }

  get released() {
    return this.git('ls-tree', '-r', '--name-only', 'release').split('\n');
  }

  assertRefused(cause) {
    const refs = this.git('for-each-ref');
    assert.throws(() => this.release(), cause);
    assert.is(this.git('for-each-ref'), refs);
  }
}

test('it holds the package of the last commit and nothing else, and the clone is left as it was', () => {
  const clone = Clone.create().write({ 'dist/stale.js': '', 'source/.env': 'KEY=1', 'source/untracked.js': '' });
  const state = () => [
    readFileSync(join(clone.folder, '.git/index'), 'hex'),
    readFileSync(join(clone.folder, '.git/HEAD'), 'utf8'),
    clone.git('rev-parse', 'HEAD'),
    readdirSync(clone.folder, { recursive: true }).filter((name) => !name.startsWith('.git')),
  ];
  const before = state();
  assert.match(clone.release(), 'git push origin release');
  assert.equal(state(), before);
  assert.equal(clone.released, ['README.md', 'dist/cli.js', 'dist/旧 file.js', 'package.json']);
  assert.match(clone.git('ls-tree', '--long', 'release', 'dist/cli.js'), /^100755 blob \w+ +6\t/);
  assert.match(clone.git('log', '--format=%B', 'release'), clone.git('rev-parse', 'HEAD'));
  const { scripts, devDependencies, dependencies, dsh } = JSON.parse(clone.git('show', 'release:package.json'));
  assert.equal([scripts, devDependencies, 'lit' in dependencies, 'bundle' in dsh], [undefined, undefined, true, true]);
  assert.not.match(readdirSync(temporary).join(), 'dsh-review-kit');
});

test('a later release follows the earlier one, unless the package is the same', () => {
  const clone = Clone.create();
  clone.release();
  const [first] = clone.releases;
  assert.match(clone.commit({ 'notes.txt': 'Not shipped' }).release(), 'No commit was added');
  rmSync(join(clone.folder, 'source/旧 file.js'));
  clone.commit({ 'source/cli.js': 'second\n' }).release();
  assert.equal(clone.releases.slice(1), [first]);
  assert.equal(clone.released, ['README.md', 'dist/cli.js', 'package.json']);
  assert.is(clone.git('show', 'release:dist/cli.js'), 'second');
});

test('a shallow, detached clone follows the published release, and pushes nothing', () => {
  const origin = Clone.create();
  origin.release();
  const published = origin.releases;
  const clone = origin.commit({ 'source/cli.js': 'second\n' }).clone('--depth=1', '--no-single-branch');
  clone.git('checkout', '--detach');
  clone.release();
  assert.equal([clone.releases.slice(1), origin.releases], [published, published]);

  origin.commit({ 'source/cli.js': 'third\n' }).release();
  clone.git('fetch');
  clone.assertRefused(/has diverged from refs\/remotes\/origin\/release/);
  clone.git('branch', '--force', 'release', published[0]);
  clone.release();
  assert.equal(clone.releases.slice(1), origin.releases);
});

test('it refuses, with the cause, where the result would mislead', () => {
  const clone = Clone.create();
  clone.write({ 'source/cli.js': 'edited\n' }).assertRefused(/uncommitted changes[^]*source\/cli\.js/);
  clone.git('add', '--all');
  clone.assertRefused(/uncommitted changes/);
  clone.commit({}).git('branch', 'release');
  clone.assertRefused(/holds source history/);
  clone.git('worktree', 'add', join(scratch(), 'other'), 'release');
  clone.assertRefused(/is checked out in the worktree .*other/);

  const broken = Clone.create();
  rmSync(join(broken.folder, 'source'), { recursive: true });
  broken.commit({}).assertRefused(/Nothing was released\. npm run -s build failed/);
  rmSync(join(broken.folder, '.git'), { recursive: true });
  assert.throws(() => broken.release(), /is not a git clone/);
  assert.not.ok(existsSync(join(broken.folder, 'dist')));
});

test.run();
