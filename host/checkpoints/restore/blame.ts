import type { Concern } from '../../contract/checkpoints/restores.js';
import { isSameState, type PathState } from '../../contract/checkpoints/states.js';

/** A change of one path that was not made by hand. */
export interface Event {
  at: number;
  before: PathState;
  after: PathState;
  /** A `rewind` brings back an earlier state whole. A `revert` takes something out of the present one. */
  by: 'agent' | 'rewind' | 'revert';
  /** What speaks against overwriting `after`: the doubt of a step, or the concern of what an undo brought back. */
  concern?: Concern | undefined;
}

function keyOf(state: PathState): string {
  return state.kind === 'file' ? `${state.hash} ${state.mode}` : JSON.stringify(state);
}

/**
 * Why a path should not go back to how it was before these events, oldest first. Wherever one does not begin as the
 * last one ended, someone else was at work. Their edit counts until a restore puts back a state that is without it.
 */
export function concernAfter(events: readonly Event[], now: PathState): Concern | undefined {
  const start = events[0]?.before ?? now;
  const concerns = new Map<string, Concern | undefined>();
  let state = start;
  let concern: Concern | undefined;
  for (const event of events) {
    if (!isSameState(state, event.before)) concern = 'conflict';
    concerns.set(keyOf(event.before), concern);
    state = event.after;
    if (event.by === 'agent') concern ??= event.concern;
    else if (isSameState(state, start)) concern = undefined;
    else if (concerns.has(keyOf(state))) concern = concerns.get(keyOf(state));
    else if (event.by === 'rewind') concern = event.concern;
  }
  return isSameState(state, now) ? concern : 'conflict';
}
