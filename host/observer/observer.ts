import { KitError, messageOf } from '../contract/errors.js';
import type { Note, NoteAction, NoteLanguage, ObserverSession } from '../contract/observer/index.js';
import type { FeatureOptions } from '../feature.js';
import type { BranchNotice, SessionNotice } from '../sessions/index.js';
import { CallFailure, describePause, toFailure, type Caller, type Question } from './caller.js';
import { Jobs } from './jobs.js';
import { materialOf, type Material } from './material.js';
import type { MainRequest } from './port.js';
import { checkPrompt, explanationPrompt } from './prompts.js';
import type { Records } from './records.js';
import { parseExplanation, parseFinding } from './reply.js';
import * as rules from './rules.js';
import { Snapshots, type Capture } from './snapshots.js';
import { afterAction, isRepeat, scopeOf, teaches, topicsToSend, withTopic, type Scope } from './topics.js';

const OUTCOME_MS = 10 * 60_000;

const checkKey = (sessionId: string): string => `check ${sessionId}`;
const explainKey = (sessionId: string, noteId = ''): string => `explain ${sessionId} ${noteId}`;

/** Runs the rules against the runtime, the model and the disk. */
export class Observer {
  /** The language of the page that last spoke. */
  interfaceLanguage: NoteLanguage = 'en';

