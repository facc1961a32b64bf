import { KitError, messageOf } from '../contract/errors.js';

/** Runs a step of the runtime's, and names it if it fails. */
export async function step<Result>(failure: string, work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } catch (cause) {
    throw cause instanceof KitError
      ? cause
      : new KitError('BRANCH_FAILED', `${failure}: ${messageOf(cause)}`, { cause });
  }
}
