import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { root } from './paths.js';
import { pluginFolder } from './plugin-folder.js';

/** The path is the command's name, and the body its arguments. */
const entryFor = (module) => `
import { json } from 'node:stream/consumers';
import { startProbe } from ${JSON.stringify(join(root, module))};

export const inject = ['webServer'];
export function apply(ctx) {
  const commands = startProbe(ctx);
  async function handler(request, response) {
    const run = async () => commands[request.url.split('/').at(-1)](...(await json(request)));
    const reply = await run().then((value) => ({ value }), ({ code, message }) => ({ error: { code, message } }));
    response.end(JSON.stringify(reply));
  }
  ctx.effect(() => ctx.webServer.register({ kind: 'prefix', path: '/probe', handler }));
}`;

/** The folder of a DSH plugin that serves the commands which a module's `startProbe(ctx)` returns. */
export function probePlugin(module) {
  const folder = pluginFolder('probe-plugin');
  buildSync({
    stdin: { contents: entryFor(module), resolveDir: root },
    bundle: true,
    platform: 'node',
    format: 'esm',
    outfile: join(folder, 'host.js'),
  });
  return folder;
}

/** Runs a command of the probe inside DSH. */
export async function askProbe(dsh, command, ...parameters) {
  const response = await fetch(`${dsh.url}/probe/${command}`, { method: 'POST', body: JSON.stringify(parameters) });
  const { value, error } = await response.json();
  if (error) throw Object.assign(new Error(error.message), error);
  return value;
}
