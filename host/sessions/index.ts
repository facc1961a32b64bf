import { KitError, messageOf } from '../contract/errors.js';
import { problemOf, type Problem } from '../contract/wording/problems.js';
import { Turns } from '../storage/turns.js';
import { Conversation, type Message, type Turn } from './conversation.js';
import { Gate } from './gate.js';
import type { LogEntry, SessionLog } from './log.js';
import type { ForkKind, GatePort, MessagePort, Prompt, SessionPort } from './ports.js';
import { projectAt, projectOf } from './projects.js';

/** Where a new session parted from another. */
export interface BranchNotice extends ForkKind {
  parentId: string;
  childId: string;
  /** The first turn that the child does not share. */
  turn: number;
  /** The last position of the parent's log that the child shares, or -1. */
  seq: number;
  /** What the parent did after this time is no part of the child. */
  time: number;
}

const ANNOUNCED = [
  'turn-start',
  'turn-end',
  'question',
  'question-end',
  'withdrawn',
  'goal',
  'approval',
  'plan-feedback',
  'idle',
] as const;
type Announced = (typeof ANNOUNCED)[number];

const isAnnounced = (type: string): type is Announced => ANNOUNCED.includes(type as Announced);

/** Something that has just happened in a main session. Child agents are never announced. */
export type SessionNotice = { sessionId: string; turn: Turn } & (
  { type: Announced } | { type: 'message'; message: Message }
);

type BranchListener = (notice: BranchNotice) => Promise<unknown>;

interface Ports {
  sessions?: SessionPort;
  messages?: MessagePort;
  guidance?: GatePort;
}

/** One reading of each conversation, for all features. */
export class Sessions {
  readonly gate: Gate;
  readonly #messages: MessagePort | undefined;
  /** By session, so that two sends of one request cannot both find that it is new. */
  readonly #sending = new Turns();
  readonly #port: SessionPort | undefined;
  readonly #report: (problem: Problem) => void;
  /** The reads of stored sessions that are under way. */
  readonly #reading = new Map<string, Promise<SessionLog | undefined>>();
  readonly #branchListeners: BranchListener[] = [];
  /** By child. The runtime reports the kit's own forks too, and a fork again whenever it loads it. */
  readonly #announced = new Map<string, Promise<void>>();
  readonly #listeners: ((notice: SessionNotice) => unknown)[] = [];
  readonly #disposers: ((() => void) | undefined)[];

