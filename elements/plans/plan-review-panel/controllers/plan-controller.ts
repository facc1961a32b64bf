import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { Round } from '../../../../host/contract/feedback/rounds.js';
import type { Verdict } from '../../../../host/contract/plans/decision.js';
import type { PlanFile } from '../../../../host/contract/plans/index.js';
import { withDecision, type Relation, type RoundDecision } from '../../../../host/contract/plans/series.js';
import { normalizeText } from '../../../../host/contract/text.js';
import { singleText, type Version } from '../../../feedback/subject.js';
import { failureOf, type Failure } from '../../../foundation/failure.js';
import type { HostClient } from '../../../foundation/host-client.js';
import { SourceText } from '../../../markdown/compare/anchor.js';
import { OutboxController } from '../../outbox-controller.js';
import type { PastPlan } from '../past/past-plan.js';
import { PlanMemory, PlanRounds, UNKNOWN_PLAN, type PlanIdentity, type Remote } from './plan-rounds.js';

export interface PlanInput {
  markdown: string;
  /** What the agent wrote with it. */
  message?: string;
  path: string;
  sessionId: string;
  client: HostClient | undefined;
  /** Makes the panel read-only. The other fields are then empty. */
  past?: PastPlan | undefined;
}

/** One reading of the plan. It is not read again while it waits for a decision, since that is about the text that was shown. */
interface Showing {
  text?: SourceText;
  version?: Version;
  failure?: Failure;
  rounds?: PlanRounds;
  /** The decision that was sent on it, or is on its way. */
  verdict?: Verdict | undefined;
  isSent?: boolean;
}

/** The plan on screen, and its rounds. */
export class PlanController implements ReactiveController {
  /** The file that the host read, however the agent spelled its path. */
  realPath: string | undefined;
  /** Settles once the plan and its rounds have loaded, or failed to. */
  loaded: Promise<void> = Promise.resolve();

  readonly #outbox: OutboxController;
  #input: PlanInput | undefined;
  #showing: Showing = {};
  #memory = new PlanMemory();
  #recording: Promise<unknown> = Promise.resolve();
  #isConnected = false;

  constructor(private readonly host: ReactiveControllerHost) {
    this.#outbox = new OutboxController(host);
    host.addController(this);
  }

  /** Undefined while the plan is loading, or if it could not be read. */
  get text(): SourceText | undefined {
    return this.#showing.text;
  }

  get version(): Version | undefined {
    return this.#showing.version;
  }

  get past(): PastPlan | undefined {
    return this.#input?.past;
  }

  get failure(): Failure | undefined {
    return this.#showing.failure;
  }

  get isLoading(): boolean {
    return !this.text && !this.failure;
  }

  /** Undefined unless there is a plan with some text. */
  get rounds(): PlanRounds | undefined {
    return this.#showing.rounds;
  }

  /** Undefined until it is known which plan this is. */
  get identity(): PlanIdentity | undefined {
    if (this.isLoading) return undefined;
    return this.rounds ? this.rounds.identity : UNKNOWN_PLAN;
  }

  /** Whether a revision of the file on screen has been asked for. */
  get awaitsFile(): boolean {
    return this.#showing.verdict === 'revise' && this.#showing.isSent === true && this.#isFromFile;
  }

  get #isFromFile(): boolean {
    return Boolean(this.#input?.path) && !this.#input?.markdown;
  }

