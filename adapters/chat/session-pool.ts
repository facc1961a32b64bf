import { KitError } from '../../host/contract/errors.js';
import type { Storage } from '../../host/storage/record-store.js';
import { Turns } from '../../host/storage/turns.js';
import type { Application } from './application.js';
import type { Copy } from './copies.js';
import { effectOf } from './effects.js';
import type { Hooks } from './hooks.js';
import { JournalStore } from './journal-store.js';
import type { Journal } from './journal.js';
import { ChatSession } from './session.js';
import type { ChatMessage } from './types.js';

/** Beyond those that are at work. Any other is read again from the application and its journal. */
export const MAX_IDLE_SESSIONS = 32;

export interface Opened {
  session: ChatSession;
  /** The application's own, with all their fields. */
  messages: readonly ChatMessage[];
}

export interface PoolOptions {
  application: Application;
  hooks: Hooks;
  storage: Storage;
  announce: (sessionId: string) => void;
}

/** The sessions that are in memory. */
export class SessionPool {
  /** The one used last comes last. */
  readonly #sessions = new Map<string, ChatSession>();
  /** Those that have had a turn or a message from the kit. The others may change unseen, and are read each time. */
  readonly #followed = new WeakSet<ChatSession>();
  /** Those whose journal is being written, and whether it has changed since that began. */
  readonly #saving = new Map<ChatSession, { isOutdated: boolean; saved: Promise<void> }>();
  readonly #journals: JournalStore;
  /** By session, so that an older reading never overtakes a newer one. */
  readonly #readings = new Turns();
  /** The readings that have not begun. Those who ask meanwhile share one, since `read` may be slow. */
  readonly #queued = new Map<string, Promise<Opened | undefined>>();

  constructor(private readonly options: PoolOptions) {
    this.#journals = new JournalStore(options.storage);
  }

  /** A session of which the kit sees every turn. */
  loaded(sessionId: string): ChatSession | undefined {
    const session = this.#sessions.get(sessionId);
    return session && this.#followed.has(session) ? session : undefined;
  }

  inOrder<Result>(sessionId: string, work: () => Result | Promise<Result>): Promise<Result> {
    return this.#readings.take(sessionId, async () => work());
  }

  /** Reads a session. The new messages of one in a turn are left to that turn, since a reply may be half written. */
  find(sessionId: string): Promise<Opened | undefined> {
    const reading =
      this.#queued.get(sessionId) ??
      this.inOrder(sessionId, () => {
        this.#queued.delete(sessionId);
        return this.#find(sessionId);
      });
    this.#queued.set(sessionId, reading);
    return reading;
  }

  /** Reads and loads a session. `work` runs before any other reading of it. */
  open<Result>(sessionId: string, work: (opened: Opened) => Result | Promise<Result>): Promise<Result> {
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
      await this.#journals.write(sessionId, journal);
      this.#sessions.delete(sessionId);
    });
  }

  /** Never rejects: the store shows a failure in the status, and the turn goes on from memory. */
  save(session: ChatSession): Promise<void> {
    if (!this.options.application.has('read')) return Promise.resolve();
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
        await this.#journals.write(session.id, session.journal).catch(() => undefined);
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
    const { application, announce } = this.options;
    // With nothing to read, each step's own messages say what the conversation is.
    const transcript = application.has('read') ? await application.read(sessionId) : { messages: undefined };
    const known = this.#sessions.get(sessionId);
    if (!transcript) {
      if (known && !known.isRunning) this.#release(known);
      return undefined;
    }
    const { messages } = transcript;
    const copies = messages && (await application.copy(sessionId, messages, known?.messages ?? []));
    const folder = known?.isRunning ? known.folder : (application.folderOf(sessionId) ?? '');
    const session = known ?? (await this.#load(sessionId, folder, copies));
    const { shiftCount } = session;
    await session.follow(copies ?? session.messages, folder);
    if (copies && !session.isRunning) await session.catchUp();
    if (session.shiftCount > shiftCount) announce(sessionId);
    this.#keep(session);
    return { session, messages: messages ?? [] };
  }

  async #load(id: string, folder: string, messages: readonly Copy[] | undefined): Promise<ChatSession> {
    const { application, hooks } = this.options;
    return ChatSession.load(
      {
        id,
        folder,
        effectOf: (call, within) => effectOf(call, application.options.effects ?? {}, within),
        onEntry: (entry) => hooks.entries.forEach((listener) => listener(id, entry)),
      },
      messages && (await this.#journals.read(id)),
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
    for (const listener of this.options.hooks.closed) listener(id);
  }
}
