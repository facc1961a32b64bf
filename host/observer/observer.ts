import { setImmediate as nextTask } from 'node:timers/promises';
import { KitError } from '../contract/errors.js';
import type { NoteAction, NoteLanguage, ObserverSession } from '../contract/observer/index.js';
import { problemOf } from '../contract/wording/problems.js';
import type { FeatureOptions } from '../feature.js';
import type { Turn } from '../sessions/conversation.js';
import type { BranchNotice, SessionNotice } from '../sessions/index.js';
import { describePause, pauseParams, type Caller } from './caller.js';
import { changedFiles, type TurnHistory } from './changed-files.js';
import { Enquiries } from './enquiries.js';
import { Jobs } from './jobs.js';
import { materialOf, type Material } from './material.js';
import type { MainRequest } from './port.js';
import type { Records } from './records.js';
import * as rules from './rules.js';
import { Snapshots } from './snapshots.js';
import { afterAction, teaches } from './topics.js';
import { WaitingChecks, type DueCheck } from './waiting-checks.js';

const OUTCOME_MS = 10 * 60_000;

const checkKey = (sessionId: string): string => `check ${sessionId}`;
const explainKey = (sessionId: string, noteId = ''): string => `explain ${sessionId} ${noteId}`;

/** Runs the rules on what the runtime and the person do, and starts the enquiries that they call for. */
export class Observer {
  /** The language of the page that last spoke. */
  interfaceLanguage: NoteLanguage = 'en';

