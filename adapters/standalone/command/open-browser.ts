import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import open from 'open';
import { messageOf } from '../../../host/contract/errors.js';
import type { StandaloneServer } from '../server.js';
import { strings } from './strings.js';

async function start(url: string): Promise<ChildProcess> {
  const { BROWSER } = process.env;
  if (!BROWSER) return open(url);
  // Detached, so that Ctrl+C spares the browser, and with no way to write to standard output.
  const child = spawn(BROWSER, [url], { detached: true, stdio: 'ignore' });
  child.unref();
  return child;
}

/** Opens `BROWSER`, or else the default browser. A failure is only reported, since the address was printed. */
export function openBrowser(server: StandaloneServer): void {
  // Never the printed address: other users can read a command line.
  start(server.launchAddress())
    .then(async (child) => {
      if (child.exitCode === null) await once(child, 'exit');
      if (child.exitCode) throw new Error(strings.openerExited(child.exitCode));
    })
    .catch((error: unknown) => {
      console.error(strings.noBrowser(messageOf(error)));
    });
}
