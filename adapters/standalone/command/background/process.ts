// The process that `start` leaves behind. It has no standard streams: all that it has to tell goes into its record.
import { jsonRoute, type Route } from '../../../../host/http/route.js';
import { commandPath } from '../../page/protocol.js';
import type { StartOptions } from '../arguments.js';
import { onStopSignal } from '../launch.js';
import { openBrowser } from '../open-browser.js';
import { serveReview } from '../review-server.js';
import { describe } from '../strings.js';
import { ReviewRecord, type BackgroundReview } from './record.js';

export interface Order extends StartOptions {
  /** The address of the file's last review, which this one replaces. */
  formerUrl: string | undefined;
}
export type Report = { url: string } | { error: string };

const CHECK_MS = 1000;

/** The command that started this may have been killed meanwhile. */
function report(message: Report): void {
  process.send?.(message, undefined, undefined, () => undefined);
}

function signalRoute(word: 'alive' | 'stop', onSignal?: () => void): Route {
  return jsonRoute('POST', commandPath(word), () => {
    onSignal?.();
    return new Response(null, { status: 204 });
  });
}

async function serveInBackground(order: Order): Promise<void> {
  const record = await ReviewRecord.of(order);
  const stop = (): void => pending.end('stopped');
  const { pending, server, url, close } = await serveReview(
    order,
    (decision, ending) => record.end(review, { ending, decision }),
    [signalRoute('alive'), signalRoute('stop', stop)],
  );
  const review: BackgroundReview = { url, maxPlanBytes: order.maxPlanBytes };
  onStopSignal(stop);

  // A `wait` does not count as attention, since a shell that timed out may have left that running too.
  let attendedAt = performance.now();
  const isExpired = (): boolean => performance.now() - attendedAt > order.idleSeconds * 1000;
  function stopIfUnwanted(): void {
    if (!pending.pages.isEmpty) attendedAt = performance.now();
    try {
      if (isExpired() || record.read()?.url !== url) stop();
    } catch {
      // A record that cannot be read just now may still be this review's.
    }
  }

  try {
    const standing = await record.begin(review, order.formerUrl);
    report({ url: standing.url });
    if (standing.url !== url) return;
    if (order.opens) openBrowser(server);
    setInterval(stopIfUnwanted, CHECK_MS).unref();
    const ending = await pending.ended;
    if (ending === 'closed' || ending === 'stopped')
      await record.end(review, { ending: isExpired() ? 'expired' : ending });
  } finally {
    await close();
  }
}

// The order holds a token, so it does not come on the command line.
process.once('message', (order: Order) => {
  serveInBackground(order).catch((error: unknown) => {
    report({ error: describe(error) });
    process.exitCode = 1;
  });
});
