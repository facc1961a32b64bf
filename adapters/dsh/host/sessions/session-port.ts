import { messageOf } from '../../../../host/contract/errors.js';
import type { SessionPort } from '../../../../host/sessions/ports.js';
import type { Context } from '../../cordis.js';
import { LogReader } from '../seams/log/reader.js';
import type { Report } from '../seams/services.js';
import { isChild, liveAgent, liveSession, type Agent, type Session, type SessionEvent } from '../seams/sessions.js';
import { sessionQuery, storedSession } from '../seams/stored-sessions.js';
import { workspaceRegistry } from '../seams/workspaces.js';
import { sourceOfFork } from '../seams/fork-source.js';

export function sessionPort(ctx: Context, report: Report): SessionPort {
  const startedAt = Date.now();

  return {
    loaded(sessionId) {
      const session = liveSession(ctx, sessionId);
      return session && LogReader.of(session);
    },

    onEntry: (listener) =>
      ctx.on('session/event', (session: Session, event: SessionEvent) => {
        if (isChild(session.header)) return;
        const { entries } = LogReader.of(session, event);
        const newest = entries.slice(entries.findLastIndex(({ seq }) => seq < event.seq) + 1);
        for (const entry of newest) if (entry.seq === event.seq) listener(session.header.id, entry);
      }),

    async stored(sessionId) {
      const stored = await storedSession(ctx, sessionId);
      return stored && LogReader.ofStored(stored);
    },

    title: async (sessionId) => (await sessionQuery(ctx)?.readTitle(sessionId))?.title,

    onIdle: (listener) =>
      ctx.on('agent/status', ({ agent, status }: { agent: Agent; status: string }) => {
        if (status === 'idle' && !isChild(agent.session.header)) listener(agent.id);
      }),

    isRunning: (sessionId) => liveAgent(ctx, sessionId)?.status === 'running',

    async existing(sessionIds) {
      const archived = new Set(workspaceRegistry(ctx)?.archivedSessionIds);
      const unloaded = sessionIds.filter((id) => !archived.has(id) && !liveSession(ctx, id));
      const listed = unloaded.length > 0 ? await sessionQuery(ctx)?.listSessions() : [];
      const stored = new Set(listed?.map(({ header }) => header.id));
      return sessionIds.filter((id) => !archived.has(id) && (stored.has(id) || !unloaded.includes(id)));
    },

    async deleted(sessionIds) {
      const listed = await sessionQuery(ctx)?.listSessions();
      if (!listed) return [];
      const stored = new Set(listed.map(({ header }) => header.id));
      // A log that DSH cannot list may still be there, so only "not found" counts.
      const isMissing = async (id: string): Promise<boolean> =>
        (await storedSession(ctx, id).catch(() => null)) === undefined;
      const gone: string[] = [];
      for (const id of sessionIds) {
        if (!stored.has(id) && !liveSession(ctx, id) && (await isMissing(id))) gone.push(id);
      }
      return gone;
    },

    onFork: (listener) =>
      ctx.on('session/created', (session: Session) => {
        const { header } = session;
        // Loading an old fork fires this too. One with an origin is a child agent or a side conversation.
        if (header.origin !== undefined || header.createdAt < startedAt) return;
        // What is thrown here would stop the session from being made.
        try {
          const sourceId = sourceOfFork(ctx, session);
          if (sourceId !== undefined) listener(sourceId, header.id);
        } catch (error) {
          report(`The branch ${header.id} inherited nothing: ${messageOf(error)}`);
        }
      }),
  };
}
