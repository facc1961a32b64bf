import { createHash } from 'node:crypto';
import { KitError } from '../../../host/contract/errors.js';
import type { PlanFile } from '../../../host/contract/plans/index.js';
import { PlanFiles } from '../../../host/plans/plan-file.js';
import { describe } from './strings.js';

const digest = (text: string): string => createHash('sha256').update(text).digest('hex');

/** Named after the file, so that a later run finds its rounds and its draft. */
export const sessionIdOf = (realPath: string): string => `file-${digest(realPath)}`;

/** Reads the plan as the host will, so that a bad file is refused before a browser opens. */
export async function readPlan(path: string, maxBytes: number): Promise<PlanFile> {
  try {
    const files = new PlanFiles({ roots: () => [path], sessionDirectory: () => path }, () => maxBytes);
    return await files.read(path, undefined);
  } catch (cause) {
    if (!(cause instanceof KitError) || cause.code !== 'PLAN_TOO_LARGE') throw cause;
    throw new Error(describe(cause).replace(/maxPlanBytes(?=[)）][.。]$)/, '--max-plan-bytes'), { cause });
  }
}

/** Tells whether a plan has changed. Empty if it cannot be read. */
export function planDigest(path: string, maxBytes: number): Promise<string> {
  return readPlan(path, maxBytes).then(
    ({ markdown }) => digest(markdown),
    () => '',
  );
}
