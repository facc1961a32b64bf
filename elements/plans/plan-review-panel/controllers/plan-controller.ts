import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { PlanRef, Round } from '../../../../host/contract/feedback/rounds.js';
import {
  EMPTY_HISTORY,
  hasFeedback,
  shownSeriesOf,
  withDecision,
  withPlanShown,
  withRelation,
  type Relation,
  type RoundDecision,
  type ShownSeries,
} from '../../../../host/contract/plans/series.js';
import { normalizeText } from '../../../../host/contract/text.js';
import type { HostClient } from '../../../foundation/host-client.js';
import { isFinal, Retry } from '../../../foundation/retry.js';
import { RoundOutbox } from '../../../feedback/round-outbox.js';
import { nextFrame } from '../../../foundation/scheduling.js';
import { Source } from '../../../markdown/compare/anchor.js';
import { Passages } from './passages.js';

export interface PlanInput {
  markdown: string;
  path: string;
  sessionId: string;
  client: HostClient | undefined;
}

/** Which of the plans of a session and file is on screen. */
export interface PlanIdentity {
  series: string;
  /** Whether the host named the series, so that the name holds after a reload and in other browsers. */
  isRecorded: boolean;
}

const UNKNOWN_PLAN: PlanIdentity = { series: '', isRecorded: false };

/** The plan under review and its earlier rounds: from the host if there is one, else kept in memory. */
export class PlanController implements ReactiveController {
  /** Undefined while the plan is loading, or if it could not be read. */
  passages: Passages | undefined;
  error: unknown;
  /** The file that the host read, however the agent spelled its path. */
  realPath: string | undefined;
  /** The series, ending in the round on screen. Empty until it is known. */
  rounds: Round[] = [];
  /** Undefined until the rounds have loaded, or failed to. */
  identity: PlanIdentity | undefined;
  /** Whether this round displaced another plan, of which the person may say that it is a revision. */
  canRejoin = false;
  historyError: unknown;
  /** Settles once the plan and its rounds have loaded, or failed to, and earlier comments have found their places. */
  loaded: Promise<void> = Promise.resolve();

