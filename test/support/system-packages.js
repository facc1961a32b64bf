import { onPath, run } from './programs.js';

/** Installs Debian packages, where this process may. Elsewhere it does nothing. */
export function installWithApt(packages) {
  if (process.getuid?.() !== 0 || !onPath('apt-get')) return;
  run('apt-get', ['update', '-qq']);
  run('apt-get', ['install', '-y', '-qq', ...packages], { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
}

/** What `find` returns, once `packages` are installed if need be. */
export function findOrInstall(name, find, packages) {
  if (!find()) {
    console.error(`No ${name} found. Installing it…`);
    installWithApt(['--no-install-recommends', ...packages]);
  }
  const found = find();
  if (found) return found;
  throw new Error(
    `Install ${name} (on Debian: sudo apt-get install ${packages.join(' ')}), or set TEST_BROWSER=chromium to do without.`,
  );
}
