import { KitError } from '../../host/contract/errors.js';
import type { RecordStore, Storage } from '../../host/storage/record-store.js';
import { Turns } from '../../host/storage/turns.js';
import type { Application } from './application.js';
import { effectOf } from './effects.js';
import type { Hooks } from './hooks.js';
import { journalStore, type Journal } from './journal.js';
import { ChatSession } from './session.js';
import type { ChatMessage } from './types.js';

/** Beyond those that are at work. Any other is read again from the application and its journal. */
export const MAX_IDLE_SESSIONS = 32;

export interface Opened {
  session: ChatSession;
  messages: readonly ChatMessage[];
}

/** The sessions that are in memory. */
export class SessionPool {
  /** The one used last comes last. */
  readonly #sessions = new Map<string, ChatSession>();
  /** Those that have had a turn or a message from the kit. The others may change unseen, and are read each time. */
  readonly #followed = new WeakSet<ChatSession>();
  /** Those whose journal is being written, and whether it has changed since that began. */
  readonly #saving = new Map<ChatSession, { isOutdated: boolean; saved: Promise<void> }>();
  readonly #journals: RecordStore<Journal>;
  /** By session, so that an older reading never overtakes a newer one. */
  readonly #readings = new Turns();

  constructor(
    private readonly application: Application,
    private readonly hooks: Hooks,
    storage: Storage,
  ) {
    this.#journals = journalStore(storage);
  }

  /** A session of which the kit sees every turn. */
  loaded(sessionId: string): ChatSession | undefined {
    const session = this.#sessions.get(sessionId);
    return session && this.#followed.has(session) ? session : undefined;
  }

  inOrder<Result>(sessionId: string, work: () => Result | Promise<Result>): Promise<Result> {
    return this.#readings.take(sessionId, async () => work());
  }

  /** Reads a session. One in a turn is left as it is, since a reply may be half written. */
  find(sessionId: string): Promise<Opened | undefined> {
    return this.inOrder(sessionId, () => this.#find(sessionId));
  }

  /** Reads and loads a session. `work` runs before any other reading of it. */
  open<Result>(sessionId: string, work: (opened: Opened) => Result): Promise<Result> {
    return this.inOrder(sessionId, async () => {
      const opened = await this.#find(sessionId);
      if (!opened)
        throw new KitError('SESSION_NOT_FOUND', `The application's function read has no session ${sessionId}.`);
      this.#followed.add(opened.session);
      return work(opened);
    });
  }

  /** Gives a new fork its journal, in place of whatever was made of its messages meanwhile. */
  adopt(sessionId: string, journal: Journal): Promise<void> {
    return this.inOrder(sessionId, async () => {
      await this.#journals.update(sessionId, () => journal);
      this.#sessions.delete(sessionId);
    });
  }

  /** Never rejects: the store shows a failure in the status, and the turn goes on from memory. */
  save(session: ChatSession): Promise<void> {
    if (!this.application.has('read')) return Promise.resolve();
    const running = this.#saving.get(session);
    if (running) {
      running.isOutdated = true;
      return running.saved;
    }
    const saving = { isOutdated: true, saved: Promise.resolve() };
    this.#saving.set(session, saving);
    const write = async (): Promise<void> => {
      while (saving.isOutdated) {
        saving.isOutdated = false;
        await this.#journals.update(session.id, () => session.journal).catch(() => undefined);
      }
      this.#saving.delete(session);
    };
    saving.saved = write();
    return saving.saved;
  }

  async idle(): Promise<void> {
    await Promise.all([...this.#saving.values()].map(({ saved }) => saved));
    await this.#journals.idle();
  }

  async #find(sessionId: string): Promise<Opened | undefined> {
    const { application } = this;
    // With nothing to read, each step's own messages say what the conversation is.
    const transcript = application.has('read') ? await application.read(sessionId) : { messages: undefined };
    const known = this.#sessions.get(sessionId);
    if (!transcript) {
      if (known && !known.isRunning) this.#release(known);
      return undefined;
    }
    const { messages } = transcript;
    if (known && !known.isRunning) {
      known.moveTo(application.folderOf(sessionId) ?? '', messages);
      if (messages) known.catchUp(messages);
    }
    const session = known ?? this.#load(sessionId, messages);
    this.#keep(session);
    return { session, messages: messages ?? [] };
  }

  #load(id: string, messages: readonly ChatMessage[] | undefined): ChatSession {
    const { application, hooks } = this;
    return new ChatSession(
      {
        id,
        folder: application.folderOf(id) ?? '',
        effectOf: (call, folder) => effectOf(call, application.options.effects ?? {}, folder),
        onEntry: (entry) => hooks.entries.forEach((listener) => listener(id, entry)),
      },
      messages && this.#journals.read(id),
      messages ?? [],
    );
  }

  #keep(session: ChatSession): void {
    this.#sessions.delete(session.id);
    this.#sessions.set(session.id, session);
    const isIdle = (each: ChatSession): boolean =>
      !each.isRunning && each.outbox.length === 0 && !this.#saving.has(each);
    for (const old of [...this.#sessions.values()].filter(isIdle).slice(0, -MAX_IDLE_SESSIONS)) this.#release(old);
  }

  #release({ id }: ChatSession): void {
    this.#sessions.delete(id);
    for (const listener of this.hooks.closed) listener(id);
  }
}
