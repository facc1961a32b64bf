import { fork } from 'node:child_process';
import { basename, resolve } from 'node:path';
import { safeJson } from '../../../../host/contract/quote.js';
import type { StartOptions } from '../arguments.js';
import { built } from '../launch.js';
import { readPlan } from '../plan-file.js';
import { strings } from '../strings.js';
import type { Order, Report } from './process.js';
import { ReviewRecord, type BackgroundReview } from './record.js';
import { signalReview } from './signal.js';

/** Gives the review's address once it is live. */
async function startProcess(order: Order): Promise<string> {
  // A shell that captures output waits for every holder of its pipes, and may kill the process group when it returns.
  const child = fork(built('review-process.js'), { detached: true, stdio: ['ignore', 'ignore', 'ignore', 'ipc'] });
  const report = await new Promise<Report>((done, fail) => {
    child.once('message', done).once('error', fail);
    child.once('disconnect', () => done({ error: strings.endedEarly }));
    child.send(order);
  });
  if (child.connected) child.disconnect();
  child.unref();
  if ('error' in report) throw new Error(report.error);
  return report.url;
}

function addressOfOpen({ url }: BackgroundReview, { file, port }: StartOptions): string {
  const inUse = Number(new URL(url).port);
  if (port && port !== inUse) throw new Error(strings.onOtherPort(file, inUse));
  return url;
}

/** A caller whose `wait` was cut short may well start again. */
async function guardUncollected(record: ReviewRecord, review: BackgroundReview, file: string): Promise<void> {
  const { outcome } = review;
  if (!outcome?.decision || outcome.isCollected) return;
  if (!(await record.hasPlanChanged(review, outcome))) throw new Error(strings.hasDecision(file));
  console.error(strings.uncollected(safeJson(outcome.decision)));
}

async function addressFor(options: StartOptions): Promise<string> {
  const record = await ReviewRecord.of(options);
  const known = record.read();
  const isRunning = known && !known.outcome && (await signalReview(known, 'alive'));
  // Read again, as a decision may have ended it meanwhile.
  const last = record.read();
  if (last && !last.outcome && (isRunning || last.url !== known?.url)) return addressOfOpen(last, options);
  if (last) await guardUncollected(record, last, options.file);
  return startProcess({ ...options, formerUrl: last?.url });
}

/** Prints the address of a file's review, which goes on after this command has returned. */
export async function start(options: StartOptions): Promise<number> {
  await readPlan(resolve(options.file), options.maxPlanBytes);
  console.log(await addressFor(options));
  console.error(strings.started(basename(options.file)));
  return 0;
}
