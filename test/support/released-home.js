import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { FedSessions } from '../../adapters/standalone/observer/fed-sessions.ts';
import { testHost } from './host.js';
import { scratch } from './paths.js';

/** A host over these files, whose runtime has one turn of each session. */
export function hostOver(files, sessionIds) {
  const dataDir = scratch();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dataDir, name)), { recursive: true });
    writeFileSync(join(dataDir, name), content);
  }
  const sessions = new FedSessions();
  for (const sessionId of sessionIds) {
    sessions.enter(sessionId, 1);
    sessions.addReply(sessionId, 'Done.');
  }
  return testHost({ dataDir, ports: { sessions: sessions.port, workspaces: undefined }, print: { browser: false } });
}
