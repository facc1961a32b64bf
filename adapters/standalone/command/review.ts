import { createHash } from 'node:crypto';
import { constants } from 'node:os';
import { basename, join, resolve } from 'node:path';
import type { PlanDecision } from '../../../host/contract/plans/decision.js';
import type { PlanFile } from '../../../host/contract/plans/index.js';
import { KitError, messageOf } from '../../../host/contract/errors.js';
import { safeJson } from '../../../host/contract/quote.js';
import { PlanFiles } from '../../../host/plans/plan-file.js';
import type { ReviewOptions } from './arguments.js';
import { builtFiles, launch, onStopSignal, requireWritable } from './launch.js';
import { linkedPlaces } from './linked-places.js';
import { openBrowser } from './open-browser.js';
import { PendingReview } from './pending-review.js';

const ENDINGS = {
  accept: { code: 0, message: 'The plan was accepted.' },
  revise: { code: 2, message: 'A revision was requested.' },
  closed: { code: 3, message: 'The review was closed without an answer. Any draft is kept.' },
};

/** Reads the plan as the host will, so that a bad file is refused before a browser opens. */
async function readPlan(path: string, maxBytes: number): Promise<PlanFile> {
  try {
    const files = new PlanFiles({ roots: () => [path], sessionDirectory: () => path }, () => maxBytes);
    return await files.read(path, undefined);
  } catch (cause) {
    if (!(cause instanceof KitError) || cause.code !== 'PLAN_TOO_LARGE') throw cause;
    throw new Error(cause.message.replace(/maxPlanBytes(?=\)\.$)/, '--max-plan-bytes'), { cause });
  }
}

function print(decision: PlanDecision): Promise<void> {
  return new Promise((done, fail) => {
    const onError = (cause: Error): void =>
      fail(new Error(`The decision could not be written to standard output: ${messageOf(cause)}`, { cause }));
    process.stdout.once('error', onError);
    process.stdout.write(`${safeJson(decision)}\n`, (error) => (error ? onError(error) : done()));
  });
}

/** Has a person review a plan file, prints their decision, and returns the exit code. */
export async function review({ file, port = 0, opens, maxPlanBytes, ...options }: ReviewOptions): Promise<number> {
  const path = resolve(file);
  const { path: realPath } = await readPlan(path, maxPlanBytes);
  // Apart from what `serve` keeps, whose settings can switch plan review off.
  const dataDir = join(options.dataDir, 'command');
  await requireWritable(dataDir);

  // Named after the file, so that a later run finds its rounds and its draft.
  const sessionId = `file-${createHash('sha256').update(realPath).digest('hex')}`;
  const pending = new PendingReview({ sessionId, path, name: basename(path) }, print);
  const { server, url } = await launch({
    port,
    dataDir,
    maxPlanBytes,
    // With the plan as its whole workspace, the host can read no other plan.
    workspace: path,
    forLink: linkedPlaces(path, async () => (await readPlan(path, maxPlanBytes)).markdown),
    routes: pending.routes,
    files: builtFiles({ '/': 'review-page.html', '/review-page.js': 'review-page.js', '/icon.svg': 'icon.svg' }),
  });
  let signal: NodeJS.Signals = 'SIGINT';
  onStopSignal((received) => {
    signal = received;
    pending.end('stopped');
  });
  console.error(`Review ${basename(path)} at ${url}`);
  if (opens) openBrowser(server);

  try {
    const ending = await pending.ended;
    const { code, message } =
      ending === 'stopped'
        ? { code: 128 + constants.signals[signal], message: 'Stopped without an answer. Any draft is kept.' }
        : ENDINGS[ending];
    console.error(message);
    return code;
  } finally {
    await pending.pagesLeft();
    await server.close();
  }
}
