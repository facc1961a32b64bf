import { setImmediate } from 'node:timers/promises';
import * as v from 'valibot';
import type { Round } from '../contract/feedback/rounds.js';
import { round as roundSchema } from '../contract/feedback/schemas.js';
import { allRoundsOf, type History } from '../contract/plans/series.js';
import type { Revisions } from '../feedback/revisions.js';

/* A plan's record is read and written whole, so the words of its older rounds move out once it is large. */

/** In characters of JSON. */
const ROOM_FOR_WORDS = 200_000;
/** A round's words take less room than the name of a text. */
const TOO_FEW_TO_PACK = 200;
/** The round on screen, and those that may still be written to. */
const NEVER_PACKED = 3;

const packedWords = v.pick(roundSchema, ['said', 'feedback', 'answer']);

function wordsOf({ said, feedback, answer }: Round): string {
  return JSON.stringify({ said, feedback, answer });
}

function withRounds(history: History, change: (round: Round) => Round): History {
  const changed = <Series extends { rounds: Round[] }>(series: Series): Series => ({
    ...series,
    rounds: series.rounds.map(change),
  });
  return { ...changed(history), accepted: history.accepted.map(changed), setAside: history.setAside?.map(changed) };
}

/** Stores the words that a record has no room for. Returns the change that takes them out of it, if there are any. */
export async function pack(
  history: History,
  revisions: Revisions,
): Promise<((current: History) => History) | undefined> {
  const newestFirst = allRoundsOf(history).sort((a, b) => b.shownAt - a.shownAt);
  const stored = new Map<string, string>();
  let size = 0;
  for (const [index, round] of newestFirst.entries()) {
    const words = round.packed ? '' : wordsOf(round);
    size += words.length;
    if (index >= NEVER_PACKED && size > ROOM_FOR_WORDS && words.length > TOO_FEW_TO_PACK)
      stored.set(words, await revisions.keep(words));
  }
  if (stored.size === 0) return undefined;
  return (current) =>
    withRounds(current, (round) => {
      const revision = stored.get(wordsOf(round));
      if (revision === undefined) return round;
      const { feedback } = round;
      const packed = { revision, comments: feedback?.comments.length ?? 0, hasNote: Boolean(feedback?.note.trim()) };
      return { ...round, said: undefined, answer: undefined, feedback: feedback && { comments: [], note: '' }, packed };
    });
}

function unpackOne(round: Round, revisions: Revisions): Round {
  if (!round.packed) return round;
  try {
    const words = v.parse(packedWords, JSON.parse(revisions.textOf(round.packed.revision)));
    return { ...round, ...words, packed: undefined };
  } catch {
    // Words that are lost must not hide the other rounds. The store has reported a damaged file.
    return round;
  }
}

/** The rounds with their words back in place. */
export async function unpack(rounds: readonly Round[], revisions: Revisions): Promise<Round[]> {
  const whole: Round[] = [];
  for (const round of rounds) {
    if (round.packed) await setImmediate();
    whole.push(unpackOne(round, revisions));
  }
  return whole;
}
