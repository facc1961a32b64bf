import { problemOf } from '../../../../host/contract/wording/problems.js';
import type { SessionPort } from '../../../../host/sessions/ports.js';
import type { Context } from '../../cordis.js';
import { readLog } from '../seams/log/history.js';
import { LogReader } from '../seams/log/reader.js';
import type { Report } from '../seams/services.js';
import {
  isChild,
  isSide,
  liveAgent,
  liveSession,
  type Agent,
  type Session,
  type SessionEvent,
} from '../seams/sessions.js';
import { holdSteps } from '../seams/steps.js';
import { sessionQuery, storedSession } from '../seams/stored-sessions.js';
import { workspaceRegistry } from '../seams/workspaces.js';
import { ForkSources } from '../seams/fork-source.js';

export function sessionPort(ctx: Context, report: Report): SessionPort {
  const startedAt = Date.now();
  const sources = new ForkSources(ctx);

  return {
    loaded(sessionId) {
      const session = liveSession(ctx, sessionId);
      return session && LogReader.ifRead(session);
    },

    onEntry(listener) {
      function announce({ header, entries }: LogReader, event: SessionEvent): void {
        const newest = entries.slice(entries.findLastIndex(({ seq }) => seq < event.seq) + 1);
        for (const entry of newest) if (entry.seq === event.seq) listener(header.id, entry);
      }
      return ctx.on('session/event', (session: Session, event: SessionEvent) => {
        if (isChild(session.header)) return;
        const log = LogReader.ifRead(session, event);
        if (log) return announce(log, event);
        // `followLogs` reports a read that fails.
        readLog(ctx, session)
          ?.then(() => announce(LogReader.of(session), event))
          .catch(() => undefined);
      });
    },

    async stored(sessionId) {
      const session = liveSession(ctx, sessionId);
      if (session) {
        await readLog(ctx, session);
        return LogReader.of(session);
      }
      const stored = await storedSession(ctx, sessionId);
      const log = stored && LogReader.ofStored(stored);
      if (log) sources.remember(log);
      return log;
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
      // With no list, nothing shows that a session is gone.
      const stored = new Set(listed?.map(({ header }) => header.id) ?? unloaded);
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

    onFork(listener) {
      const inheriting = new WeakMap<Session, Promise<void>>();
      async function announce(session: Session): Promise<void> {
        const { header } = session;
        const reading = readLog(ctx, session);
        // Where nothing need be fetched, the features hear of it before DSH goes on.
        if (reading) await reading;
        const sourceId = sources.of(session);
        if (sourceId !== undefined) await listener(sourceId, header.id, { isSide: isSide(header) });
      }
      const stopAnnouncing = ctx.on('session/created', (session: Session) => {
        const { header } = session;
        const isFork = header.isSeeded === true || header.parentSession !== undefined;
        // Loading an old fork fires this too.
        if (!isFork || isChild(header) || header.createdAt < startedAt) return;
        const inherited = announce(session)
          .catch((error: unknown) =>
            report(
              problemOf(
                { en: `The branch ${header.id} inherited nothing`, zh: `分支 ${header.id} 未继承任何记录` },
                error,
              ),
            ),
          )
          .finally(() => inheriting.delete(session));
        inheriting.set(session, inherited);
      });
      const stopHolding = holdSteps(ctx, (session) => inheriting.get(session));
      return () => {
        stopAnnouncing();
        stopHolding();
      };
    },
  };
}
