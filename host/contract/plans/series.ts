import type { Feedback } from '../feedback/comments.js';
import type { Verdict } from './decision.js';
import type { Likeness } from './likeness.js';
import { hasFeedback, roundAt, type Round } from '../feedback/rounds.js';

/** The rounds of one plan. */
export interface Series {
  /** Tells it from other plans of the same session and file. The first has none. */
  series?: string | undefined;
  rounds: Round[];
}

/** The series under review, and those before it. */
export interface History extends Series {
  /** Series that ended in an Accept, oldest first. */
  accepted: { at: number; rounds: Round[]; project?: string | undefined }[];
  /** Series that gave way to another plan, oldest first. */
  setAside?: (Series & { at: number })[] | undefined;
}

/** The person's word on whether the plan on screen is the last one revised. */
export type Relation = 'same' | 'new';

/** The series that ends in the round on screen. */
export interface ShownSeries extends Series {
  /** Whether this round displaced another series, which the relation `same` would bring back. */
  canRejoin?: boolean | undefined;
}

export interface Showing {
  revision: string;
  now: number;
  /** How like an earlier revision the text is. Undefined if that cannot be read. */
  likenessTo: (revision: string) => Likeness | undefined;
  /** Whether the person is known to have asked the agent for something since that time. */
  hasAskedSince: (time: number) => boolean;
}

export interface RoundDecision {
  /** With it, recording the decision again changes nothing. */
  id?: string | undefined;
  /** The round decided on. Absent when the plan could not be shown. */
  revision?: string | undefined;
  shownAt?: number | undefined;
  verdict: Verdict;
  /** The option that was chosen, where the agent worded it itself. */
  ownLabel?: string | undefined;
  feedback: Feedback;
}

/** How many of the series that were set aside a plan is compared with. */
const RECENT_SERIES = 5;

export const EMPTY_HISTORY: History = { rounds: [], accepted: [] };

function likenessTo({ rounds }: Series, showing: Showing): Likeness {
  const last = rounds.at(-1);
  if (!last) return 'unrelated';
  if (last.revision === showing.revision) return 'same';
  return showing.likenessTo(last.revision) ?? 'likely';
}

/** The revisions that a text may be compared with when it is shown, in that order. */
export function revisionsToCompare(history: History): string[] {
  const recent = history.setAside?.slice(-RECENT_SERIES).reverse() ?? [];
  return [history, ...recent].flatMap(({ rounds }) => rounds.at(-1)?.revision ?? []);
}

/** Showing an unanswered round again adds nothing. */
function withRound(rounds: Round[], round: Round): Round[] {
  const last = rounds.at(-1);
  return last?.revision === round.revision && !last.feedback ? rounds : [...rounds, round];
}

function switchTo(history: History, next: Series, at: number): History {
  const { series, rounds, accepted, setAside = [] } = history;
  const left = rounds.length > 0 ? [{ series, rounds, at }] : [];
  const others = setAside.filter((other) => other.series !== next.series);
  return { series: next.series, rounds: next.rounds, accepted, setAside: [...others, ...left] };
}

function startSeries(history: History, round: Round): History {
  const series = `${round.shownAt.toString(36)}-${round.revision.slice(0, 8)}`;
  return switchTo(history, { series, rounds: [round] }, round.shownAt);
}

/** The history once a text is on screen: as the next round, as an earlier plan that returns, or as a new plan. */
export function withPlanShown(history: History, showing: Showing): History {
  const round: Round = { revision: showing.revision, shownAt: showing.now };
  const doubted: Round = { ...round, inDoubt: true };
  const continueWith = (next: Round): History => {
    const rounds = withRound(history.rounds, next);
    return rounds === history.rounds ? history : { ...history, rounds };
  };
  const likeness = likenessTo(history, showing);
  if (likeness === 'same') return continueWith(round);

  const returning = history.setAside?.slice(-RECENT_SERIES).findLast((other) => likenessTo(other, showing) === 'same');
  if (returning) return switchTo(history, { ...returning, rounds: withRound(returning.rounds, round) }, showing.now);

  const last = history.rounds.at(-1);
  if (!last) return continueWith(round);
  // The answer to feedback may be a plan rewritten from the first word.
  const isRevisionDue = hasFeedback(last) && !showing.hasAskedSince(last.shownAt);
  if (likeness === 'likely') return continueWith(isRevisionDue ? round : doubted);
  if (isRevisionDue) return continueWith(doubted);
  return startSeries(history, likeness === 'unlikely' ? doubted : round);
}

