import type { ReactiveControllerHost } from 'lit';
import type { Round } from '../../../../host/contract/feedback/rounds.js';
import type { PlanRef } from '../../../../host/contract/plans/index.js';
import { likenessOf } from '../../../../host/contract/plans/likeness.js';
import {
  EMPTY_HISTORY,
  shownSeriesOf,
  withPlanShown,
  withRelation,
  type Relation,
  type ShownSeries,
} from '../../../../host/contract/plans/series.js';
import { answeredIn, withMessage } from '../../../../host/contract/plans/words.js';
import { answerIn } from '../../../../host/contract/reading/answer.js';
import type { HostClient } from '../../../foundation/host-client.js';
import { isFinal, Retry } from '../../../foundation/retry.js';
import { nextFrame } from '../../../foundation/scheduling.js';
import { SourceText } from '../../../markdown/compare/anchor.js';
import type { RoundOutbox } from '../../round-outbox.js';
import type { PastPlan } from '../past/past-plan.js';

/** The host that keeps a plan's rounds, and the plan's name there. */
export interface Remote {
  client: HostClient;
  plan: PlanRef;
  /** Holds this session's decisions until the host has recorded them. */
  outbox: RoundOutbox;
}

/** Which of the plans of a session and file is on screen. */
export interface PlanIdentity {
  series: string;
  /** Whether the host named the series, so that the name holds after a reload and in other browsers. */
  isRecorded: boolean;
}

export const UNKNOWN_PLAN: PlanIdentity = { series: '', isRecorded: false };

/** What a panel knows of a plan from one round to the next. */
export class PlanMemory {
  /** By revision. */
  readonly texts = new Map<string, SourceText>();
  /** Stands in for the host's where there is none. */
  history = EMPTY_HISTORY;
}

/** The rounds that lead up to one text on screen: from the host if there is one, else from memory. */
export class PlanRounds {
  /** The series, ending in the round on screen. Empty until it is known. */
  all: Round[] = [];
  /** Undefined until the rounds have loaded, or failed to. */
  identity: PlanIdentity | undefined;
  /** Whether this round displaced another plan, of which the person may say that it is a revision. */
  canRejoin = false;
  error: unknown;
  /** What the agent wrote with the text, if the page knows. It is recorded by the next {@link load}. */
  message = '';

  readonly #retry = new Retry();
  #relation: Relation | undefined;
  #mayRetry = true;
  #isOver = false;

  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly text: SourceText,
    private readonly memory: PlanMemory,
    private readonly remote: Remote | undefined,
    private readonly past?: PastPlan,
  ) {}

  /** Whether the host has failed to record the round on screen, and is being asked again. */
  get isUnrecorded(): boolean {
    return this.all.length === 0 && this.#canRecover;
  }

  /** The latest earlier round that was answered. */
  get answered(): Round | undefined {
    return answeredIn(this.all);
  }

  get #canRecover(): boolean {
    return this.error !== undefined && !isFinal(this.error);
  }

  /** Records the round on screen, once the decision before it is `recorded`. Never rejects. */
  async load(recorded: Promise<unknown>, relation?: Relation): Promise<void> {
    // History can wait for the first screen.
    await nextFrame();
    await recorded;
    if (this.#isOver) return;
    this.#relation = relation;
    try {
      const { rounds, series = '', canRejoin = false } = await this.#recordShown(relation);
      this.all = rounds;
      this.identity = { series, isRecorded: this.remote !== undefined };
      this.canRejoin = canRejoin;
      this.error = undefined;
      this.host.requestUpdate();
      await Promise.all(this.#roundsToFetch().map((round) => this.fetchText(round)));
    } catch (error) {
      this.error = error;
      this.identity ??= UNKNOWN_PLAN;
    }
    this.#scheduleRetry();
    this.host.requestUpdate();
    await this.host.updateComplete;
  }

  /** Brings the text of an earlier round into memory. */
  async fetchText({ revision }: Round): Promise<void> {
    if (this.memory.texts.has(revision)) return;
    try {
      const markdown = await (this.past?.textOf(revision) ?? this.#textOnHost(revision));
      if (markdown !== undefined) this.memory.texts.set(revision, new SourceText(markdown));
    } catch (error) {
      this.error = error;
    }
    this.host.requestUpdate();
  }

  /** Starts or stops asking a host that failed. */
  setRetrying(mayRetry: boolean): void {
    this.#mayRetry = mayRetry;
    this.#retry.stop();
    this.#scheduleRetry();
  }

  /** For once the round is answered or replaced. To show it to the host again would begin another. */
  end(): void {
    this.#isOver = true;
    this.#retry.stop();
    // The outbox sees to a round that was answered.
    if (this.isUnrecorded) this.error = undefined;
  }

  async #textOnHost(revision: string): Promise<string | undefined> {
    return (await this.remote?.client.get('plans/revision', { revision }))?.markdown;
  }

  #scheduleRetry(): void {
    if (this.#canRecover && this.#mayRetry && !this.#isOver)
      this.#retry.schedule(() => this.load(Promise.resolve(), this.#relation));
  }

  #roundsToFetch(): Round[] {
    const { all, answered } = this;
    // Such a comment points into a still earlier version.
    if (answered?.feedback?.comments.some(({ orphaned }) => orphaned)) return all.slice(0, -1);
    return [...new Set([all.at(-2), answered])].filter((round) => round !== undefined);
  }

  async #recordShown(relation: Relation | undefined): Promise<ShownSeries> {
    const { remote, memory, past, message } = this;
    if (past) return { rounds: past.rounds };
    const { text } = this.text;
    if (remote) {
      await remote.outbox.flush();
      // What this round is depends on how the last one was answered.
      const { problem } = remote.outbox;
      if (problem && remote.outbox.holds(remote.plan.path))
        throw Object.assign(new Error(problem.message), { words: problem.words });
      return remote.client.post('plans/shown', {
        plan: remote.plan,
        markdown: text,
        relation,
        message: message || undefined,
      });
    }
    const shown = withPlanShown(memory.history, {
      revision: this.text.version,
      now: Date.now(),
      likenessTo(revision) {
        const earlier = memory.texts.get(revision);
        return earlier && likenessOf(earlier.text, text);
      },
      hasAskedSince: () => false,
    });
    const related = relation ? withRelation(shown, relation) : shown;
    memory.history = message ? withMessage(related, answerIn(message).trim()) : related;
    return shownSeriesOf(memory.history);
  }
}
