import { KitError } from '../contract/errors.js';
import { RECORD_KINDS, type GoneSession } from '../contract/settings/gone-sessions.js';
import { IMPORTED_CANDIDATES } from '../contract/memory/index.js';
import type { Part } from '../feature.js';
import type { ChangeFeed } from '../http/change-feed.js';
import { goneSessionRoutes } from '../contract/settings/routes.js';
import { serve, type Route } from '../http/route.js';
import type { SessionPort } from '../ports.js';
import type { SessionRecord, SessionRecords } from '../storage/collection.js';
import { Turns } from '../storage/turns.js';

export interface GoneSessionsOptions {
  stores: readonly SessionRecords[];
  sessions: SessionPort | undefined;
  changes: ChangeFeed;
  parts: readonly Part[];
}

async function summaryOf(sessionId: string, records: SessionRecord[]): Promise<GoneSession> {
  const kinds = new Set(records.map(({ kind }) => kind));
  const times = await Promise.all(records.map((record) => record.changedAt()));
  return { sessionId, kinds: RECORD_KINDS.filter((kind) => kinds.has(kind)), changedAt: Math.max(...times) };
}

/** Lists the records of sessions that the runtime has deleted, and deletes those that the person names. */
export function serveGoneSessions({ stores, sessions, changes, parts }: GoneSessionsOptions): Route[] {
  const turns = new Turns();

  async function recordsBySession(): Promise<Map<string, SessionRecord[]>> {
    const bySession = new Map<string, SessionRecord[]>();
    for (const store of stores) {
      for (const record of await store.list()) {
        const known = bySession.get(record.sessionId);
        if (known) known.push(record);
        else if (record.sessionId !== IMPORTED_CANDIDATES) bySession.set(record.sessionId, [record]);
      }
    }
    return bySession;
  }

  async function list(): Promise<{ sessions: GoneSession[] }> {
    if (!sessions?.deleted) return { sessions: [] };
    const bySession = await recordsBySession();
    const gone = await sessions.deleted([...bySession.keys()]);
    const summaries = await Promise.all(gone.map((id) => summaryOf(id, bySession.get(id) ?? [])));
    return { sessions: summaries.sort((a, b) => b.changedAt - a.changedAt) };
  }

  async function forget(sessionIds: string[]): Promise<void> {
    // The list that the person saw may be old: a session can come back from a backup or a sync.
    const gone = new Set(await sessions?.deleted?.(sessionIds));
    const living = sessionIds.find((id) => !gone.has(id) || id === IMPORTED_CANDIDATES);
    if (living !== undefined) {
      throw new KitError('SESSION_NOT_GONE', `The session ${living} is not known to be gone. Nothing was deleted.`);
    }
    const finishers = [];
    for (const part of parts) finishers.push(await part.beforeForgetting?.(sessionIds));
    const bySession = await recordsBySession();
    for (const record of sessionIds.flatMap((id) => bySession.get(id) ?? [])) await record.delete();
    for (const store of stores) {
      for (const id of sessionIds) await store.deleteUnlisted?.(id);
    }
    for (const finish of finishers) await finish?.();
  }

  return serve(goneSessionRoutes, {
    'gone-sessions': list,
    async 'gone-sessions/delete'({ sessionIds }) {
      await turns.take('all', () => forget(sessionIds)).finally(() => changes.announce('gone-sessions'));
      return {};
    },
  });
}
