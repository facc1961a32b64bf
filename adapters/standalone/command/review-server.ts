import { basename, join, resolve } from 'node:path';
import type { Route } from '../../../host/http/route.js';
import type { StandaloneServer } from '../server.js';
import type { ReviewOptions } from './arguments.js';
import { builtFiles, launch, requireWritable } from './launch.js';
import { linkedPlaces } from './linked-places.js';
import { PendingReview, type Deliver } from './pending-review.js';
import { readPlan, sessionIdOf } from './plan-file.js';

export interface ReviewServer {
  pending: PendingReview;
  server: StandaloneServer;
  url: string;
  /** Lets the pages store what they hold, and stops. */
  close: () => Promise<void>;
}

/** Apart from what `serve` keeps, whose settings can switch plan review off. */
export const reviewDataIn = (dataDir: string): string => join(dataDir, 'command');

/** Serves the review of one plan file. */
export async function serveReview(
  { file, port = 0, maxPlanBytes, ...options }: ReviewOptions,
  deliver: Deliver,
  routes: readonly Route[] = [],
): Promise<ReviewServer> {
  const path = resolve(file);
  const { path: realPath } = await readPlan(path, maxPlanBytes);
  const dataDir = reviewDataIn(options.dataDir);
  await requireWritable(dataDir);

  const pending = new PendingReview({ sessionId: sessionIdOf(realPath), path, name: basename(path) }, deliver);
  const { server, url } = await launch({
    port,
    dataDir,
    maxPlanBytes,
    // With the plan as its whole workspace, the host can read no other plan.
    workspace: path,
    forLink: linkedPlaces(path, async () => (await readPlan(path, maxPlanBytes)).markdown),
    routes: [...pending.routes, ...routes],
    files: builtFiles({ '/': 'review-page.html', '/review-page.js': 'review-page.js', '/icon.svg': 'icon.svg' }),
  });
  async function close(): Promise<void> {
    await pending.pagesLeft();
    await server.close();
  }
  return { pending, server, url, close };
}
