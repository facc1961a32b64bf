import { KitError } from '../../../host/contract/errors.js';
import { MAX_UNSENT } from '../../../host/observer/material.js';
import type { SessionPort } from '../../../host/ports.js';
import type { LogEntry, SessionLog } from '../../../host/sessions/log.js';

interface FedLog extends SessionLog {
  entries: LogEntry[];
  turn: number;
  isInTurn: boolean;
  nextSeq: number;
  /** How much more it may take, in characters, before its start is dropped. */
  room: number;
}

type Unplaced<Entry> = Entry extends LogEntry ? Omit<Entry, 'seq' | 'time'> : never;

/** The client holds the conversations. These are copies, kept for the sessions that were fed last. */
export const MAX_FED_SESSIONS = 64;

/** What an entry weighs beside its text, in characters. */
const ENTRY_WEIGHT = 100;
const ROOM = 4 * MAX_UNSENT;

function textOf(entry: LogEntry): string {
  if (entry.type === 'message') return entry.message.text;
  return entry.type === 'reply' ? entry.text : '';
}

/** The end of a log that holds all that the observer reads, and the current turn. Turns with no words are left out. */
function tailOf(entries: LogEntry[]): LogEntry[] {
  const newestFirst: LogEntry[] = [];
  let characters = 0;
  let end: LogEntry[] = [];
  let isTurnKept = true;
  for (const entry of entries.toReversed()) {
    const text = textOf(entry);
    if (entry.type === 'turn-start') {
      if (isTurnKept) newestFirst.push(entry);
      isTurnKept = false;
    } else if (entry.type === 'turn-end') {
      end = [entry];
    } else if (characters <= MAX_UNSENT && text.trim() !== '') {
      newestFirst.push(...end.splice(0), entry);
      characters += text.length;
      isTurnKept = true;
    }
  }
  return newestFirst.reverse();
}

/** The conversations that an embedding client reports, in memory only. Only the end of a long one is kept. */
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
    const log = this.#logs.get(sessionId) ?? {
      isChildAgent: false,
      project: project ?? '',
      entries: [],
      turn: 0,
      isInTurn: false,
      nextSeq: 0,
      room: ROOM,
    };
    if (project !== undefined && project !== log.project)
      throw new KitError('INVALID_INPUT', "Invalid request: project must be that of the session's first event.");
    if (turn < log.turn)
      throw new KitError('INVALID_INPUT', `Invalid request: turn ${turn} is over; the session is in turn ${log.turn}.`);
    this.forget(sessionId);
    const [oldest] = this.#logs.keys();
    if (oldest !== undefined && this.#logs.size >= MAX_FED_SESSIONS) this.forget(oldest);
    this.#logs.set(sessionId, log);
    if (turn === log.turn) return;
    this.end(sessionId, false);
    log.turn = turn;
    log.isInTurn = true;
    this.#append(sessionId, { type: 'turn-start', turn });
  }

  /** Ends the turn unless it is over. One call, which names no path, stands for all that changed files. */
  end(sessionId: string, changedFiles: boolean): void {
    const log = this.#logs.get(sessionId);
    if (!log?.isInTurn) return;
    log.isInTurn = false;
    if (changedFiles)
      this.#append(sessionId, { type: 'tool-call', callId: '', name: '', effect: { kind: 'files', paths: [] } });
    this.#append(sessionId, { type: 'turn-end', isComplete: true });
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
    const log = this.#logs.get(sessionId);
    if (!log) return;
    const entry = { ...happening, seq: log.nextSeq++, time: Date.now() };
    log.entries.push(entry);
    log.room -= ENTRY_WEIGHT + textOf(entry).length;
    // As a new log, because the host keeps its reading of one for as long as that lives.
    if (log.room < 0 && entry.type !== 'tool-call' && entry.type !== 'turn-end')
      this.#logs.set(sessionId, { ...log, entries: tailOf(log.entries), room: ROOM });
    for (const listener of this.#listeners) listener(sessionId, entry);
  }
}
