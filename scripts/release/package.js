import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';

/** pnpm refuses a git package that has `prepare`, and npm installs every build tool for one that has `build`. */
const FOR_DEVELOPMENT = ['scripts', 'devDependencies', 'overrides', 'allowScripts'];

function runIn(folder, line, stdout) {
  const result = spawnSync(line, { cwd: folder, shell: true, stdio: ['ignore', stdout, 2], maxBuffer: Infinity });
  if (result.status !== 0) throw new Error(`${line} failed.`);
  return result.stdout;
}

/** Builds a folder of sources, and makes its package.json that of a built package. Returns what `npm pack` would ship. */
export function buildPackage(folder) {
  const manifestFile = join(folder, 'package.json');
  const manifest = JSON.parse(readFileSync(manifestFile, 'utf8'));
  runIn(folder, 'npm run -s build', 2);

  for (const field of FOR_DEVELOPMENT) delete manifest[field];
  writeFileSync(manifestFile, `${JSON.stringify(manifest, null, 2)}\n`);
  const [packed] = Object.values(JSON.parse(runIn(folder, 'npm pack --dry-run --json', 'pipe')));
  const programs = Object.values(manifest.bin).map(posix.normalize);
  const files = packed.files.map(({ path }) => ({ path, isProgram: programs.includes(path) }));
  return { version: manifest.version, files };
}