function displacedSeries({ rounds, setAside }: History): Series | undefined {
  const last = setAside?.at(-1);
  return rounds.length === 1 && last?.at === rounds[0]?.shownAt ? last : undefined;
}

/** The history once the person has said what the last round is. */
export function withRelation(history: History, relation: Relation): History {
  const last = history.rounds.at(-1);
  if (!last) return history;
  const round = { ...last, inDoubt: undefined };
  const earlier = history.rounds.slice(0, -1);
  if (relation === 'new' && earlier.length > 0) return startSeries({ ...history, rounds: earlier }, round);
  const displaced = relation === 'same' ? displacedSeries(history) : undefined;
  if (!displaced) return { ...history, rounds: [...earlier, round] };
  return switchTo({ ...history, rounds: [] }, { ...displaced, rounds: [...displaced.rounds, round] }, round.shownAt);
}

export function shownSeriesOf(history: History): ShownSeries {
  return { rounds: history.rounds, series: history.series, canRejoin: displacedSeries(history) && true };
}

export function allRoundsOf(history: History): Round[] {
  return [...history.accepted, ...(history.setAside ?? []), history].flatMap(({ rounds }) => rounds);
}

/** A series' rounds up to the one decided on, and those after it. A decision may be recorded late, or come from a stale tab. */
function splitAtDecision(rounds: Round[], decision: RoundDecision, now: number): { decided: Round[]; later: Round[] } {
  const { id, revision, shownAt, feedback, ownLabel: label } = decision;
  if (revision === undefined) return { decided: rounds, later: [] };
  const answer = { feedback, answeredAt: now, decisionId: id, inDoubt: undefined, ...(label && { label }) };
  const index = rounds.findLastIndex(
    (round, place) =>
      round.revision === revision && ((round.shownAt === shownAt && !round.feedback) || place === rounds.length - 1),
  );
  const round = rounds[index];
  if (!round) return { decided: [...rounds, { revision, shownAt: now, ...answer }], later: [] };
  return { decided: [...rounds.slice(0, index), { ...round, ...answer }], later: rounds.slice(index + 1) };
}

/** The history once a decision was sent. Accepting ends the series that holds its round. */
export function withDecision(history: History, decision: RoundDecision, now: number, project?: string): History {
  if (decision.id !== undefined && allRoundsOf(history).some(({ decisionId }) => decisionId === decision.id))
    return history;
  const holdsRound = ({ rounds }: Series): boolean => rounds.some(({ revision }) => revision === decision.revision);
  const aside = holdsRound(history) ? undefined : history.setAside?.findLast(holdsRound);
  const { decided, later } = splitAtDecision((aside ?? history).rounds, decision, now);
  const isEnded = decision.verdict === 'accept' && decided.length > 0;
  const rounds = isEnded ? later : [...decided, ...later];
  const accepted = isEnded
    ? [...history.accepted, { at: now, rounds: decided, ...(project && { project }) }]
    : history.accepted;
  if (!aside) return { ...history, rounds, accepted };
  const setAside = history.setAside?.map((other) => (other === aside ? { ...other, rounds } : other));
  return { ...history, accepted, setAside: setAside?.filter((other) => other.rounds.length > 0) };
}

/** The rounds of the series that was under review at a past time. */
export function roundsAt(history: History, time: number): Round[] {
  const lastShown = (rounds: Round[]): number => rounds.findLast(({ shownAt }) => shownAt <= time)?.shownAt ?? -1;
  const latest = [...history.accepted, ...(history.setAside ?? []), history].reduce((best, other) =>
    lastShown(other.rounds) >= lastShown(best.rounds) ? other : best,
  );
  if (history.accepted.some((ended) => ended === latest && ended.at <= time)) return [];
  return latest.rounds.filter(({ shownAt }) => shownAt <= time).map((round) => roundAt(round, time));
}
