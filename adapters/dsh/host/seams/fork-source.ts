import { AsyncLocalStorage } from 'node:async_hooks';
import type { Context } from '../../cordis.js';
import { LogReader } from './log/reader.js';
import { liveSessions, type Session } from './sessions.js';

/** Holds the source's id while the kit itself makes a fork. */
export const forkingFrom = new AsyncLocalStorage<string>();

/**
 * The session that a new one was forked from. Later 0.2 records none, so it is the loaded session that began the
 * fork's last turn at the same place and time. Branches share turns, and then the one used last is taken.
 */
export function sourceOfFork(ctx: Context, fork: Session): string | undefined {
  const { id, parentSession, isSeeded } = fork.header;
  if (parentSession !== undefined || !isSeeded) return parentSession;
  const own = forkingFrom.getStore();
  if (own !== undefined) return own;

  const shared = LogReader.of(fork).entries.findLast(({ type }) => type === 'turn-start');
  if (!shared) return undefined;
  const sharesTurn = ({ entries }: LogReader): boolean =>
    entries.some(({ type, seq, time }) => type === shared.type && seq === shared.seq && time === shared.time);
  const [source] = liveSessions(ctx)
    .filter(({ header }) => header.id !== id && header.origin === undefined)
    .map((session) => LogReader.of(session))
    .filter(sharesTurn)
    .sort((a, b) => b.changedAt - a.changedAt);
  return source?.header.id;
}