  readonly #snapshots = new Snapshots();
  readonly #waiting = new WaitingChecks();
  readonly #jobs = new Jobs((sessionId, error) => {
    if (error !== undefined) this.#report(error);
    this.#announce(sessionId);
    const due = this.#waiting.take(sessionId);
    if (due) this.#consider(due);
  });
  readonly #enquiries: Enquiries;
  #isClosed = false;
  #wasPaused = false;

  constructor(
    private readonly options: FeatureOptions,
    private readonly records: Records,
    private readonly caller: Caller,
    private readonly history: TurnHistory,
  ) {
    const context = {
      sessions: options.sessions,
      snapshots: this.#snapshots,
      language: () => this.#language,
      isOn: () => this.#isOn(),
      report: (error: unknown) => this.#report(error),
    };
    this.#enquiries = new Enquiries(context, records, caller);
  }

  /** Called in the main loop's way, so it only takes a reference and decides later. */
  onRequest(request: MainRequest): void {
    const { sessionId, turn, step } = request;
    const earlier = this.#snapshots.get(sessionId);
    const kept = { ...request, seq: this.options.sessions.loaded(sessionId)?.turns.at(-1)?.endSeq ?? -1 };
    this.#snapshots.keep(kept);
    if (earlier?.turn === turn && earlier.step === step) return;
    setImmediate(() => this.#consider({ sessionId, turn, step, material: () => materialOf(kept) }));
  }

  /** A page is open, so the checks that waited for one can run. */
  onDisplay(): void {
    for (const due of this.#waiting.takeAll()) this.#consider(due);
  }

  async onNotice(notice: SessionNotice): Promise<void> {
    if (notice.type === 'turn-end') return this.#onTurnEnd(notice.sessionId, notice.turn);
    const isInput = notice.type === 'message' && ['typed', 'continuation', 'answer'].includes(notice.message.kind);
    const rule = notice.type === 'turn-start' ? rules.onTurnStart : isInput && rules.onInput;
    if (!rule || !this.records.session(notice.sessionId).watch.open || !this.#isOn()) return;
    if (await this.records.changeWatch(notice.sessionId, rule)) this.#announce(notice.sessionId);
  }

  /** A branch can reread the notes on the turns that it shares. */
  async onBranch({ parentId, childId, turn, time }: BranchNotice): Promise<void> {
    const notes = this.records
      .session(parentId)
      .watch.notes.filter((note) => (note.turn === undefined ? note.shownAt <= time : note.turn < turn));
    if (notes.length === 0) return;
    await this.records.changeWatch(childId, (watch) => (watch.notes.length > 0 ? watch : { ...watch, notes }));
    this.#announce(childId);
  }

  async stateOf(sessionId: string): Promise<ObserverSession> {
    const account = await this.caller.account();
    const { watch, usage, failure, isFailing, lastManual } = this.records.session(sessionId);
    const manualOutcome = lastManual && Date.now() - lastManual.at < OUTCOME_MS ? lastManual.outcome : undefined;
    return {
      ...account,
      view: this.#isOn() ? rules.viewOf(watch, this.#momentOf(sessionId, watch)) : undefined,
      isChecking: this.#jobs.has(checkKey(sessionId)),
      outcome: isFailing ? 'failed' : manualOutcome,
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
      const topic = { line: note.line, ...(await this.#enquiries.scopeOf(sessionId)) };
      await this.records.changeTopics((topics) => afterAction(topics, action, topic));
    }
    const changed = await this.records.changeWatch(sessionId, rule);
    if (changed?.open?.stage === 'explaining')
      this.#jobs.start(explainKey(sessionId, noteId), sessionId, (signal) =>
        this.#enquiries.explain(sessionId, note, signal),
      );
    this.#announce(sessionId);
    return changed !== undefined;
  }

  /** Starts a check whatever the interval, the turn's limit and the backoff say. */
  async checkNow(sessionId: string): Promise<void> {
    const pause = await this.caller.pause();
    if (pause) throw new KitError('OBSERVER_PAUSED', describePause(pause), { params: pauseParams(pause) });
    const conversation = await this.options.sessions.read(sessionId);
    const material = materialOf(this.#snapshots.get(sessionId), conversation.turns);
    if (conversation.isChildAgent)
      throw new KitError('OBSERVER_NOTHING_TO_CHECK', 'Child agents are not observed.', {
        params: { reason: 'child-not-observed' },
      });
    if (!material.snapshot && !material.unsent)
      throw new KitError('OBSERVER_NOTHING_TO_CHECK', 'Nothing has been said in this session yet.');
    if (this.#jobs.has(checkKey(sessionId))) throw new KitError('OBSERVER_BUSY', 'A check is already running.');

    const begun = this.records.changeSession(sessionId, (record) => ({
      ...record,
      watch: rules.onInterest(record.watch),
      isFailing: undefined,
      lastManual: undefined,
    }));
    // This check reads all that a waiting one would.
    this.#waiting.take(sessionId);
    this.#jobs.start(checkKey(sessionId), sessionId, async (signal) => {
      await begun;
      const outcome = await this.#enquiries.check(sessionId, material, 'person', signal);
      await this.records.changeSession(sessionId, (record) => ({ ...record, lastManual: { at: Date.now(), outcome } }));
    });
    this.#announce(sessionId);
    // Where nothing can be saved, the person would otherwise never hear why no check ran.
    await begun;
  }

  /** Stops what is under way, in one session or in all. */
  cancel(sessionId?: string): Promise<void> {
    return this.#jobs.cancel(sessionId);
  }

  release(sessionId: string): void {
    this.#snapshots.release(sessionId);
    this.#waiting.take(sessionId);
    void this.cancel(sessionId);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#snapshots.releaseAll();
    this.#waiting.takeAll();
    await this.cancel();
    await this.#enquiries.close();
  }

  get #language(): NoteLanguage {
    const { language } = this.records.terms.settings;
    return language === 'auto' ? this.interfaceLanguage : language;
  }

  /** Whoever first finds the feature off lets go of everything. */
  #isOn(): boolean {
    if (!this.#isClosed && this.options.isOn()) return true;
    this.#snapshots.releaseAll();
    this.#waiting.takeAll();
    void this.cancel();
    return false;
  }

  #momentOf(sessionId: string, { open }: rules.Watch): rules.Moment {
    return { now: Date.now(), isExplaining: this.#jobs.has(explainKey(sessionId, open?.noteId)) };
  }

  async #onTurnEnd(sessionId: string, turn: Turn): Promise<void> {
    const { sessions } = this.options;
    const conversation = sessions.loaded(sessionId);
    // A turn that was stopped, or that failed, has no final answer to read.
    if (!conversation || !turn.isComplete || turn.toolUses.length === 0) return;
    // Taken now, before the next turn's first request replaces it.
    const kept = this.#snapshots.get(sessionId);
    await nextTask();
    if (!this.#isOn() || !this.records.terms.settings.checkAtTurnEnd) return;
    if (!(await changedFiles(this.history, sessionId, conversation.project, turn))) return;
    if (!sessions.loaded(sessionId)) return;
    const material = (): Material => materialOf(kept, conversation.turns.slice(0, turn.index + 1));
    this.#consider({ sessionId, turn: turn.number, step: 'end', material });
  }

  /** Starts a check, keeps it for later or drops it. Never throws. */
  #consider(due: DueCheck): void {
    try {
      if (!this.#isOn()) return;
      const { sessionId, turn, step } = due;
      const { hasDisplay } = this.options.changes;
      const occasion = { turn, step, hasDisplay, isBusy: this.#jobs.hasIn(sessionId), now: Date.now() };
      const { watch } = this.records.session(sessionId);
      const [next, verdict] = rules.onOccasion(watch, occasion, this.records.terms.settings);
      if (verdict === 'no-display') this.#waiting.forPage(due);
      else if (verdict === 'busy' && step === 'end') this.#waiting.forCall(due);
      // Most steps end here, with no lock taken and nothing written.
      if (next === watch) return;
      this.#jobs.start(checkKey(sessionId), sessionId, (signal) => this.#checkIfAllowed(due, occasion, signal));
    } catch (error) {
      this.#report(error);
    }
  }

  async #checkIfAllowed(due: DueCheck, occasion: rules.Occasion, signal: AbortSignal): Promise<void> {
    const { sessionId, step } = due;
    if (await this.caller.pause()) return;
    const { settings } = this.records.terms;
    let verdict: rules.Verdict | undefined;
    await this.records.changeWatch(sessionId, (current) => {
      const [next, decided] = rules.onOccasion(current, occasion, settings);
      verdict = decided;
      return next;
    });
    if (verdict !== 'check') return;
    this.#announce(sessionId);
    const outcome = await this.#enquiries.check(
      sessionId,
      due.material(),
      step === 'end' ? 'turn-end' : 'step',
      signal,
    );
    const isFailing = outcome === 'failed' || undefined;
    await this.records.changeSession(sessionId, (record) =>
      record.isFailing === isFailing && !record.lastManual ? record : { ...record, isFailing, lastManual: undefined },
    );
  }

  /** One session's calls can pause all, and then each must hear of it. */
  #announce(sessionId: string): void {
    const { settings, today, pause } = this.records.terms;
    const isPaused = pause !== undefined || today.usage.calls >= settings.dailyCalls;
    this.options.changes.announce('observer', isPaused === this.#wasPaused ? sessionId : undefined);
    this.#wasPaused = isPaused;
  }

  #report(error: unknown): void {
    this.options.storage.report(problemOf({ en: 'The observer could not go on', zh: '观察者无法继续' }, error));
  }
}
