// Runs before every npm script, so that each works in a fresh clone. It can import nothing that is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`dsh-review-kit needs Node 20.19 or later. This is Node ${process.versions.node}.`);
  process.exit(1);
}

const installed = 'node_modules/.package-lock.json';
// A git install under NODE_ENV=production leaves the build tools out.
const isComplete = existsSync(installed) && existsSync('node_modules/rollup');
// npm writes both files in one go, in either order.
if (!isComplete || statSync(installed).mtimeMs + 2000 < statSync('package-lock.json').mtimeMs) {
  console.error('Installing dependencies…');
  // The flags undo those of the npm command that led here, which arrive through the environment.
  const { status } = spawnSync('npm ci --include=dev --dry-run=false --global=false --no-audit --no-fund', {
    shell: true,
    stdio: ['ignore', 2, 2],
  });
  process.exit(status ?? 1);
}
