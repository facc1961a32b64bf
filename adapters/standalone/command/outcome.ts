// How `review` and `wait` tell their caller what came of a review.
import { messageOf } from '../../../host/contract/errors.js';
import type { PlanDecision } from '../../../host/contract/plans/decision.js';
import { safeJson } from '../../../host/contract/quote.js';

export const ENDINGS = {
  accept: { code: 0, message: 'The plan was accepted.' },
  revise: { code: 2, message: 'A revision was requested.' },
  closed: { code: 3, message: 'The review was closed without an answer. Any draft is kept.' },
  stopped: { code: 3, message: 'Stopped without an answer. Any draft is kept.' },
  expired: { code: 3, message: 'The review ended, as nobody had it open for too long. Any draft is kept.' },
};

export function printDecision(decision: PlanDecision): Promise<void> {
  return new Promise((done, fail) => {
    const onError = (cause: Error): void =>
      fail(new Error(`The decision could not be written to standard output: ${messageOf(cause)}`, { cause }));
    process.stdout.once('error', onError);
    process.stdout.write(`${safeJson(decision)}\n`, (error) => (error ? onError(error) : done()));
  });
}
