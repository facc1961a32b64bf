import { AsyncLocalStorage } from 'node:async_hooks';
import type { Context } from '../../cordis.js';
import { eventsOf, type Session } from '../seams/sessions.js';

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

  const shared = eventsOf(fork).findLast(({ type }) => type === 'turn/start');
  if (!shared) return undefined;
  const loaded = (ctx.get('sessions') as { list?(): Session[] } | undefined)?.list?.() ?? [];
  const [source] = loaded
    .filter(({ header }) => header.id !== id && header.origin === undefined)
    .map((session) => ({ id: session.header.id, events: eventsOf(session) }))
    .filter(({ events }) => events[shared.seq]?.type === shared.type && events[shared.seq]?.time === shared.time)
    .sort((a, b) => (b.events.at(-1)?.time ?? 0) - (a.events.at(-1)?.time ?? 0));
  return source?.id;
}
