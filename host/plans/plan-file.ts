import { extname } from 'node:path';
import type { PlanFile } from '../contract/plans/index.js';
import { KitError } from '../contract/errors.js';
import { PLAN_EXTENSIONS } from '../contract/limits.js';
import { decodePlan } from '../contract/plans/decode-plan.js';
import type { WorkspacePort } from '../ports.js';
import { ambiguous, asUnreadable, Places, readRegularFile } from './places.js';
import { candidatePaths } from './plan-path.js';

export function planTooLarge(name: string, size: number, maxBytes: number): KitError {
  return new KitError('PLAN_TOO_LARGE', `${name} is ${size} bytes, over the limit of ${maxBytes} (maxPlanBytes).`, {
    params: { reason: 'plan-too-large', path: name, size, limit: maxBytes },
  });
}

/** Reads plan files, and nothing outside the workspaces and the session's own directory. */
export class PlanFiles {
  readonly #workspaces: WorkspacePort | undefined;
  readonly #maxBytes: () => number;

  constructor(workspaces: WorkspacePort | undefined, maxBytes: () => number) {
    this.#workspaces = workspaces;
    this.#maxBytes = maxBytes;
  }

  async read(written: string, sessionId: string | undefined): Promise<PlanFile> {
    try {
      const path = await this.#locate(written, sessionId);
      const maxBytes = this.#maxBytes();
      const refusal = (size: number): KitError => planTooLarge(written, size, maxBytes);
      return { path, markdown: decodePlan(await readRegularFile(path, written, { maxBytes, refusal }), written) };
    } catch (cause) {
      throw asUnreadable(cause, written);
    }
  }

  async #locate(written: string, sessionId: string | undefined): Promise<string> {
    const own = sessionId === undefined ? undefined : this.#workspaces?.sessionDirectory(sessionId);
    const places = await Places.of(this.#workspaces?.roots() ?? [], own);
    const [{ named, real }, another] = await places.find(candidatePaths(written, places.bases), written);
    if (another && places.bases[0] !== this.#workspaces?.sessionDirectory(sessionId ?? '')) throw ambiguous(written);
    // Both names count: plan.md may be a link to .env.
    if (![named, real].every((name) => PLAN_EXTENSIONS.includes(extname(name).toLowerCase()))) {
      throw new KitError('PLAN_WRONG_EXTENSION', `${written} is not a plan file (${PLAN_EXTENSIONS.join(', ')}).`, {
        params: { reason: 'wrong-extension', path: written, extensions: PLAN_EXTENSIONS.join(', ') },
      });
    }
    return real;
  }
}
