import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { root, scratch } from '../support/paths.js';
import { onPath, run } from '../support/programs.js';
import { suite } from '../support/suite.js';

const test = suite('the prepare step', { timeout: 90_000 });
const BUILD = `import fs from 'node:fs';
fs.appendFileSync('builds', '+');
fs.mkdirSync('dist/types', { recursive: true });`;

/** A new clone with the kit's own lifecycle scripts, and a build that only counts. Returns what runs npm in it. */
function clone() {
  const cwd = scratch();
  const { scripts } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const identity = { name: 'sample', version: '1.0.0' };
  const build = 'npm run -s setup && node build.js';
  const files = {
    'package.json': JSON.stringify({ ...identity, type: 'module', scripts: { ...scripts, build } }),
    'package-lock.json': JSON.stringify({ ...identity, lockfileVersion: 3, packages: { '': identity } }),
    'build.js': BUILD,
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  for (const name of ['setup.js', 'prepare.js']) cpSync(join(root, 'scripts', name), join(cwd, 'scripts', name));
  return (...args) => {
    const counter = join(cwd, 'builds');
    rmSync(counter, { force: true });
    const printed = run(onPath('npm'), [...args, '--silent', '--offline'], { cwd });
    return { printed, builds: existsSync(counter) ? readFileSync(counter).length : 0 };
  };
}

test('npm ci and npm pack --ignore-scripts do not build, and a build that installs first builds once', () => {
  const npm = clone();
  assert.equal([npm('ci').builds, npm('pack', '--ignore-scripts').builds, npm('run', 'build').builds], [0, 0, 1]);
});

test('npm install builds only a clone with no build, and npm pack always does', () => {
  const npm = clone();
  assert.equal([npm('install').builds, npm('install').builds], [1, 0]);
  assert.equal(npm('pack'), { printed: 'sample-1.0.0.tgz\n', builds: 1 });
});

test('a global install from git, which npm would leave broken, names the flag that it needs', () => {
  const env = { ...process.env, _PACOTE_NO_PREPARE_: 'git+file:///kit', npm_config_global: 'true' };
  assert.throws(() => run(process.execPath, ['scripts/prepare.js'], { cwd: root, env }), /add --install-links/);
});

test.run();
