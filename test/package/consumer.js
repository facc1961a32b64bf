import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, extname, join } from 'node:path';
import { build } from 'esbuild';
import { packKit } from '../support/install-dsh.js';
import { elementFolders } from '../../scripts/element-folders.js';
import { root, scratch } from '../support/paths.js';
import { run } from '../support/programs.js';

export const tags = [...elementFolders().keys()];

const PAGE = '<!doctype html><html lang="en"><title>Consumer</title><link rel="icon" href="data:,"><main></main>';
const OWN_PACKAGES = ['react', 'react-dom', '@types/react', '@types/node'];

/**
 * Someone else's project, served as static files. It holds the packed kit and only the packages that the kit
 * declares, so whatever leans on a development dependency fails here.
 */
export async function startConsumer() {
  const folder = scratch();
  const kit = join(folder, 'node_modules/dsh-review-kit');
  mkdirSync(kit, { recursive: true });
  run('tar', ['-xzf', packKit(), '-C', kit, '--strip-components=1']);
  const manifest = JSON.parse(readFileSync(join(kit, 'package.json'), 'utf8'));
  for (const name of [...Object.keys(manifest.dependencies), ...OWN_PACKAGES]) {
    const link = join(folder, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(root, 'node_modules', name), link, 'junction');
  }

  const write = (name, content) => writeFileSync(join(folder, name), content);
  write('package.json', '{ "type": "module" }');
  write('index.html', PAGE);

  const server = createServer((request, response) => {
    const file = join(folder, new URL(request.url, 'http://localhost').pathname);
    const type = { '.html': 'text/html', '.js': 'text/javascript' }[extname(file)];
    if (!type || !existsSync(file)) response.writeHead(404).end();
    else response.writeHead(200, { 'content-type': `${type}; charset=utf-8` }).end(readFileSync(file));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');

  return {
    folder,
    kit,
    manifest,
    write,
    close: () => server.close().closeAllConnections(),
    async open(context, name = 'index.html') {
      const page = await context.newPage();
      await page.goto(`http://127.0.0.1:${server.address().port}/${name}`);
      return page;
    },
    /** Bundles a module, and returns the URL of the result. */
    async bundle(contents, options) {
      const name = `${crypto.randomUUID()}.js`;
      await build({
        ...options,
        stdin: { contents, resolveDir: folder, loader: 'jsx' },
        bundle: true,
        format: 'esm',
        outfile: join(folder, name),
      });
      return `/${name}`;
    },
  };
}
