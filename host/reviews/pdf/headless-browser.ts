import { spawn } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';

/** Sends a DevTools command, to the browser or to one of its pages. */
export type Send = (method: string, params?: object, sessionId?: string) => Promise<unknown>;

const EXIT_GRACE_MS = 2000;

const FLAGS = [
  '--headless=new',
  // Over a pipe, so that no port is opened.
  '--remote-debugging-pipe',
  '--no-first-run',
  '--no-default-browser-check',
  '--disable-gpu',
  '--disable-extensions',
  '--disable-sync',
  '--disable-background-networking',
  '--disable-component-update',
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--password-store=basic',
  '--use-mock-keychain',
  // Chromium refuses to run as root with its sandbox on.
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

function connect(commands: Writable, replies: Readable): Send {
  const waiting = new Map<number, (reply: { result?: unknown; error?: { message: string } }) => void>();
  let lastId = 0;
  let partial = '';
  replies.setEncoding('utf8').on('data', (text: string) => {
    const [first = '', ...others] = text.split('\0');
    const messages = [partial + first, ...others];
    partial = messages.pop() ?? '';
    for (const message of messages) {
      try {
        const reply = JSON.parse(message) as { id: number };
        waiting.get(reply.id)?.(reply as object);
      } catch {
        // Not a browser. The caller's timeout ends it.
      }
    }
  });
  // A pipe breaks when the browser ends, and that is reported by its exit.
  for (const stream of [commands, replies]) stream.on('error', () => undefined);
  return (method, params = {}, sessionId) =>
    new Promise((resolve, reject) => {
      waiting.set(++lastId, ({ result, error }) =>
        error ? reject(new Error(`${method}: ${error.message}`)) : resolve(result),
      );
      commands.write(`${JSON.stringify({ id: lastId, method, params, sessionId })}\0`);
    });
}

/** Runs a browser with no window, no network, no shell and a profile that is thrown away. Ends it whatever happens. */
export async function withBrowser<Result>(
  program: string,
  signal: AbortSignal,
  use: (send: Send) => Promise<Result>,
): Promise<Result> {
  const profile = await mkdtemp(join(tmpdir(), 'dsh-review-kit-print-'));
  try {
    signal.throwIfAborted();
    const child = spawn(program, [...FLAGS, `--user-data-dir=${profile}`, 'about:blank'], {
      stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
      windowsHide: true,
    });
    const ended = new Promise<Error>((resolve) => {
      child
        .once('error', resolve)
        .once('exit', (code, by) => resolve(new Error(`the browser ended early (${by ?? `code ${code ?? 0}`})`)));
    });
    const stopped = new Promise<Error>((resolve) =>
      signal.addEventListener('abort', () => resolve(signal.reason as Error)),
    );
    const send = connect(child.stdio[3] as Writable, child.stdio[4] as Readable);
    try {
      return await Promise.race([use(send), Promise.race([ended, stopped]).then((error) => Promise.reject(error))]);
    } finally {
      send('Browser.close').catch(() => undefined);
      await Promise.race([ended, stopped, delay(EXIT_GRACE_MS, undefined, { ref: false })]);
      child.kill('SIGKILL');
      await ended;
    }
  } finally {
    // Its helper processes may still be writing.
    await rm(profile, { recursive: true, force: true, maxRetries: 10 }).catch(() => undefined);
  }
}
