import { isRefusal } from './refusals.js';
import type { GetRoutes } from '../../host/contract/api.js';
import type { GapReason, TurnCheckpoint } from '../../host/contract/checkpoints/turns.js';

type Reply = GetRoutes['checkpoints']['output'];

/** What stands at the ends of a session's turns. */
export interface TurnMarks {
  /** Any turn up to this one has something to restore, unless it is among `unsaved`. */
  lastChanged: number;
  unsaved: Set<number>;
  /** By turn, each with the number of turns that it speaks for. */
  gaps: Map<number, { gap: TurnCheckpoint['gap']; turns: number }>;
}

/** These took a whole stretch of turns at once, so its last turn speaks for all. */
const isSwept = (reason: GapReason): boolean => reason === 'pruned' || reason === 'cleared';
/** These hold until the person does something, so only the first turn says so. */
const isStanding = (reason: GapReason): boolean =>
  isRefusal(reason) || reason === 'store-full' || reason === 'not-taken' || reason === 'moved';

function findMarks({ turns, refusal }: Reply): TurnMarks {
  const marks: TurnMarks = { lastChanged: 0, unsaved: new Set(), gaps: new Map() };
  // Starting so, the turns from before the kit say nothing.
  let run: { reason: GapReason; turn: number; length: number } | undefined = {
    reason: 'not-taken',
    turn: 0,
    length: 0,
  };
  for (const { turn, gap, changed } of turns) {
    if (changed) marks.lastChanged = turn;
    else if (gap) marks.unsaved.add(turn);
    if (!gap) {
      // A turn that only talked needed no checkpoint, and ends no stretch without them.
      if (changed) run = undefined;
      continue;
    }
    const { reason } = gap;
    const earlier: typeof run = run?.reason === reason ? run : undefined;
    if (earlier && isStanding(reason)) continue;
    if (earlier && isSwept(reason)) marks.gaps.delete(earlier.turn);
    const length: number = earlier && isSwept(reason) ? earlier.length + 1 : 1;
    run = { reason, turn, length };
    marks.gaps.set(turn, { gap, turns: length });
  }
  // The person should hear of a refused folder before the agent changes it.
  const hasSaidRefusal = turns.some(({ gap }) => gap?.reason === refusal);
  const firstRefused = turns.find(({ turn, gap }) => turn > marks.lastChanged && !gap);
  if (refusal && !hasSaidRefusal && firstRefused)
    marks.gaps.set(firstRefused.turn, { gap: { reason: refusal }, turns: 1 });
  return marks;
}

/** Whether there are files to put back as they were before a turn. */
export function canRestore({ lastChanged, unsaved }: TurnMarks, turn: number): boolean {
  return turn <= lastChanged && !unsaved.has(turn);
}

const known = new WeakMap<Reply, TurnMarks>();

/** Worked out once for each reply, however many turns ask. */
export function marksOf(reply: Reply): TurnMarks {
  const marks = known.get(reply) ?? findMarks(reply);
  known.set(reply, marks);
  return marks;
}
