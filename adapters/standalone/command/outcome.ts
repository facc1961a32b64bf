// How `review` and `wait` tell their caller what came of a review.
import { messageOf } from '../../../host/contract/errors.js';
import type { PlanDecision } from '../../../host/contract/plans/decision.js';
import { safeJson } from '../../../host/contract/quote.js';
import { refusal } from '../../../host/contract/wording/index.js';

export const EXIT_CODES = { accept: 0, revise: 2, closed: 3, stopped: 3, expired: 3 };

export function printDecision(decision: PlanDecision): Promise<void> {
  return new Promise((done, fail) => {
    const onError = (cause: Error): void =>
      fail(
        refusal('INTERNAL', {
          en: `The decision could not be written to standard output: ${messageOf(cause)}`,
          zh: `无法将决定写入标准输出：${messageOf(cause)}`,
        }),
      );
    process.stdout.once('error', onError);
    process.stdout.write(`${safeJson(decision)}\n`, (error) => (error ? onError(error) : done()));
  });
}