  readonly #snapshots = new Snapshots();
  readonly #jobs = new Jobs((error) => {
    if (error !== undefined) this.#report(error);
    this.#announce();
  });
  #isClosed = false;

  constructor(
    private readonly options: FeatureOptions,
    private readonly records: Records,
    private readonly caller: Caller,
  ) {}

  /** Called in the main loop's way, so it only takes a reference and decides later. */
  onRequest(request: MainRequest): void {
    const { sessionId, turn, step } = request;
    const earlier = this.#snapshots.get(sessionId);
    const capture = { ...request, seq: this.options.sessions.loaded(sessionId)?.turns.at(-1)?.endSeq ?? -1 };
    this.#snapshots.keep(capture);
    if (earlier?.turn === turn && earlier.step === step) return;
    setImmediate(() => {
      try {
        if (this.#isOn()) this.#consider(capture);
      } catch (error) {
        this.#report(error);
      }
    });
  }

  async onNotice(notice: SessionNotice): Promise<void> {
    const isInput = notice.type === 'message' && ['typed', 'continuation', 'answer'].includes(notice.message.kind);
    const rule = notice.type === 'turn-start' ? rules.onTurnStart : isInput && rules.onInput;
    if (!rule || !this.records.session(notice.sessionId).watch.open || !this.#isOn()) return;
    if (await this.records.changeWatch(notice.sessionId, rule)) this.#announce();
  }

  /** A branch can reread the notes on the turns that it shares. */
  async onBranch({ parentId, childId, turn, time }: BranchNotice): Promise<void> {
    const notes = this.records
      .session(parentId)
      .watch.notes.filter((note) => (note.turn === undefined ? note.shownAt <= time : note.turn < turn));
    if (notes.length === 0) return;
    await this.records.changeWatch(childId, (watch) => (watch.notes.length > 0 ? watch : { ...watch, notes }));
  }

  async stateOf(sessionId: string): Promise<ObserverSession> {
    const account = await this.caller.account();
    const { watch, usage, failure, lastManual } = this.records.session(sessionId);
    return {
      ...account,
      view: this.#isOn() ? rules.viewOf(watch, this.#momentOf(sessionId, watch)) : undefined,
      isChecking: this.#jobs.has(checkKey(sessionId)),
      outcome: lastManual && Date.now() - lastManual.at < OUTCOME_MS ? lastManual.outcome : undefined,
      usage,
      failure,
    };
  }

  /** Resolves to whether the action was allowed. */
  async act(sessionId: string, noteId: string, action: NoteAction): Promise<boolean> {
    const language = this.#language;
    const rule = (watch: rules.Watch): rules.Watch =>
      rules.onAction(watch, { ...this.#momentOf(sessionId, watch), noteId, action, language });
    const { watch } = this.records.session(sessionId);
    const note = rules.noteOf(watch, noteId);
    if (!note || rule(watch) === watch) return false;
    // The topic first: if it cannot be saved, the note must not say that it was.
    if (teaches(action)) {
      const topic = { line: note.line, ...(await this.#scopeOf(sessionId)) };
      await this.records.changeTopics((topics) => afterAction(topics, action, topic));
    }
    const changed = await this.records.changeWatch(sessionId, rule);
    if (changed?.open?.stage === 'explaining')
      this.#jobs.start(explainKey(sessionId, noteId), sessionId, (signal) => this.#explain(sessionId, note, signal));
    this.#announce();
    return changed !== undefined;
  }

  /** Starts a check whatever the interval, the turn's limit and the backoff say. */
  async checkNow(sessionId: string): Promise<void> {
    const pause = await this.caller.pause();
    if (pause) throw new KitError('OBSERVER_PAUSED', describePause(pause));
    const conversation = await this.options.sessions.read(sessionId);
    const material = materialOf(this.#snapshots.get(sessionId), conversation);
    if (conversation.isChildAgent) throw new KitError('OBSERVER_NOTHING_TO_CHECK', 'Child agents are not observed.');
    if (!material.snapshot && !material.unsent)
      throw new KitError('OBSERVER_NOTHING_TO_CHECK', 'Nothing has been said in this session yet.');
    if (this.#jobs.has(checkKey(sessionId))) throw new KitError('OBSERVER_BUSY', 'A check is already running.');

    const begun = this.records.changeSession(sessionId, (record) => ({
      ...record,
      watch: rules.onInterest(record.watch),
      lastManual: undefined,
    }));
    this.#jobs.start(checkKey(sessionId), sessionId, async (signal) => {
      await begun;
      const found = await this.#attempt(sessionId, signal, () => this.#check(sessionId, material, 'manual', signal));
      const outcome = found === undefined ? 'failed' : found ? 'note' : 'none';
      await this.records.changeSession(sessionId, (record) => ({ ...record, lastManual: { at: Date.now(), outcome } }));
    });
    this.#announce();
    // Where nothing can be saved, the person would otherwise never hear why no check ran.
    await begun;
  }

  /** Stops what is under way, in one session or in all. */
  cancel(sessionId?: string): Promise<void> {
    return this.#jobs.cancel(sessionId);
  }

  release(sessionId: string): void {
    this.#snapshots.release(sessionId);
    void this.cancel(sessionId);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#snapshots.releaseAll();
    await this.cancel();
  }

  get #language(): NoteLanguage {
    const { language } = this.records.terms.settings;
    return language === 'auto' ? this.interfaceLanguage : language;
  }

  /** Whoever first finds the feature off lets go of everything. */
  #isOn(): boolean {
    if (!this.#isClosed && this.options.isOn()) return true;
    this.#snapshots.releaseAll();
    void this.cancel();
    return false;
  }

  #momentOf(sessionId: string, { open }: rules.Watch): rules.Moment {
    return { now: Date.now(), isExplaining: this.#jobs.has(explainKey(sessionId, open?.noteId)) };
  }

  #consider(capture: Capture): void {
    const { sessionId, turn, step } = capture;
    const { settings } = this.records.terms;
    const { hasDisplay } = this.options.changes;
    const moment = { turn, step, hasDisplay, isBusy: this.#jobs.hasIn(sessionId), now: Date.now() };
    const { watch } = this.records.session(sessionId);
    // Most steps end here, with no lock taken and nothing written.
    if (rules.onStep(watch, moment, settings)[0] === watch) return;

    this.#jobs.start(checkKey(sessionId), sessionId, async (signal) => {
      if (await this.caller.pause()) return;
      let verdict: rules.Verdict | undefined;
      await this.records.changeWatch(sessionId, (current) => {
        [current, verdict] = rules.onStep(current, moment, settings);
        return current;
      });
      if (verdict !== 'check') return;
      this.#announce();
      await this.#attempt(sessionId, signal, () => this.#check(sessionId, materialOf(capture), 'auto', signal));
    });
  }

  async #scopeOf(sessionId: string): Promise<Scope> {
    const conversation = await this.options.sessions.find(sessionId);
    return scopeOf(sessionId, conversation?.project);
  }

  #ask(question: Question): Promise<string> {
    return this.caller.ask(question, () => this.#isOn());
  }

  /** Resolves to whether there is a new note. */
  async #check(sessionId: string, material: Material, origin: Note['origin'], signal: AbortSignal): Promise<boolean> {
    const { snapshot, unsent, texts, turn } = material;
    const language = this.#language;
    const scope = await this.#scopeOf(sessionId);
    const prompt = checkPrompt(topicsToSend(this.records.topics, scope), language, unsent);
    const finding = parseFinding(await this.#ask({ sessionId, snapshot, prompt, signal }), texts);
    if (!finding || !this.#isOn()) return false;
    signal.throwIfAborted();

    // Compared under the lock, or two sessions could both show it.
    const topic = { line: finding.line, ...scope };
    const repeat = { isFound: false };
    await this.records.changeTopics((topics) => {
      repeat.isFound = isRepeat(topics, topic);
      return repeat.isFound ? topics : withTopic(topics, 'seen', topic);
    });
    if (repeat.isFound) return false;
    const explanationLanguage = finding.explanation === undefined ? undefined : language;
    const id = crypto.randomUUID();
    const note: Note = { id, ...finding, language, explanationLanguage, shownAt: Date.now(), turn, origin };
    const shownIn = this.#snapshots.get(sessionId)?.turn ?? turn;
    await this.records.changeWatch(sessionId, (watch) => rules.onNote(watch, note, shownIn));
    return true;
  }

  async #explain(sessionId: string, note: Note, signal: AbortSignal): Promise<void> {
    await this.#attempt(sessionId, signal, async () => {
      const language = this.#language;
      const pause = await this.caller.pause();
      if (pause?.kind === 'daily-cap') throw new CallFailure('daily-cap');
      if (pause) throw new CallFailure('error', describePause(pause));
      const conversation = await this.options.sessions.find(sessionId);
      const { snapshot, unsent } = materialOf(this.#snapshots.get(sessionId), conversation);
      const prompt = explanationPrompt(note, language, unsent);
      const explanation = parseExplanation(await this.#ask({ sessionId, snapshot, prompt, signal }));
      if (explanation === undefined) throw new CallFailure('error', 'The model gave no explanation.');
      await this.records.changeWatch(sessionId, (watch) => rules.onExplained(watch, note.id, explanation, language));
    });
  }

  /** Records a failure where the person will see it, and then resolves to undefined. Cancelling is no failure. */
  async #attempt<Result>(
    sessionId: string,
    signal: AbortSignal,
    work: () => Promise<Result>,
  ): Promise<Result | undefined> {
    try {
      return await work();
    } catch (error) {
      signal.throwIfAborted();
      const failure = toFailure(error);
      await this.records.changeSession(sessionId, (record) => ({ ...record, failure }));
      // That record may be the very one that failed.
      await this.records.changeToday((today) => ({ ...today, failure })).catch((cause: unknown) => this.#report(cause));
      return undefined;
    }
  }

  #announce(): void {
    this.options.changes.announce('observer');
  }

  #report(error: unknown): void {
    this.options.storage.report(`The observer could not go on: ${messageOf(error)}`);
  }
}
