import type { ToolEffect } from '../../sessions/log.js';

/** A call that can change something, from the gate to its result. */
export interface Call {
  effect: ToolEffect;
  waitedMs: number;
  hasBegun: boolean;
  isPassive: boolean;
  /** How many files it said it would change. */
  writes: number;
}

export function newCall(effect: ToolEffect): Call {
  return { effect, waitedMs: 0, hasBegun: false, isPassive: false, writes: 0 };
}

/** Whether a file tool that has ended may have written without saying where. One that failed on its only file did not. */
export function wroteUnannounced({ effect, hasBegun, writes }: Call, hasFailed: boolean): boolean {
  const expected = effect.kind === 'files' ? effect.paths.length : 0;
  return hasBegun && writes < expected && !(hasFailed && expected === 1);
}

export function isPastDeadline({ reason }: AbortSignal): boolean {
  return reason instanceof DOMException && reason.name === 'TimeoutError';
}
