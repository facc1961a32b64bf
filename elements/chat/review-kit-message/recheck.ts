import type { HostClient } from '../../foundation/host-client.js';
import { LiveData } from '../../foundation/live-data.js';

/** A list that scrolls drops messages all the time. */
const DELAY_MS = 200;

const waiting = new WeakMap<HostClient, Set<string>>();

/** Reads a session again soon, once for all who ask meanwhile. No notice says that an application has deleted messages. */
export function recheck(client: HostClient, sessionId: string): void {
  const sessions = waiting.get(client) ?? new Set();
  if (sessions.has(sessionId)) return;
  waiting.set(client, sessions.add(sessionId));
  setTimeout(() => {
    sessions.delete(sessionId);
    void LiveData.of(client).reload('chat/session', { sessionId });
  }, DELAY_MS);
}
