import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { root, scratch } from '../support/paths.js';

const PREFIX = '/some/where/';
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

/** What `npm start` runs once it has built. */
export function serve(port) {
  return spawn(process.execPath, ['dist/cli.js', 'serve', '--no-open'], {
    cwd: root,
    env: { ...process.env, PORT: port, REVIEW_KIT_DATA: scratch() },
  });
}

/** Serves the gallery for a suite. The URL that it returns is set before the first test. */
export function useGallery(test) {
  const url = new URL('about:blank');
  let server;
  test.before(async () => {
    server = serve('0');
    process.once('exit', () => server.kill());
    const [line] = await once(createInterface(server.stdout), 'line');
    url.href = /http\S+/.exec(line)[0];
  });
  test.after(() => server?.kill());
  return url;
}

async function sendFile({ method, url }, response) {
  // As a proxy it is sent whole addresses.
  const { pathname } = new URL(url, 'http://any');
  const name =
    pathname.startsWith(PREFIX) && method === 'GET' ? pathname.slice(PREFIX.length) || 'index.html' : 'missing';
  const body = await readFile(join(root, 'dist/gallery', name)).catch(() => undefined);
  response.writeHead(body ? 200 : 404, { 'content-type': TYPES[extname(name)] ?? 'text/plain' }).end(body);
}

/** Likewise, from a server that has nothing but the files of dist/gallery/, under a path. */
export function useStaticGallery(test) {
  const url = new URL('about:blank');
  const server = createServer(sendFile);
  test.before(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    url.href = `http://127.0.0.1:${server.address().port}${PREFIX}`;
  });
  test.after(() => server.close().closeAllConnections());
  return url;
}
