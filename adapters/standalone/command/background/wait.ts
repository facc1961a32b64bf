import { setTimeout as sleep } from 'node:timers/promises';
import { safeJson } from '../../../../host/contract/quote.js';
import type { FileOptions, WaitOptions } from '../arguments.js';
import { EXIT_CODES, printDecision } from '../outcome.js';
import { strings } from '../strings.js';
import { ReviewRecord, type BackgroundReview, type Outcome } from './record.js';
import { signalReview } from './signal.js';

const POLL_MS = 250;
const STILL_OPEN = 4;

function requireReview(record: ReviewRecord, file: string): BackgroundReview {
  const review = record.read();
  if (!review) throw new Error(strings.notStarted(file));
  return review;
}

/** Follows a review until its process has ended, which is after its pages have stored the round, or until the time is up. */
async function follow(
  record: ReviewRecord,
  { file, timeoutSeconds = Infinity }: Omit<WaitOptions, 'dataDir'>,
): Promise<{ review: BackgroundReview; isRunning: boolean }> {
  const deadline = performance.now() + timeoutSeconds * 1000;
  for (;;) {
    const asked = requireReview(record, file);
    const isRunning = !asked.outcome?.isCollected && (await signalReview(asked, 'alive'));
    const review = requireReview(record, file);
    if (review.url !== asked.url) continue;
    if (!isRunning || performance.now() >= deadline) return { review, isRunning };
    await sleep(POLL_MS);
  }
}

/** An old decision must not pass for one on what the file holds now. Feedback that nobody has seen is still of use. */
async function requireCurrent(
  record: ReviewRecord,
  review: BackgroundReview,
  outcome: Outcome,
  file: string,
): Promise<void> {
  const { ending, decision, isCollected } = outcome;
  if (!decision || (ending === 'revise' && !isCollected) || !(await record.hasPlanChanged(review, outcome))) return;
  throw new Error(strings.changedSince(file, safeJson(decision)));
}

/** Prints the decision of the review that `start` began, and returns the exit code. It can be repeated. */
export async function wait(options: WaitOptions): Promise<number> {
  const record = await ReviewRecord.of(options);
  const { review, isRunning } = await follow(record, options);
  const { outcome, url } = review;
  if (!outcome && isRunning) {
    console.error(strings.stillOpen(url));
    return STILL_OPEN;
  }
  if (!outcome) {
    throw new Error(strings.killed(options.file));
  }
  await requireCurrent(record, review, outcome, options.file);
  if (outcome.decision) await printDecision(outcome.decision);
  // The caller has the decision, so a failure to note that must not change the exit code.
  await record.markCollected(review, outcome).catch(() => undefined);
  console.error(strings.endings[outcome.ending]);
  return EXIT_CODES[outcome.ending];
}

/** Ends the review that `start` began, if it is still open. */
export async function stop(options: FileOptions): Promise<number> {
  const record = await ReviewRecord.of(options);
  const review = record.read();
  const wasRunning = review && (await signalReview(review, 'stop'));
  if (wasRunning) await follow(record, { file: options.file, timeoutSeconds: 10 });
  const { decision, isCollected } = record.read()?.outcome ?? {};
  if (decision && !isCollected) console.error(strings.decidedFirst);
  else console.error(wasRunning ? strings.endings.stopped : strings.notOpen(options.file));
  return 0;
}