  readonly #host: ReactiveControllerHost;
  readonly #earlierSources = new Map<string, Source>();
  #input: PlanInput = { markdown: '', path: '', sessionId: '', client: undefined };
  readonly #retry = new Retry();
  #localHistory = EMPTY_HISTORY;
  #watching = new AbortController();
  #isAnswered = false;
  #recording: Promise<unknown> = Promise.resolve();
  #attempt = 0;

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
    host.addController(this);
  }

  get source(): Source | undefined {
    return this.passages?.source;
  }

  /** The host that keeps this plan's rounds, and the plan's name there. */
  get remote(): { client: HostClient; plan: PlanRef } | undefined {
    const { client, sessionId, path } = this.#input;
    return client && sessionId
      ? { client, plan: { sessionId, path: this.realPath ?? (path || undefined) } }
      : undefined;
  }

  /** Holds this session's decisions until the host has recorded them. */
  get outbox(): RoundOutbox | undefined {
    const { remote } = this;
    return remote && RoundOutbox.of(remote.client, remote.plan.sessionId);
  }

  /** Whether the host has failed to record the round on screen, and is being asked again. */
  get isUnrecorded(): boolean {
    return this.rounds.length === 0 && this.historyError !== undefined && !isFinal(this.historyError);
  }

  get isLoading(): boolean {
    return !this.source && this.error === undefined;
  }

  get revision(): string | undefined {
    return this.rounds.at(-1)?.revision;
  }

  /** The latest earlier round that was answered. */
  get answeredRound(): Round | undefined {
    return this.rounds.slice(0, -1).findLast(hasFeedback);
  }

  hostConnected(): void {
    this.#watchOutbox();
    if (this.isUnrecorded) this.#retryRounds();
  }

  hostDisconnected(): void {
    this.#watching.abort();
    this.#retry.stop();
  }

  sourceOf(round: Round | undefined): Source | undefined {
    return round && this.#earlierSources.get(round.revision);
  }

  /** Loads again if the input differs from the last. Returns whether it did. */
  follow(input: PlanInput): boolean {
    const differs = (name: keyof PlanInput): boolean => input[name] !== this.#input[name];
    const isOtherPlan = differs('sessionId') || differs('path');
    if (this.#attempt > 0 && !isOtherPlan && !differs('markdown') && !differs('client')) return false;
    if (isOtherPlan) {
      this.#earlierSources.clear();
      this.#localHistory = EMPTY_HISTORY;
      this.passages = this.realPath = undefined;
    }
    this.#input = input;
    this.#watchOutbox();
    this.reload();
    return true;
  }

  reload(): void {
    this.loaded = this.#load(++this.#attempt);
  }

  /** Takes the person's word on whether this plan revises the one before it. */
  relate(relation: Relation): Promise<void> {
    if (this.source) this.loaded = this.#loadRounds(this.#attempt, this.source, relation);
    return this.loaded;
  }

  /** Whether the file still holds what was shown. Rejects if that cannot be told. */
  async isFileUnchanged(): Promise<boolean> {
    // A file that could not be shown has changed if it can be read now.
    const file = await (this.source ? this.#readFile() : this.#readFile()?.catch(() => undefined));
    return file === undefined || file.markdown === this.source?.text;
  }

  /** Makes the text of an earlier round available to {@link sourceOf}. */
  async fetchRound({ revision }: Round): Promise<void> {
    if (this.#earlierSources.has(revision) || !this.remote) return;
    try {
      this.#earlierSources.set(
        revision,
        new Source((await this.remote.client.get('plans/revision', { revision })).markdown),
      );
    } catch (error) {
      this.historyError = error;
    }
    this.#host.requestUpdate();
  }

  /** Notes a decision once it is `sent`. A listener may set the next plan at once, so its rounds wait for this. */
  record(decision: RoundDecision, sent: Promise<unknown>, recordedOnHost: Promise<unknown>): void {
    const revision = this.source?.version;
    const attempt = this.#attempt;
    const recordedHere = sent.then(() => {
      this.#localHistory = withDecision(this.#localHistory, { ...decision, revision }, Date.now());
      if (attempt !== this.#attempt) return;
      this.#isAnswered = true;
      // The outbox now sees to this round.
      if (this.isUnrecorded) this.historyError = undefined;
    });
    this.#recording = Promise.allSettled([recordedHere, recordedOnHost]);
  }

  #watchOutbox(): void {
    this.#watching.abort();
    this.#watching = new AbortController();
    this.outbox?.watch(() => this.#host.requestUpdate(), this.#watching.signal);
  }

  #sourceWithVersion(version: string): Source | undefined {
    return [...this.#earlierSources.values()].find((source) => source.version === version);
  }

  #readFile(): Promise<{ path: string; markdown: string }> | undefined {
    const { client, path, markdown, sessionId } = this.#input;
    return path && !markdown ? client?.get('plans/file', { path, sessionId: sessionId || undefined }) : undefined;
  }

  async #load(attempt: number): Promise<void> {
    if (this.source) this.#earlierSources.set(this.revision ?? this.source.version, this.source);
    this.passages = this.error = this.historyError = undefined;
    this.rounds = [];
    this.identity = undefined;
    this.canRejoin = false;
    this.#isAnswered = false;
    this.#retry.stop();
    this.#host.requestUpdate();
    try {
      // Not awaited for an inline plan, which is then there for this very render.
      const reading = this.#readFile();
      const file = reading && (await reading);
      if (attempt !== this.#attempt) return;
      this.realPath = file?.path;
      this.passages = new Passages(
        new Source(normalizeText(file?.markdown ?? this.#input.markdown)),
        (version) => this.#sourceWithVersion(version),
        () => this.#host.requestUpdate(),
      );
    } catch (error) {
      if (attempt === this.#attempt) this.error = error;
    }
    this.#host.requestUpdate();
    if (attempt !== this.#attempt) return;
    if (this.source?.text) await this.#loadRounds(attempt, this.source);
    else {
      this.identity = UNKNOWN_PLAN;
      await this.#host.updateComplete;
    }
  }

  async #loadRounds(attempt: number, source: Source, relation?: Relation): Promise<void> {
    // History can wait for the first screen.
    await nextFrame();
    await this.#recording;
    // To show an answered round again would begin another.
    if (attempt !== this.#attempt || this.#isAnswered) return;
    try {
      const { rounds, series = '', canRejoin = false } = await this.#recordShown(source, relation);
      if (attempt !== this.#attempt) return;
      this.rounds = rounds;
      this.identity = { series, isRecorded: this.remote !== undefined };
      this.canRejoin = canRejoin;
      this.historyError = undefined;
      this.#host.requestUpdate();
      await Promise.all(this.#roundsToFetch().map((round) => this.fetchRound(round)));
    } catch (error) {
      if (attempt !== this.#attempt) return;
      this.historyError = error;
      this.identity ??= UNKNOWN_PLAN;
    }
    if (this.historyError !== undefined && !isFinal(this.historyError)) this.#retryRounds(relation);
    this.#host.requestUpdate();
    // That render asks for the places of the last round's comments.
    await this.#host.updateComplete;
    await this.passages?.settled;
  }

  #roundsToFetch(): Round[] {
    const { rounds, answeredRound } = this;
    // Such a comment points into a still earlier version.
    if (answeredRound?.feedback?.comments.some(({ orphaned }) => orphaned)) return rounds.slice(0, -1);
    return [...new Set([rounds.at(-2), answeredRound])].filter((round) => round !== undefined);
  }

  #retryRounds(relation?: Relation): void {
    const { source } = this;
    const attempt = this.#attempt;
    if (source && !this.#watching.signal.aborted)
      this.#retry.schedule(() => this.#loadRounds(attempt, source, relation));
  }

  async #recordShown({ text, version }: Source, relation: Relation | undefined): Promise<ShownSeries> {
    const { remote, outbox } = this;
    if (remote && outbox) {
      await outbox.flush();
      // What this round is depends on how the last one was answered.
      if (outbox.holds(remote.plan.path)) throw new Error(outbox.problem);
      return remote.client.post('plans/shown', { plan: remote.plan, markdown: text, relation });
    }
    const shown = withPlanShown(this.#localHistory, {
      revision: version,
      text,
      now: Date.now(),
      textOf: (revision) => this.#earlierSources.get(revision)?.text,
      hasAskedSince: () => false,
    });
    this.#localHistory = relation ? withRelation(shown, relation) : shown;
    return shownSeriesOf(this.#localHistory);
  }
}