  constructor({ sessions: port, messages, guidance }: Ports, report: (problem: Problem) => void) {
    this.gate = new Gate(guidance, report);
    this.#messages = messages;
    this.#port = port;
    this.#report = report;
    this.#disposers = [
      port?.onEntry((sessionId, entry) => this.#notify(sessionId, entry)),
      port?.onIdle((sessionId) => this.#notify(sessionId, { type: 'idle' })),
      port?.onFork((parentId, childId, kind) => {
        const lastShared = this.loaded(childId)?.turns.at(-1);
        return lastShared && this.announceBranch(parentId, childId, lastShared, kind);
      }),
    ];
  }

  /** Synchronous. Undefined unless the runtime has the session in memory. */
  loaded(sessionId: string): Conversation | undefined {
    const log = this.#port?.loaded(sessionId);
    return log && Conversation.of(log);
  }

  /** Does not load the session. Callers that ask at the same time, as a page's do, share one read. */
  async find(sessionId: string): Promise<Conversation | undefined> {
    const loaded = this.loaded(sessionId);
    if (loaded || !this.#port) return loaded;
    const reading =
      this.#reading.get(sessionId) ?? this.#port.stored(sessionId).finally(() => this.#reading.delete(sessionId));
    this.#reading.set(sessionId, reading);
    const stored = await reading;
    // A session that was loaded meanwhile may have gone on.
    return this.loaded(sessionId) ?? (stored && Conversation.of(stored));
  }

  async read(sessionId: string): Promise<Conversation> {
    if (this.#port?.refresh) await this.#port.refresh(sessionId);
    const conversation = await this.find(sessionId);
    if (!conversation) throw new KitError('SESSION_NOT_FOUND', `There is no session ${sessionId}.`);
    return conversation;
  }

  /** The project of a session's folder, if that is there. */
  projectAt(folder: string): Promise<string | undefined> {
    return projectAt(folder, this.#ceilingOf(folder));
  }

  projectOf(folder: string): Promise<string> {
    return projectOf(folder, this.#ceilingOf(folder));
  }

  async titleOf(sessionId: string): Promise<string | undefined> {
    return this.#port?.title(sessionId);
  }

  isRunning(sessionId: string): boolean {
    return this.#port?.isRunning(sessionId) ?? false;
  }

  /** Those of the sessions that are neither deleted nor archived. */
  async existing(sessionIds: string[]): Promise<Set<string>> {
    return new Set(await this.#port?.existing(sessionIds));
  }

  /**
   * Sends a message as the person's, behind any running turn, and loads the session if need be.
   * Idempotent by `requestId`, also after a restart, since the session's own log is what remembers it.
   */
  send(sessionId: string, prompt: Omit<Prompt, 'images'>): Promise<void> {
    return this.#sending.take(sessionId, async () => {
      const port = this.#messages;
      if (!port)
        throw new KitError('AGENT_UNREACHABLE', 'This host cannot send messages to an agent.', {
          params: { reason: 'cannot-send' },
        });
      const { isChildAgent } = await this.read(sessionId);
      if (isChildAgent)
        throw new KitError('AGENT_UNREACHABLE', 'A child agent takes no messages from you.', {
          params: { reason: 'child-agent' },
        });
      try {
        if (await port.hasReceived(sessionId, prompt.requestId)) return;
        await port.send(sessionId, { ...prompt, images: [] });
      } catch (cause) {
        throw new KitError('AGENT_UNREACHABLE', `The message was not sent: ${messageOf(cause)}`, { cause });
      }
    });
  }

  /** Listeners start before the runtime goes on, and what they throw is reported. */
  onNotice(listener: (notice: SessionNotice) => unknown): void {
    this.#listeners.push(listener);
  }

  /** A feature inherits its state here. A branch waits for it before its first step. */
  onBranch(listener: BranchListener): void {
    this.#branchListeners.push(listener);
  }

  /** Tells every feature, once for each child. Never rejects. */
  announceBranch(parentId: string, childId: string, lastShared: Turn | undefined, kind?: ForkKind): Promise<void> {
    const announced = this.#announced.get(childId) ?? this.#announce(parentId, childId, lastShared, kind);
    this.#announced.set(childId, announced);
    return announced;
  }

  async close(): Promise<void> {
    for (const dispose of this.#disposers) dispose?.();
    this.gate.close();
    await Promise.all([...this.#announced.values(), this.#sending.idle()]);
  }

  #ceilingOf(folder: string): string | undefined {
    return this.#port?.foldersAreProjects ? folder : undefined;
  }

  #noticeOf(sessionId: string, entry: LogEntry | { type: 'idle' }): SessionNotice | undefined {
    const turn = this.loaded(sessionId)?.turns.at(-1);
    if (!turn) return undefined;
    if (entry.type !== 'message') return isAnnounced(entry.type) ? { sessionId, turn, type: entry.type } : undefined;
    const message = turn.messages.findLast(({ id }) => id === entry.message.id);
    return message && { sessionId, turn, type: entry.type, message };
  }

  #notify(sessionId: string, entry: LogEntry | { type: 'idle' }): void {
    const notice = this.#noticeOf(sessionId, entry);
    if (!notice) return;
    for (const listener of this.#listeners) {
      new Promise((resolve) => resolve(listener(notice))).catch((error: unknown) => {
        this.#report(
          problemOf(
            { en: `An event of the session ${sessionId} was not handled`, zh: `会话 ${sessionId} 的一个事件未被处理` },
            error,
          ),
        );
      });
    }
  }

  async #announce(parentId: string, childId: string, lastShared: Turn | undefined, kind?: ForkKind): Promise<void> {
    const { number = 0, endSeq = -1, endedAt = 0 } = lastShared ?? {};
    const notice: BranchNotice = { ...kind, parentId, childId, turn: number + 1, seq: endSeq, time: endedAt };
    const results = await Promise.allSettled(this.#branchListeners.map(async (listener) => listener(notice)));
    for (const result of results) {
      if (result.status === 'fulfilled') continue;
      this.#report(
        problemOf(
          { en: `The branch ${childId} did not inherit everything`, zh: `分支 ${childId} 未能继承全部记录` },
          result.reason,
        ),
      );
    }
  }
}
