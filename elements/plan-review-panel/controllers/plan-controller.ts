import type { ReactiveControllerHost } from 'lit';
import type { Feedback } from '../../../host/contract/comments.js';
import type { Verdict } from '../../../host/contract/decision.js';
import { withFeedback, withRevisionShown, type PlanRef, type Round } from '../../../host/contract/rounds.js';
import { normalizeText } from '../../../host/contract/text.js';
import type { HostClient } from '../../foundation/host-client.js';
import { nextFrame } from '../../foundation/scheduling.js';
import { Source } from '../../markdown/compare/anchor.js';
import { Passages } from './passages.js';

export interface PlanInput {
  markdown: string;
  path: string;
  sessionId: string;
  client: HostClient | undefined;
}

/** The plan under review and its earlier rounds: from the host if there is one, else kept in memory. */
export class PlanController {
  /** Undefined while the plan is loading, or if it could not be read. */
  passages: Passages | undefined;
  error: unknown;
  /** The file that the host read, however the agent spelled its path. */
  realPath: string | undefined;
  /** The series, ending in the round on screen. Empty until it is known. */
  rounds: Round[] = [];
  historyError: unknown;
  /** Settles once the plan and its rounds have loaded, or failed to, and earlier comments have found their places. */
  loaded: Promise<void> = Promise.resolve();

  readonly #host: ReactiveControllerHost;
  readonly #earlierSources = new Map<string, Source>();
  #input: PlanInput = { markdown: '', path: '', sessionId: '', client: undefined };
  #localRounds: Round[] = [];
  #recording: Promise<unknown> = Promise.resolve();
  #attempt = 0;

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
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

  get isLoading(): boolean {
    return !this.source && this.error === undefined;
  }

  get revision(): string | undefined {
    return this.rounds.at(-1)?.revision;
  }

  /** The latest earlier round that was answered. */
  get answeredRound(): Round | undefined {
    return this.rounds.slice(0, -1).findLast((round) => round.feedback);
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
      this.#localRounds = [];
      this.passages = this.realPath = undefined;
    }
    this.#input = input;
    this.reload();
    return true;
  }

  reload(): void {
    this.loaded = this.#load(++this.#attempt);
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
  record(verdict: Verdict, feedback: Feedback, sent: Promise<unknown>, recordedOnHost: Promise<unknown>): void {
    const version = this.source?.version;
    const recordedHere = sent.then(() => {
      if (version === undefined) return;
      this.#localRounds = verdict === 'accept' ? [] : withFeedback(this.#localRounds, version, feedback, Date.now());
    });
    this.#recording = Promise.allSettled([recordedHere, recordedOnHost]);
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
    if (attempt === this.#attempt && this.source?.text) await this.#loadRounds(attempt, this.source);
  }

  async #loadRounds(attempt: number, source: Source): Promise<void> {
    // History can wait for the first screen.
    await nextFrame();
    await this.#recording;
    if (attempt !== this.#attempt) return;
    try {
      const { remote } = this;
      if (!remote) this.#localRounds = withRevisionShown(this.#localRounds, source.version, Date.now());
      const { rounds } = remote
        ? await remote.client.post('plans/shown', { plan: remote.plan, markdown: source.text })
        : { rounds: this.#localRounds };
      if (attempt !== this.#attempt) return;
      this.rounds = rounds;
      const needed = new Set([rounds.at(-2), this.answeredRound].filter((round) => round !== undefined));
      await Promise.all([...needed].map((round) => this.fetchRound(round)));
    } catch (error) {
      if (attempt === this.#attempt) this.historyError = error;
    }
    this.#host.requestUpdate();
    // That render asks for the places of the last round's comments.
    await this.#host.updateComplete;
    await this.passages?.settled;
  }
}
