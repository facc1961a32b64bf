import { constants } from 'node:os';
import { basename } from 'node:path';
import type { ReviewOptions } from './arguments.js';
import { onStopSignal } from './launch.js';
import { openBrowser } from './open-browser.js';
import { EXIT_CODES, printDecision } from './outcome.js';
import { serveReview } from './review-server.js';
import { strings } from './strings.js';

/** Has a person review a plan file, prints their decision, and returns the exit code. */
export async function review(options: ReviewOptions): Promise<number> {
  const { pending, server, url, close } = await serveReview(options, printDecision);
  let signal: NodeJS.Signals = 'SIGINT';
  onStopSignal((received) => {
    signal = received;
    pending.end('stopped');
  });
  console.error(strings.reviewAt(basename(options.file), url));
  if (options.opens) openBrowser(server);

  try {
    const ending = await pending.ended;
    console.error(strings.endings[ending]);
    return ending === 'stopped' ? 128 + constants.signals[signal] : EXIT_CODES[ending];
  } finally {
    await close();
  }
}
