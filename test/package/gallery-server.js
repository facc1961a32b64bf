import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { root, scratch } from '../support/paths.js';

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
