import type { Sessions } from '../../sessions/index.js';
import type { ToolEffect } from '../../sessions/log.js';
import type { SessionActivity } from '../activity.js';
import { pathWithin, realFolder } from '../folders.js';
import type { Limits } from '../limits.js';
import type { CheckpointPort } from '../port.js';
import { isPastDeadline, newCall, wroteUnannounced, type Call } from './calls.js';
import { Jobs } from './jobs.js';
import type { Stretch } from './stretch.js';
import { Stretches, type StretchesOptions } from './stretches.js';

export interface RecorderOptions extends StretchesOptions {
  sessions: Sessions;
  port: CheckpointPort;
  limits: Limits;
  isOn: () => boolean;
}

/**
 * Decides when one session's stretches open and close. One opens with the first call that can change something. It
 * closes when the turn ends or waits for the person, and nothing of the agent's is still at work.
 */
export class Recorder {
  readonly stretches: Stretches;
  /** The real path of the folder that the session last worked in. */
  root: string | undefined;
  readonly #sessionId: string;
  readonly #options: RecorderOptions;
  readonly #calls = new Map<object, Call>();
  readonly #jobs: Jobs;
  #turn: number;
  #isInTurn = false;
  #isAsking = false;
  #isRemote = false;
  /** How many restores are under way or waiting. */
  #suspensions = 0;
  #hasRunningChild = false;
  /** Of the jobs that ran when the present stretch began. */
  #openingJobs = { serverAt: Infinity, words: new Set<string>() };
  #changing: SessionActivity['changing'];
  /** How many stretches have closed and are not yet saved. */
  #closing = 0;
  #wasPublished = false;

  constructor(sessionId: string, turn: number, options: RecorderOptions) {
    this.#sessionId = sessionId;
    this.#turn = turn;
    this.#options = options;
    this.#jobs = new Jobs(options.limits.jobMs);
    this.stretches = new Stretches(sessionId, options);
  }

  get runningTurn(): number | undefined {
    return this.#isInTurn ? this.#turn : undefined;
  }

  get isAtRest(): boolean {
    return !this.#isBusy && !this.stretches.current;
  }

