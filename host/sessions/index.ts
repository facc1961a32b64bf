import { KitError, messageOf } from '../contract/errors.js';
import type { SessionPort } from '../ports.js';
import { Conversation, type Turn } from './conversation.js';

/** Where a new session parted from another. */
export interface BranchNotice {
  parentId: string;
  childId: string;
  /** The first turn that the child does not share. */
  turn: number;
  /** The last position of the parent's log that the child shares, or -1. */
  seq: number;
  /** What the parent did after this time is no part of the child. */
  time: number;
}

type BranchListener = (notice: BranchNotice) => Promise<unknown>;

/** One reading of each conversation, for all features. */
export class Sessions {
  readonly #port: SessionPort | undefined;
  readonly #report: (problem: string) => void;
  readonly #branchListeners: BranchListener[] = [];
  /** By child. The runtime reports the kit's own forks too, and a fork again whenever it loads it. */
  readonly #announced = new Map<string, Promise<void>>();
  readonly #stopListening: (() => void) | undefined;

  constructor(port: SessionPort | undefined, report: (problem: string) => void) {
    this.#port = port;
    this.#report = report;
    this.#stopListening = port?.onFork((parentId, childId) => {
      const lastShared = this.loaded(childId)?.turns.at(-1);
      if (lastShared) void this.announceBranch(parentId, childId, lastShared);
    });
  }

  /** Synchronous. Undefined unless the runtime has the session in memory. */
  loaded(sessionId: string): Conversation | undefined {
    const log = this.#port?.loaded(sessionId);
    return log && Conversation.of(log);
  }

  async find(sessionId: string): Promise<Conversation | undefined> {
    const log = this.#port?.loaded(sessionId) ?? (await this.#port?.stored(sessionId));
    return log && Conversation.of(log);
  }

  async read(sessionId: string): Promise<Conversation> {
    const conversation = await this.find(sessionId);
    if (!conversation) throw new KitError('SESSION_NOT_FOUND', `There is no session ${sessionId}.`);
    return conversation;
  }

  isRunning(sessionId: string): boolean {
    return this.#port?.isRunning(sessionId) ?? false;
  }

  /** Those of the sessions that are neither deleted nor archived. */
  async existing(sessionIds: string[]): Promise<Set<string>> {
    return new Set(await this.#port?.existing(sessionIds));
  }

  /** A feature inherits its state here. The kit's own branches wait for it before their first step. */
  onBranch(listener: BranchListener): void {
    this.#branchListeners.push(listener);
  }

  /** Tells every feature, once for each child. Never rejects. */
  announceBranch(parentId: string, childId: string, lastShared: Turn | undefined): Promise<void> {
    const announced = this.#announced.get(childId) ?? this.#announce(parentId, childId, lastShared);
    this.#announced.set(childId, announced);
    return announced;
  }

  async close(): Promise<void> {
    this.#stopListening?.();
    await Promise.all(this.#announced.values());
  }

  async #announce(parentId: string, childId: string, lastShared: Turn | undefined): Promise<void> {
    const { number = 0, endSeq = -1, endedAt = 0 } = lastShared ?? {};
    const notice: BranchNotice = { parentId, childId, turn: number + 1, seq: endSeq, time: endedAt };
    const results = await Promise.allSettled(this.#branchListeners.map(async (listener) => listener(notice)));
    for (const result of results) {
      if (result.status === 'fulfilled') continue;
      this.#report(`The branch ${childId} did not inherit everything: ${messageOf(result.reason)}`);
    }
  }
}
