import { spawn } from 'node:child_process';
import { once } from 'node:events';

export const SCREEN = { width: 4000, height: 2800 };

/** WebKitGTK has no headless mode. Xvfb picks a free display, and writes its number once it is ready. */
export async function startDisplay() {
  const size = `${SCREEN.width}x${SCREEN.height}x24`;
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', size, '-nolisten', 'tcp', '-noreset'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  process.once('exit', () => server.kill());
  const [number] = await once(server.stdout, 'data');
  return { name: `:${String(number).trim()}`, close: () => server.kill() };
}
