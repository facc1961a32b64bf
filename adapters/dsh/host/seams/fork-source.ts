import { AsyncLocalStorage } from 'node:async_hooks';
import type { Context } from '../../cordis.js';
import { LogReader } from './log/reader.js';
import { isSide, liveSession, liveSessions, type Session } from './sessions.js';

/** Holds the source's id while the kit itself makes a fork. */
export const forkingFrom = new AsyncLocalStorage<string>();

const REMEMBERED_SESSIONS = 4;

/** A side conversation has all its source's turns and is newer, so it would otherwise always seem the likelier. */
function byLikelihood(a: LogReader, b: LogReader): number {
  return Number(isSide(a.header)) - Number(isSide(b.header)) || b.changedAt - a.changedAt;
}

/** Finds the session that a new one was forked from. */
export class ForkSources {
  readonly #ctx: Context;
  /** The stored sessions that were read last. A page can show one, and fork it, without DSH loading it. */
  #shown: LogReader[] = [];

  constructor(ctx: Context) {
    this.#ctx = ctx;
  }

  remember(stored: LogReader): void {
    const others = this.#shown.filter(({ header }) => header.id !== stored.header.id);
    this.#shown = [stored, ...others].slice(0, REMEMBERED_SESSIONS);
  }

  /**
   * Later 0.2 records no source, so it is the known session that began the fork's last turn at the same place and time.
   * Branches share turns, and then the one used last is taken.
   */
  of(fork: Session): string | undefined {
    const { id, parentSession, isSeeded } = fork.header;
    if (parentSession !== undefined || !isSeeded) return parentSession;
    const own = forkingFrom.getStore();
    if (own !== undefined) return own;

    const shared = LogReader.of(fork).entries.findLast(({ type }) => type === 'turn-start');
    if (!shared) return undefined;
    const sharesTurn = ({ entries }: LogReader): boolean =>
      entries.some(({ type, seq, time }) => type === shared.type && seq === shared.seq && time === shared.time);
    const loaded = liveSessions(this.#ctx).flatMap((session) => LogReader.ifRead(session) ?? []);
    const stored = this.#shown.filter(({ header }) => !liveSession(this.#ctx, header.id));
    const [source] = [...loaded, ...stored]
      .filter(({ header, isChildAgent }) => header.id !== id && !isChildAgent)
      .filter(sharesTurn)
      .sort(byLikelihood);
    return source?.header.id;
  }
}