  get remote(): Remote | undefined {
    const { outbox } = this.#outbox;
    if (!this.#input?.client || !outbox) return undefined;
    const { client, sessionId, path } = this.#input;
    return { client, outbox, plan: { sessionId, path: this.realPath ?? (path || undefined) } };
  }

  hostConnected(): void {
    this.#isConnected = true;
    this.rounds?.setRetrying(true);
  }

  hostDisconnected(): void {
    this.#isConnected = false;
    this.rounds?.setRetrying(false);
  }

  textOfRound(round: Round | undefined): SourceText | undefined {
    return round && this.#memory.texts.get(round.revision);
  }

  textWithVersion(version: string): SourceText | undefined {
    return [this.text, ...this.#memory.texts.values()].find((text) => text?.version === version);
  }

  /** Loads again if the input differs from the last. Returns whether it did. */
  follow(input: PlanInput): boolean {
    const old = this.#input;
    const differs = (name: keyof PlanInput): boolean => input[name] !== old?.[name];
    const isOtherPlan = differs('sessionId') || differs('path') || differs('past');
    // An agent that has answered the feedback may ask again about the very same text.
    const isAskedAgain = differs('message') && Boolean(input.message) && this.#showing.verdict === 'revise';
    this.#input = input;
    if (!isOtherPlan && !differs('markdown') && !differs('client') && !isAskedAgain) {
      if (differs('message')) this.#recordMessage();
      return false;
    }
    this.#outbox.follow(input.client, input.sessionId);
    this.#putAway();
    if (isOtherPlan) {
      this.#memory = new PlanMemory();
      this.realPath = undefined;
    }
    this.loaded = this.#load(this.#showing);
    return true;
  }

  reload(): void {
    this.#putAway();
    this.loaded = this.#load(this.#showing);
  }

  /** Takes the person's word on whether this plan revises the one before it. */
  relate(relation: Relation): Promise<void> {
    if (this.rounds) this.loaded = this.rounds.load(this.#recording, relation);
    return this.loaded;
  }

  /** Whether the file still holds what was shown. Rejects if that cannot be told. */
  async isFileUnchanged(): Promise<boolean> {
    // A file that could not be shown has changed if it can be read now.
    const file = await (this.text ? this.#readFile() : this.#readFile()?.catch(() => undefined));
    return file === undefined || file.markdown === this.text?.text;
  }

  /** What the file holds, unless that is what was shown. */
  async readOtherText(): Promise<string | undefined> {
    const markdown = (await this.#readFile())?.markdown;
    return markdown === this.text?.text ? undefined : markdown;
  }

  /** Notes a decision once it is `sent`. A listener may set the next plan at once, so its rounds wait for this. */
  record(decision: RoundDecision, sent: Promise<unknown>, recordedOnHost: Promise<unknown>): void {
    const { text, rounds } = this;
    const memory = this.#memory;
    const showing = this.#showing;
    showing.verdict = decision.verdict;
    sent.catch(() => (showing.verdict = undefined));
    const recordedHere = sent.then(() => {
      memory.history = withDecision(memory.history, { ...decision, revision: text?.version }, Date.now());
      rounds?.end();
      showing.isSent = true;
      this.host.requestUpdate();
    });
    this.#recording = Promise.allSettled([recordedHere, recordedOnHost]);
  }

  /** A message may come after its plan, or grow. Only its latest state waits to be recorded. */
  #recordMessage(): void {
    const { rounds } = this;
    const { message = '' } = this.#input ?? {};
    if (!rounds || !message || this.#showing.verdict) return;
    rounds.message = message;
    this.loaded = this.loaded.then(() => (rounds.message === message ? rounds.load(this.#recording) : undefined));
  }

  #readFile(): Promise<PlanFile> | undefined {
    if (!this.#input || !this.#isFromFile) return undefined;
    const { client, path, sessionId } = this.#input;
    return client?.get('plans/file', { path, sessionId: sessionId || undefined });
  }

  #putAway(): void {
    const { text, rounds } = this;
    if (text) this.#memory.texts.set(rounds?.all.at(-1)?.revision ?? text.version, text);
    rounds?.end();
    this.#showing = {};
    this.host.requestUpdate();
  }

  async #load(showing: Showing): Promise<void> {
    try {
      // Not awaited for an inline plan, which is then there for this very render.
      const reading = this.#readFile();
      const file = reading && (await reading);
      const stored = this.past && (await this.past.textOf());
      if (showing !== this.#showing) return;
      this.realPath = file?.path;
      const text = new SourceText(normalizeText(stored ?? file?.markdown ?? this.#input?.markdown ?? ''));
      showing.text = text;
      showing.version = singleText(text);
      if (text.text !== '') showing.rounds = new PlanRounds(this.host, text, this.#memory, this.remote, this.past);
      if (showing.rounds) showing.rounds.message = this.#input?.message ?? '';
      // The file may arrive after the panel has left the page.
      showing.rounds?.setRetrying(this.#isConnected);
    } catch (error) {
      showing.failure = failureOf(error);
    }
    this.host.requestUpdate();
    await (showing.rounds?.load(this.#recording) ?? this.host.updateComplete);
  }
}
