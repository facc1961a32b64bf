import { branchReasons } from './branch-reasons.js';
import { changeReasons } from './change-reasons.js';
import { featureOffWords } from './off.js';
import { planReasons } from './plan-reasons.js';
import { recordReasons } from './record-reasons.js';
import { requestReasons } from './request-reasons.js';
import { storageReasons } from './storage-reasons.js';
import type { Words } from './words.js';

const REASONS = {
  ...requestReasons,
  ...storageReasons,
  ...planReasons,
  ...changeReasons,
  ...branchReasons,
  ...recordReasons,
  'feature-off': featureOffWords,
};

type Reason = keyof typeof REASONS;
type ValuesOf<Wording> = Wording extends (values: infer Values) => Words ? Values : never;

/** A reason, with the values that its wording takes. So there can be no reason that lacks words. */
export type ErrorParams = { [Each in Reason]: { reason: Each } & ValuesOf<(typeof REASONS)[Each]> }[Reason];

/** Undefined for a reason that a program without types made up. */
export function reasonWords(params: ErrorParams): Words | undefined {
  if (!Object.hasOwn(REASONS, params.reason)) return undefined;
  const word = REASONS[params.reason] as (values: ErrorParams) => Words;
  return word(params);
}