  get #isBusy(): boolean {
    return this.#isInTurn || this.#calls.size > 0 || this.#hasRunningChild;
  }

  isWorking(): boolean {
    this.review();
    return this.#isBusy || this.#jobs.hasYoung;
  }

  startTurn(turn: number): void {
    this.endTurn();
    this.#turn = turn;
    this.#isInTurn = true;
    this.#locate();
    this.#prepare();
  }

  endTurn(): void {
    if (!this.#isInTurn) return;
    this.#isInTurn = false;
    this.#isAsking = false;
    this.#divide();
    this.stretches.forgetPrepared();
  }

  setAsking(isAsking: boolean): void {
    if (!this.#isInTurn) return;
    this.#isAsking = isAsking;
    if (isAsking) this.review();
    else this.#prepare();
  }

  /** What follows an approval is kept apart from what came before, even if something is at work throughout. */
  approve(): void {
    this.#divide();
  }

  /** Ends the stretch now, although the turn may yet go on. */
  pause(): void {
    if (this.#calls.size === 0 && !this.#jobs.areRunning) this.#close();
  }

  /** Resolves once the call may run. */
  async admit(identity: object, effect: ToolEffect, signal: AbortSignal): Promise<void> {
    this.#locate();
    const stretch = this.#stretchForCall();
    const call = newCall(effect);
    this.#calls.set(identity, call);
    const published = this.#publish();
    if (stretch.isBlind) return;

    const startedAt = performance.now();
    const giveUp = (): void => {
      if (isPastDeadline(signal)) this.stretches.overrun(stretch);
    };
    signal.addEventListener('abort', giveUp);
    await Promise.all([stretch.ready, published]);
    signal.removeEventListener('abort', giveUp);
    call.waitedMs = performance.now() - startedAt;
  }

  began(identity: object, isPassive: boolean): void {
    const call = this.#calls.get(identity);
    if (!call) return;
    call.hasBegun = true;
    call.isPassive = isPassive;
    if (call.effect.kind !== 'files') this.#widen();
  }

  async beforeWrite(identity: object, realPath: string): Promise<void> {
    const call = this.#calls.get(identity);
    const root = this.stretches.current?.place.root;
    if (!call || root === undefined) return;
    call.writes++;
    const path = pathWithin(root, realPath);
    const startedAt = performance.now();
    if (path) await this.stretches.name(path, Math.max(this.#options.limits.waitMs - call.waitedMs, 0));
    call.waitedMs += performance.now() - startedAt;
  }

  ended(identity: object, hasFailed: boolean): void {
    const call = this.#calls.get(identity);
    if (!call) return;
    this.#calls.delete(identity);
    if (wroteUnannounced(call, hasFailed)) this.#widen();
    this.review();
  }

  /** Closes the stretch if nothing keeps it open any longer. */
  review(): void {
    this.#lookAround();
    const place = this.stretches.current?.place;
    const isTurnAtWork = this.#isInTurn && !this.#isAsking && place?.turn === this.#turn;
    const isKeptOpen = place?.isJobsOnly ? this.#jobs.areRunning : isTurnAtWork || this.#hasActiveCall();
    if (isKeptOpen) void this.#publish();
    else this.#divide();
  }

  /** Stops following jobs while a restore changes files, so that its changes are not taken for theirs. */
  suspend(): void {
    this.#suspensions++;
    if (this.stretches.current?.place.isJobsOnly) this.#close();
    this.stretches.forgetPrepared();
  }

  resume(): void {
    this.#suspensions--;
    this.review();
  }

  /** The host is closing. */
  async finish(): Promise<void> {
    this.#suspensions++;
    this.#isInTurn = false;
    this.#hasRunningChild = false;
    this.#calls.clear();
    this.#close();
    await this.stretches.saved;
    await this.#publish();
  }

  #lookAround(): void {
    const { port, sessions } = this.#options;
    const { jobs, hasRunningChild } = port.backgroundWork(this.#sessionId);
    this.#jobs.update(jobs);
    this.#hasRunningChild = hasRunningChild;
    if (!sessions.loaded(this.#sessionId)) this.#isInTurn = false;
    // A call whose result was never reported must not keep the folder busy for good.
    if (!this.#isInTurn && !hasRunningChild) this.#calls.clear();
  }

  #locate(): void {
    const folder = this.#options.port.folderOf(this.#sessionId);
    this.#isRemote = folder.kind === 'remote';
    // A child can go on after its parent is unloaded.
    if (folder.kind !== 'none') this.root = folder.kind === 'local' ? realFolder(folder.directory) : undefined;
  }

  #prepare(): void {
    const published = this.#publish();
    const isWanted = !this.stretches.current && !this.stretches.isBlindIn(this.#turn) && !this.#options.whyNot();
    if (isWanted && this.root !== undefined) this.stretches.prepare(this.root, published);
  }

  #hasActiveCall(): boolean {
    return [...this.#calls.values()].some(({ isPassive }) => !isPassive);
  }

  #widen(): void {
    if (this.stretches.current) this.stretches.current.isWide = true;
  }

  #stretchForCall(): Stretch {
    const { current } = this.stretches;
    const isRight = current?.place.turn === this.#turn && current.place.root === this.root;
    if (isRight && !current.place.isJobsOnly) return current;
    this.#close();
    return this.#open(false, current !== undefined);
  }

  /** Ends a stretch of calls, and begins the next at the same snapshot if something is still at work. */
  #divide(): void {
    this.#lookAround();
    const { current } = this.stretches;
    if (current?.place.isJobsOnly && this.#jobs.areRunning) return void this.#publish();
    this.#close();
    const isSeamless = current !== undefined;
    if (isSeamless && this.#hasActiveCall()) this.#open(false, true);
    else if (this.#jobs.areRunning && this.#suspensions === 0) this.#open(true, isSeamless);
    else if (!this.#isInTurn || this.#isAsking) this.stretches.forgetPrepared();
    void this.#publish();
  }

  #open(isJobsOnly: boolean, isSeamless: boolean): Stretch {
    const seq = this.#options.sessions.loaded(this.#sessionId)?.last.entry ?? Number.MAX_SAFE_INTEGER;
    const place = { sessionId: this.#sessionId, turn: this.#turn, seq, root: this.root, isJobsOnly };
    const stretch = this.stretches.open(place, { refusal: this.#isRemote ? 'remote' : undefined, isSeamless });
    stretch.isWide = isJobsOnly || this.#jobs.hasYoung || this.#hasActiveCall();
    const now = Date.now();
    const jobsEnd = this.#jobs.anyYoungUntil;
    this.#openingJobs = { serverAt: this.#jobs.allYoungUntil, words: this.#jobs.words };
    if (!isJobsOnly) this.#changing = { since: now };
    else if (jobsEnd > now) this.#changing = { since: this.#changing?.since ?? now, until: jobsEnd };
    return stretch;
  }

  #close(): void {
    const { current } = this.stretches;
    if (!current) return;
    const now = Date.now();
    // A call that is past the gate can write at any moment, so the snapshot between two stretches must end this one.
    if (this.#hasActiveCall()) this.#widen();
    // Beside a job the person is at work too. Only a file that a short job's command names is surely the job's.
    const isServer = this.#jobs.areRunning || now > this.#openingJobs.serverAt;
    const sureNames = isServer ? undefined : this.#openingJobs.words;
    this.stretches.close(current.place.isJobsOnly ? { doubt: 'background', sureNames } : { doubt: undefined });
    if (this.#changing) this.#changing = { ...this.#changing, until: Math.min(this.#changing.until ?? now, now) };
    this.#closing++;
    void this.stretches.saved.then(() => {
      this.#closing--;
      return this.#publish();
    });
  }

  #publish(): Promise<void> {
    const { root } = this;
    if (root === undefined || !(this.#wasPublished || this.#options.isOn())) return Promise.resolve();
    this.#wasPublished = true;
    const isClosing = this.#closing > 0;
    return this.#options.activity.publish({
      sessionId: this.#sessionId,
      root,
      isBusy: this.#isBusy || isClosing,
      isFollowed: this.stretches.current !== undefined || isClosing,
      changing: this.#changing,
    });
  }
}
