import { constants } from 'node:os';
import { basename } from 'node:path';
import type { ReviewOptions } from './arguments.js';
import { onStopSignal } from './launch.js';
import { openBrowser } from './open-browser.js';
import { ENDINGS, printDecision } from './outcome.js';
import { serveReview } from './review-server.js';

/** Has a person review a plan file, prints their decision, and returns the exit code. */
export async function review(options: ReviewOptions): Promise<number> {
  const { pending, server, url, close } = await serveReview(options, printDecision);
  let signal: NodeJS.Signals = 'SIGINT';
  onStopSignal((received) => {
    signal = received;
    pending.end('stopped');
  });
  console.error(`Review ${basename(options.file)} at ${url}`);
  if (options.opens) openBrowser(server);

  try {
    const ending = await pending.ended;
    const { code, message } = ENDINGS[ending];
    console.error(message);
    return ending === 'stopped' ? 128 + constants.signals[signal] : code;
  } finally {
    await close();
  }
}
