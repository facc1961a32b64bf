import type { Context } from '../../cordis.js';
import type { SessionEvent, SessionHeader, SessionSnapshot } from './sessions.js';

interface SessionQuery {
  /** In 0.2. Lends a log until the loan is disposed. What it holds never changes. */
  observeSession?(id: string, options: { projectionMode: 'none' }): Promise<SessionSnapshot & Disposable>;
  readSession(id: string): Promise<{ session: SessionHeader; events: SessionEvent[] }>;
  readTitle(id: string): Promise<{ title: string } | undefined>;
  listSessions(): Promise<{ header: SessionHeader }[]>;
}

interface Persistence {
  /** In 0.1. Rejects in the same way for a missing log as for a broken one. */
  inspect?(id: string): Promise<{ meta: SessionHeader; events: readonly SessionEvent[] }>;
}

export function sessionQuery(ctx: Context): SessionQuery | undefined {
  return ctx.get('sessionQuery') as SessionQuery | undefined;
}

/**
 * DSH keeps the logs that it parsed last, such as the one that a page has just opened, and checks each against its
 * file before lending it. `readSession` gives the same events, but copies and validates every one, several times over.
 */
async function borrow(ctx: Context, query: SessionQuery, sessionId: string): Promise<SessionSnapshot> {
  if (query.observeSession) {
    const loan = await query.observeSession(sessionId, { projectionMode: 'none' });
    const { header, events } = loan;
    loan[Symbol.dispose]();
    return { header, events };
  }
  const persistence = ctx.get('sessionPersistence') as Persistence | undefined;
  // After a failure, `readSession` says what kind it is.
  const inspected = await persistence?.inspect?.(sessionId).catch(() => undefined);
  if (inspected) return { header: inspected.meta, events: inspected.events };
  const { session, events } = await query.readSession(sessionId);
  return { header: session, events };
}

/** Reads a session without loading it. `events` is the same array for as long as DSH keeps that state of the log. */
export async function storedSession(ctx: Context, sessionId: string): Promise<SessionSnapshot | undefined> {
  const query = sessionQuery(ctx);
  try {
    return query && (await borrow(ctx, query, sessionId));
  } catch (error) {
    if ((error as { code?: unknown }).code === 'SESSION_QUERY_SESSION_NOT_FOUND') return undefined;
    throw error;
  }
}
