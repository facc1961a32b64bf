import { fork } from 'node:child_process';
import { once } from 'node:events';
import type { Fallback, Review } from '../../contract/reviews/index.js';

export interface PrintJob {
  /** The browser's executable. */
  program: string;
  review: Review;
}

/** The PDF, or the reason that there is none. */
export type PrintReply = Buffer | Fallback;

const EXIT_GRACE_MS = 10_000;

/** These would make Playwright open a window, log the review or use a browser on another machine. */
const STEERING_VARIABLE = /^(?:PWDEBUG|PW_|PWTEST_|PLAYWRIGHT_|SELENIUM_|DEBUG|NODE_OPTIONS|npm_config_)/i;

/** Runs a job in a process of its own. However it ends, that process and its browser are gone when this settles. */
export async function runPrintJob(job: PrintJob, signal: AbortSignal): Promise<PrintReply> {
  signal.throwIfAborted();
  const child = fork(new URL('./print-process.js', import.meta.url), {
    env: Object.fromEntries(Object.entries(process.env).filter(([name]) => !STEERING_VARIABLE.test(name))),
    execArgv: [],
    serialization: 'advanced',
    stdio: 'ignore',
  });
  await once(child, 'spawn');
  const exited = new Promise((resolve) => child.once('exit', resolve));
  try {
    signal.throwIfAborted();
    return await new Promise<PrintReply>((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason as Error));
      child.on('error', reject);
      child.once('exit', (code, by) => reject(new Error(`printing ended early (${by ?? `code ${code}`})`)));
      child.once('message', resolve);
      child.send(job);
    });
  } finally {
    if (child.connected) child.disconnect();
    const lastResort = setTimeout(() => child.kill('SIGKILL'), EXIT_GRACE_MS);
    await exited;
    clearTimeout(lastResort);
  }
}
