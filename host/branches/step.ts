import { KitError, messageOf, type ErrorParams } from '../contract/errors.js';
import type { branchSteps } from '../contract/wording/branch-reasons.js';

type Step = Extract<ErrorParams, { reason: keyof typeof branchSteps }>;

function describe(failed: Step): string {
  switch (failed.reason) {
    case 'unreadable-image':
      return `The image ${failed.name} could not be read`;
    case 'unknown-session-model':
      return "The session's model is unknown";
    case 'unknown-branch-model':
      return `The model ${failed.model} is unknown`;
    case 'unusable-model':
      return `The branch could not use the model ${failed.model}`;
    case 'not-forked':
      return 'The session could not be forked';
    case 'not-prepared':
      return 'The branch could not be prepared';
    case 'not-taken':
      return 'The branch did not take the message';
  }
}

/** Says which step failed when the runtime refuses one. */
export async function step<Result>(params: Step, work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } catch (cause) {
    if (cause instanceof KitError) throw cause;
    throw new KitError('BRANCH_FAILED', `${describe(params)}: ${messageOf(cause)}`, { cause, params });
  }
}
