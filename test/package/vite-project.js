import { execFile, spawn } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { installLocked, packKit } from '../support/install-dsh.js';
import { root, scratch } from '../support/paths.js';
import { run } from '../support/programs.js';

const installDir = join(root, 'test/support/vite-install');
const dependenciesOf = (folder) => Object.keys(JSON.parse(readFileSync(join(folder, 'package.json'))).dependencies);

/** Someone else's project with Vite, the frameworks and the packed kit, and with these files by path. */
export function viteProject(files) {
  installLocked(installDir, 'Vite and the frameworks');
  const folder = scratch();
  const installed = (name) => join(folder, 'node_modules', name);
  function link(from, name) {
    mkdirSync(dirname(installed(name)), { recursive: true });
    symlinkSync(join(from, 'node_modules', name), installed(name), 'junction');
  }

  const kit = installed('dsh-review-kit');
  mkdirSync(kit, { recursive: true });
  run('tar', ['-xzf', packKit(), '-C', kit, '--strip-components=1']);
  for (const name of dependenciesOf(installDir)) link(installDir, name);
  for (const name of dependenciesOf(kit)) {
    // Through a link it would find this repository's React types, and not the project's.
    if (name === '@lit/react') cpSync(join(root, 'node_modules', name), installed(name), { recursive: true });
    else link(root, name);
  }
  for (const [path, text] of Object.entries({ 'package.json': '{ "type": "module" }', ...files })) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }

  const options = { cwd: folder, env: { ...process.env, NO_COLOR: '1' } };
  const servers = [];
  const stop = () => servers.splice(0).forEach((server) => server.kill());
  process.once('exit', stop);
  return {
    folder,
    stop,
    /** Runs a script of an installed package. Rejects with its output if it fails. */
    async run(script, ...args) {
      await promisify(execFile)(process.execPath, [installed(script), ...args], options).catch((error) => {
        throw new Error(`${error.message}${error.stdout}`);
      });
    },
    /** Starts one of Vite's servers on a free port, and returns its origin. */
    serve(script, ...args) {
      const stdio = ['pipe', 'pipe', 'inherit'];
      const server = spawn(process.execPath, [installed(script), ...args, '--port', '0'], { ...options, stdio });
      servers.push(server);
      return new Promise((resolve, reject) => {
        server.once('exit', (code) => reject(new Error(`Vite ended with code ${code}.`)));
        createInterface(server.stdout).on('line', (line) => {
          const [, origin] = /Local: +(http:\/\/[^/]+)/.exec(line) ?? [];
          if (origin) resolve(origin);
        });
      });
    },
  };
}
