import { messageOf } from '../contract/errors.js';
import type { CheckOutcome, Note, NoteLanguage, ObserverFailure } from '../contract/observer/index.js';
import { wholeCharacterCut } from '../contract/text.js';
import type { Sessions } from '../sessions/index.js';
import { CallFailure, describePause, type Caller, type Question } from './caller.js';
import { materialOf, type Material } from './material.js';
import { checkPrompt, explanationPrompt } from './prompts.js';
import type { Records } from './records.js';
import { ReplyReader } from './reply-reader.js';
import * as rules from './rules.js';
import type { Snapshots } from './snapshots.js';
import { isRepeat, scopeOf, topicsToSend, withTopic, type Scope } from './topics.js';

const MAX_DETAIL = 400;
/** Far past what is kept, so that no secret is cut in two before it is masked. */
const MAX_MASKED = 20_000;

/** What calls for a check. */
export type Cause = 'step' | 'turn-end' | 'person';

export interface EnquiryContext {
  sessions: Sessions;
  snapshots: Snapshots;
  language(): NoteLanguage;
  isOn(): boolean;
  report(error: unknown): void;
}

/** The two things that the observer asks a model, and what it stores of the replies. */
export class Enquiries {
  readonly #reader = new ReplyReader();

  constructor(
    private readonly context: EnquiryContext,
    private readonly records: Records,
    private readonly caller: Caller,
  ) {}

  /** Asks whether the person has missed something, and shows the note if it is new. */
  async check(sessionId: string, material: Material, cause: Cause, signal: AbortSignal): Promise<CheckOutcome> {
    const outcome = await this.#attempt(sessionId, signal, () => this.#findNote(sessionId, material, cause, signal));
    return outcome ?? 'failed';
  }

  /** Writes the explanation of a note, and stores it. */
  async explain(sessionId: string, note: Note, signal: AbortSignal): Promise<void> {
    await this.#attempt(sessionId, signal, async () => {
      const language = this.context.language();
      const pause = await this.caller.pause();
      if (pause?.kind === 'daily-cap') throw new CallFailure('daily-cap');
      if (pause) throw new CallFailure('error', describePause(pause));
      const conversation = await this.context.sessions.find(sessionId);
      const { snapshot, unsent } = materialOf(this.context.snapshots.get(sessionId), conversation?.turns);
      const prompt = explanationPrompt(note, language, unsent);
      const explanation = await this.#reader.explanation(await this.#ask({ sessionId, snapshot, prompt, signal }));
      signal.throwIfAborted();
      if (explanation === undefined) throw new CallFailure('error', 'The model gave no explanation.');
      await this.records.changeWatch(sessionId, (watch) => rules.onExplained(watch, note.id, explanation, language));
    });
  }

  async scopeOf(sessionId: string): Promise<Scope> {
    const conversation = await this.context.sessions.find(sessionId);
    return scopeOf(sessionId, conversation?.project);
  }

  close(): Promise<void> {
    return this.#reader.close();
  }

  #ask(question: Question): Promise<string> {
    return this.caller.ask(question, () => this.context.isOn());
  }

  async #findNote(sessionId: string, material: Material, cause: Cause, signal: AbortSignal): Promise<CheckOutcome> {
    const { snapshot, unsent, texts, turn } = material;
    const language = this.context.language();
    const scope = await this.scopeOf(sessionId);
    const prompt = checkPrompt(topicsToSend(this.records.topics, scope), language, unsent);
    const reading = await this.#reader.check(await this.#ask({ sessionId, snapshot, prompt, signal }), texts);
    if (reading.kind === 'none' || !this.context.isOn()) return 'none';
    signal.throwIfAborted();
    if (reading.kind === 'unreadable') throw new CallFailure('unreadable-reply', reading.words);
    const { finding } = reading;

    // Compared under the lock, or two sessions could both show it.
    const topic = { line: finding.line, ...scope };
    const repeat = { isFound: false };
    await this.records.changeTopics((topics) => {
      repeat.isFound = isRepeat(topics, topic);
      return repeat.isFound ? topics : withTopic(topics, 'seen', topic);
    });
    if (repeat.isFound) return 'none';
    const explanationLanguage = finding.explanation === undefined ? undefined : language;
    const id = crypto.randomUUID();
    const origin = cause === 'person' ? 'manual' : 'auto';
    const note: Note = { id, ...finding, language, explanationLanguage, shownAt: Date.now(), turn, origin };
    // A note on a turn's end often comes during the next, which must not lose its own for that.
    const shownIn = cause === 'turn-end' ? turn : (this.context.snapshots.get(sessionId)?.turn ?? turn);
    await this.records.changeWatch(sessionId, (watch) => rules.onNote(watch, note, shownIn));
    return 'note';
  }

  /** A provider's error may quote the key that it refused. */
  async #toFailure(error: unknown): Promise<ObserverFailure> {
    const kind = error instanceof CallFailure ? error.kind : 'error';
    // What cannot be masked is not stored, and the reason takes its place.
    const [detail = ''] = await this.#reader
      .mask([messageOf(error).slice(0, MAX_MASKED)])
      .catch((cause: unknown) => [messageOf(cause)]);
    return { at: Date.now(), kind, detail: detail.slice(0, wholeCharacterCut(detail, MAX_DETAIL)) };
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
      const failure = await this.#toFailure(error);
      await this.records.changeSession(sessionId, (record) => ({ ...record, failure }));
      // That record may be the very one that failed.
      await this.records
        .changeToday((today) => ({ ...today, failure }))
        .catch((cause: unknown) => this.context.report(cause));
      return undefined;
    }
  }
}
