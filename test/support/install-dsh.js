import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cacheDir, root, sharedFolder } from './paths.js';
import { onPath, run } from './programs.js';

const installDir = join(root, 'test/support/dsh-install');

function nodeForDsh() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major >= 24 || (major === 22 && minor >= 19)) return process.execPath;
  const prefix = join(cacheDir, 'node');
  const node = join(prefix, process.platform === 'win32' ? 'node.exe' : 'bin/node');
  if (existsSync(node)) return node;
  const micromamba = onPath('micromamba');
  if (!micromamba) {
    throw new Error(
      `DSH needs Node 22.19+ or 24+, and this is Node ${process.versions.node}. Use a newer Node, or install micromamba so that one can be fetched.`,
    );
  }
  console.error('Fetching Node 24 for DSH from conda-forge…');
  mkdirSync(cacheDir, { recursive: true });
  run(micromamba, [
    'create',
    '--yes',
    '--quiet',
    '--prefix',
    prefix,
    '--override-channels',
    '--channel',
    'conda-forge',
    'nodejs=24',
  ]);
  return node;
}

export function pnpm(args, cwd) {
  return run(process.execPath, [join(root, 'node_modules/pnpm/bin/pnpm.cjs'), ...args], {
    cwd,
    env: { ...process.env, CI: 'true' },
  });
}

/** Installs what a folder's lockfile names, unless that is there already. */
export function installLocked(folder, name) {
  const read = (path) => (existsSync(join(folder, path)) ? readFileSync(join(folder, path), 'utf8') : '');
  if (read('pnpm-lock.yaml') === read('node_modules/.pnpm/lock.yaml')) return;
  console.error(`Installing ${name}…`);
  // npm does not finish resolving DSH's peers.
  pnpm(['install', '--frozen-lockfile', '--ignore-workspace'], folder);
}

/** Installs the pinned DSH if need be, and returns the command that runs it. `DSH_PACKAGE` names another install's folder. */
export function prepareDsh() {
  installLocked(installDir, 'DSH');
  const folder = process.env.DSH_PACKAGE ?? join(installDir, 'node_modules/@deepseek-ai/dsh');
  return {
    node: nodeForDsh(),
    script: join(folder, JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).bin.dsh),
  };
}

/** The package as it would be published, from the current build. */
export function packKit() {
  const folder = sharedFolder('tarball', (destination) =>
    run(onPath('npm'), ['pack', '--ignore-scripts', '--silent', '--pack-destination', destination], { cwd: root }),
  );
  return join(folder, readdirSync(folder)[0]);
}
