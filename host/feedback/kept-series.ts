import * as v from 'valibot';
import { roundAt, type Round } from '../contract/feedback/rounds.js';
import { round } from '../contract/feedback/schemas.js';

/** Rounds that belong together, and how they ended, if they have. */
export const keptSeries = v.object({
  rounds: v.array(round),
  acceptedAt: v.optional(v.number()),
  setAsideAt: v.optional(v.number()),
});
export type KeptSeries = v.InferOutput<typeof keptSeries>;

/** A series is named by its first round, which a branch's copy shares. */
export function idOfSeries({ rounds: [first] }: { rounds: readonly Round[] }): string {
  return first ? `${first.shownAt.toString(36)}-${first.revision.slice(0, 8)}` : '';
}

/** The series as they stood at a past time. */
export function seriesAt(all: readonly KeptSeries[], time: number): KeptSeries[] {
  const ifPast = (at: number | undefined): number | undefined => (at !== undefined && at <= time ? at : undefined);
  return all
    .map(({ rounds, acceptedAt, setAsideAt }) => ({
      rounds: rounds.filter(({ shownAt }) => shownAt <= time).map((shown) => roundAt(shown, time)),
      acceptedAt: ifPast(acceptedAt),
      setAsideAt: ifPast(setAsideAt),
    }))
    .filter(({ rounds }) => rounds.length > 0);
}
