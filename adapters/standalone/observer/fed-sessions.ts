import { KitError } from '../../../host/contract/errors.js';
import type { SessionPort } from '../../../host/ports.js';
import type { LogEntry, SessionLog } from '../../../host/sessions/log.js';

interface FedLog extends SessionLog {
  entries: LogEntry[];
  turn: number;
}

type Unplaced<Entry> = Entry extends LogEntry ? Omit<Entry, 'seq' | 'time'> : never;

/** The client holds the conversations. These are copies, kept for the sessions that were fed last. */
export const MAX_FED_SESSIONS = 64;

/** The conversations that an embedding client reports, in memory only. */
export class FedSessions {
  readonly #logs = new Map<string, FedLog>();
  readonly #listeners = new Set<(sessionId: string, entry: LogEntry) => void>();

  readonly port: SessionPort = {
    loaded: (sessionId) => this.#logs.get(sessionId),
    stored: () => Promise.resolve(undefined),
    title: () => Promise.resolve(undefined),
    isRunning: () => false,
    onIdle: () => () => undefined,
    existing: (sessionIds) => Promise.resolve(sessionIds.filter((id) => this.#logs.has(id))),
    onEntry: (listener) => {
      this.#listeners.add(listener);
      return () => this.#listeners.delete(listener);
    },
    onFork: () => () => undefined,
  };

  /** Starts the turn unless the session is in it already. */
  enter(sessionId: string, turn: number, project?: string): void {
    const log = this.#logs.get(sessionId) ?? { isChildAgent: false, project: project ?? '', entries: [], turn: 0 };
    if (project !== undefined && project !== log.project)
      throw new KitError('INVALID_INPUT', "Invalid request: project must be that of the session's first event.");
    if (turn < log.turn)
      throw new KitError('INVALID_INPUT', `Invalid request: turn ${turn} is over; the session is in turn ${log.turn}.`);
    this.forget(sessionId);
    const [oldest] = this.#logs.keys();
    if (oldest !== undefined && this.#logs.size >= MAX_FED_SESSIONS) this.forget(oldest);
    this.#logs.set(sessionId, log);
    if (turn === log.turn) return;
    if (log.turn > 0) this.#append(sessionId, { type: 'turn-end', isComplete: true });
    log.turn = turn;
    this.#append(sessionId, { type: 'turn-start', turn });
  }

  addMessage(sessionId: string, text: string): void {
    const id = crypto.randomUUID();
    this.#append(sessionId, { type: 'message', message: { id, author: 'person', text, images: [], attachments: [] } });
  }

  addReply(sessionId: string, text: string): void {
    this.#append(sessionId, { type: 'reply', messageId: crypto.randomUUID(), text });
  }

  forget(sessionId: string): void {
    this.#logs.delete(sessionId);
  }

  #append(sessionId: string, happening: Unplaced<LogEntry>): void {
    const entries = this.#logs.get(sessionId)?.entries ?? [];
    const entry = { ...happening, seq: entries.length, time: Date.now() };
    entries.push(entry);
    for (const listener of this.#listeners) listener(sessionId, entry);
  }
}
