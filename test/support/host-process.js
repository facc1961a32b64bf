import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { workerScripts } from '../../scripts/worker-scripts.js';
import { root, scratch } from './paths.js';

const bundles = new Map();

/** A script of `test/support/` as one file, which starts quickly and reads nothing more but the host's worker scripts. */
export function bundled(name) {
  if (!bundles.has(name)) {
    const outdir = scratch();
    writeFileSync(join(outdir, 'package.json'), JSON.stringify({ type: 'module' }));
    buildSync({
      entryPoints: { script: join(root, 'test/support', name), ...workerScripts() },
      outdir,
      bundle: true,
      platform: 'node',
      format: 'esm',
      banner: {
        js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
      },
    });
    bundles.set(name, join(outdir, 'script.js'));
  }
  return bundles.get(name);
}

/** A host in another process. `fileBlocks` is a real limit on the size of its files, in units of 512 bytes. */
export async function startHostProcess({ fileBlocks = 'unlimited', ...options }) {
  const command = [process.execPath, bundled('host-child.js'), JSON.stringify(options)];
  const child = spawn('sh', ['-c', `ulimit -f ${fileBlocks} && exec "$@"`, 'sh', ...command], {
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  child.stderr.pipe(process.stderr);
  const exited = once(child, 'exit');
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);

  async function next() {
    const died = exited.then((how) => Promise.reject(new Error(`The host ended: ${how}`)));
    const [message] = await Promise.race([once(child, 'message'), died]);
    return message;
  }

  await next();
  return {
    /** With `stopBefore`, it resolves to `{ isStopping: true }` if the host reaches that file call. */
    call(route, body, stopBefore) {
      child.send({ route, body, stopBefore });
      return next();
    },
    /** Lets a stopped host go on, and resolves to its reply. */
    async resume() {
      // The host may not have stopped yet.
      const timer = setInterval(() => child.kill('SIGCONT'), 10);
      return next().finally(() => clearInterval(timer));
    },
    async stop() {
      process.off('exit', kill);
      kill();
      await exited;
    },
  };
}
