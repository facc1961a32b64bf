import * as v from 'valibot';
import { hash, savedState } from '../contract/checkpoints/schemas.js';
import type { PathChange, PathState, SkipReason } from '../contract/checkpoints/states.js';
import type { Doubt, GapReason } from '../contract/checkpoints/turns.js';
import type { Collection } from '../storage/collection.js';
import type { GapCause } from './gaps.js';
import type { Reachable } from './store/types.js';

/** A time in which a session's agent could change files, between two snapshots. A turn has none, one or several. */
export interface StretchRecord {
  id: string;
  root: string;
  /** How far the session's log had come when it began. */
  seq: number;
  /** When `before` was taken. */
  at: number;
  before: string;
  head?: string | undefined;
  /** Missing while it lasts, and if its end was missed. */
  after?: string | undefined;
  /** Why the last attempt at `after` failed. */
  failure?: GapCause | undefined;
  /** Only tools that name their files ran, so whatever else differs is not the agent's doing. */
  only?: string[] | undefined;
  /** Files that were saved by themselves. These states beat the snapshots'. */
  saved: PathChange[];
  doubt?: Doubt | undefined;
  /** The paths that the doubt is not about. */
  sure?: string[] | undefined;
}

export interface TurnRecord {
  turn: number;
  gap?: GapCause | undefined;
  stretches: StretchRecord[];
  changed?: number | undefined;
  at: number;
}

export interface SessionCheckpoints {
  sessionId: string;
  pinned: number[];
  /** When the record was found damaged. Objects that it no longer names may still be wanted. */
  damagedAt?: number | undefined;
  /** By number. */
  turns: TurnRecord[];
}

/** A word that a later release adds must not make a record count as damaged. */
function word<Word extends string>(): v.GenericSchema<unknown, Word> {
  return v.custom<Word>((value) => typeof value === 'string');
}

const optionalNumber = v.optional(v.number());
const pathState: v.GenericSchema<unknown, PathState> = v.variant('kind', [
  ...savedState.options,
  v.object({
    kind: v.literal('skipped'),
    reason: word<SkipReason>(),
    size: optionalNumber,
    modifiedAt: optionalNumber,
  }),
]);
const gapCause = v.object({ reason: word<GapReason>(), detail: v.optional(v.string()) });
const stretch = v.object({
  id: v.string(),
  root: v.string(),
  seq: v.number(),
  at: v.number(),
  before: hash,
  head: v.optional(v.string()),
  after: v.optional(hash),
  failure: v.optional(gapCause),
  only: v.optional(v.array(v.string())),
  saved: v.array(v.object({ path: v.string(), before: pathState, after: pathState })),
  doubt: v.optional(word<Doubt>()),
  sure: v.optional(v.array(v.string())),
});
// `at` comes after the stretches, so a turn that was cut short does not pass for a whole one.
const turn = v.object({
  turn: v.number(),
  gap: v.optional(gapCause),
  stretches: v.array(stretch),
  changed: optionalNumber,
  at: v.number(),
});
const pinned = v.array(v.number());
const remains = v.object({
  sessionId: v.fallback(v.optional(v.string()), undefined),
  pinned: v.fallback(pinned, []),
  turns: v.fallback(v.array(v.unknown()), []),
});

function salvage(_whole: unknown, id: string | undefined, readable: unknown): SessionCheckpoints {
  const left = v.parse(v.fallback(remains, { pinned: [], turns: [] }), readable);
  const turns = left.turns.filter((each) => v.is(turn, each)) as TurnRecord[];
  return { sessionId: id ?? left.sessionId ?? '', pinned: left.pinned, damagedAt: Date.now(), turns };
}

export const SESSION_CHECKPOINTS: Collection<SessionCheckpoints> = {
  name: 'checkpoint-turns',
  version: 1,
  schema: v.object({ sessionId: v.string(), pinned, damagedAt: optionalNumber, turns: v.array(turn) }),
  salvage,
  session: 'id',
};

/** What is left of a turn whose objects are given up. */
export function givenUp(record: TurnRecord, reason: 'pruned' | 'cleared'): TurnRecord {
  return { turn: record.turn, gap: { reason }, stretches: [], at: record.at };
}

export function isIn(root: string, { stretches }: TurnRecord): boolean {
  return stretches.some((each) => each.root === root);
}

/** The turns that hold objects and may be pruned, oldest first. */
export function prunable({ turns, pinned: kept }: SessionCheckpoints): TurnRecord[] {
  const pins = new Set(kept);
  return turns.filter(({ turn: number, stretches }) => stretches.length > 0 && !pins.has(number));
}

/** Gives back the same record if none of its turns is chosen. */
export function withoutTurns(
  record: SessionCheckpoints,
  chosen: TurnRecord[],
  reason: 'pruned' | 'cleared',
): SessionCheckpoints {
  if (chosen.length === 0) return record;
  const lost = new Set(chosen);
  return { ...record, turns: record.turns.map((each) => (lost.has(each) ? givenUp(each, reason) : each)) };
}

export function objectsOf(stretches: StretchRecord[]): Reachable {
  const states = stretches.flatMap(({ saved }) => saved.flatMap(({ before, after }) => [before, after]));
  return {
    snapshots: stretches.flatMap(({ before, after }) => (after === undefined ? [before] : [before, after])),
    files: states.flatMap((state) => (state.kind === 'file' ? [state.hash] : [])),
  };
}
