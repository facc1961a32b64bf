import { setImmediate } from 'node:timers/promises';
import * as v from 'valibot';
import { round } from '../contract/feedback/schemas.js';
import type { PlanRef } from '../contract/plans/index.js';
import { likenessOf, likenessOfSketches, sketchOf, type Likeness, type Sketch } from '../contract/plans/likeness.js';
import { planRef } from '../contract/plans/schemas.js';
import {
  allRoundsOf,
  EMPTY_HISTORY,
  revisionsToCompare,
  roundsAt,
  shownSeriesOf,
  withDecision,
  withPlanShown,
  withRelation,
  type History,
  type Relation,
  type RoundDecision,
  type ShownSeries,
} from '../contract/plans/series.js';
import { withMessage } from '../contract/plans/words.js';
import { answerIn } from '../contract/reading/answer.js';
import { normalizeText } from '../contract/text.js';
import type { HistoryFormat, HistoryStore, Owner } from '../feedback/history-store.js';
import type { Rounds } from '../feedback/rounds.js';
import type { Conversation } from '../sessions/conversation.js';
import { migration } from '../storage/collection.js';
import { withLoggedAnswer, withLoggedWords } from './agent-words.js';
import { pack, unpack } from './packed-rounds.js';
import { seriesOf } from './plan-shelf.js';

interface ShownWith {
  relation?: Relation | undefined;
  /** What the agent wrote. Without it, the session's log is read. */
  message?: string | undefined;
}

/** A panel shows nothing of what was said in rounds further back. */
const ROUNDS_WITH_WORDS = 10;

const series = v.optional(v.string());
const rounds = v.array(round);
const historyFields = {
  series,
  rounds,
  accepted: v.array(v.object({ at: v.number(), rounds, project: v.optional(v.string()) })),
  setAside: v.optional(v.array(v.object({ at: v.number(), series, rounds }))),
};

function ownerOf({ sessionId, path = '' }: PlanRef): Owner {
  return { sessionId, subject: path };
}

/** Whether the person has begun a turn with a request of their own since that time. */
function hasAskedSince(conversation: Conversation | undefined, time: number): boolean {
  const turns = conversation?.turns ?? [];
  const asked = turns.findLastIndex(({ messages }) => messages.some(({ kind }) => kind === 'typed'));
  return (turns[asked - 1]?.endedAt ?? -1) >= time;
}

const PLAN_SERIES: HistoryFormat<History> = {
  collection: {
    name: 'plans',
    version: 2,
    schema: v.object({ sessionId: v.string(), subject: v.string(), ...historyFields }),
    migrations: {
      1: migration(v.object({ ...planRef.entries, ...historyFields }), ({ sessionId, path, ...history }) => ({
        ...ownerOf({ sessionId, path }),
        ...history,
      })),
    },
    shownAs: 'plans',
  },
  startingWith: (inherited) => ({ ...EMPTY_HISTORY, rounds: inherited }),
  allRoundsOf,
  roundsAt,
  seriesOf,
};

/** Every version of a plan that was shown, sorted into series, and the feedback sent on it. */
export class PlanHistory {
  readonly store: HistoryStore<History>;
  readonly #revisions: Rounds['revisions'];
  /** By session, the plan whose feedback the agent has yet to finish a turn on. */
  readonly #awaitingAnswer = new Map<string, PlanRef>();

  constructor(
    shared: Rounds,
    private readonly conversationOf: (sessionId: string) => Conversation | undefined,
    private readonly onChange: (sessionId: string) => void,
  ) {
    this.store = shared.open(PLAN_SERIES);
    this.#revisions = shared.revisions;
  }

  /** Returns the series, whose last round is this text. It pauses between steps, as each may take megabytes. */
  async recordShown(plan: PlanRef, markdown: string, { relation, message }: ShownWith = {}): Promise<ShownSeries> {
    await setImmediate();
    const text = normalizeText(markdown);
    const revision = await this.#revisions.keep(text);
    const known = await this.#compare(plan, revision, text);
    const history = await this.#update(plan, (current) => {
      const conversation = this.conversationOf(plan.sessionId);
      const shown = withPlanShown(current, {
        revision,
        now: Date.now(),
        likenessTo: (earlier) => known.get(earlier) ?? this.#likenessOf(earlier, text),
        hasAskedSince: (time) => hasAskedSince(conversation, time),
      });
      const related = relation ? withRelation(shown, relation) : shown;
      if (message) return withMessage(related, answerIn(message).trim());
      return conversation ? withLoggedWords(related, conversation) : related;
    });
    await this.#pack(plan, history);
    const { rounds: all, ...series } = shownSeriesOf(history);
    const recent = await unpack(all.slice(-ROUNDS_WITH_WORDS), this.#revisions);
    return { ...series, rounds: [...all.slice(0, -ROUNDS_WITH_WORDS), ...recent] };
  }

  async recordDecision(plan: PlanRef, decision: RoundDecision, at = Date.now(), project?: string): Promise<void> {
    if (decision.verdict === 'revise') this.#awaitingAnswer.set(plan.sessionId, plan);
    await this.#update(plan, (current) => withDecision(current, decision, at, project));
  }

  /** Keeps what the agent wrote in a turn that has ended, in case no next version follows. */
  async recordAnswer(sessionId: string): Promise<void> {
    const plan = this.#awaitingAnswer.get(sessionId);
    const conversation = plan && this.conversationOf(sessionId);
    this.#awaitingAnswer.delete(sessionId);
    if (conversation) await this.#update(plan, (current) => withLoggedAnswer(current, conversation));
  }

  async #update(plan: PlanRef, change: (current: History) => History): Promise<History> {
    const history = await this.store.update(ownerOf(plan), change);
    this.onChange(plan.sessionId);
    return history;
  }

  /** Compares ahead of the write, which cannot pause. */
  async #compare(plan: PlanRef, revision: string, text: string): Promise<Map<string, Likeness | undefined>> {
    const known = new Map<string, Likeness | undefined>();
    let sketch: Sketch | undefined;
    for (const earlier of revisionsToCompare(this.store.read(ownerOf(plan)))) {
      if (earlier === revision) break;
      await setImmediate();
      sketch ??= sketchOf(text);
      await setImmediate();
      const earlierText = this.#readableText(earlier);
      await setImmediate();
      known.set(earlier, earlierText === undefined ? undefined : likenessOfSketches(sketchOf(earlierText), sketch));
      if (known.get(earlier) === 'same') break;
    }
    return known;
  }

  /** For a round that another tab or host has added meanwhile. */
  #likenessOf(revision: string, text: string): Likeness | undefined {
    const earlier = this.#readableText(revision);
    return earlier === undefined ? undefined : likenessOf(earlier, text);
  }

  /** An earlier text that cannot be read must not keep the next round from being recorded. */
  #readableText(revision: string): string | undefined {
    try {
      return this.#revisions.textOf(revision);
    } catch {
      return undefined;
    }
  }

  async #pack(plan: PlanRef, history: History): Promise<void> {
    try {
      const change = await pack(history, this.#revisions);
      if (change) await this.store.update(ownerOf(plan), change);
    } catch {
      // The record is still whole, and the store has reported the failure.
    }
  }
}
