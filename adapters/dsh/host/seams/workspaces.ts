import type { WorkspacePort } from '../../../../host/ports.js';
import type { Context } from '../../cordis.js';
import { liveAgent, type Session } from './sessions.js';

export interface Workspace {
  id: string;
  path: string;
  sessionIds: readonly string[];
  attachSession(sessionId: string): Promise<void>;
}

interface WorkspaceRegistry {
  list(): Workspace[];
  archivedSessionIds: readonly string[];
}

export function workspaceRegistry(ctx: Context): WorkspaceRegistry | undefined {
  return ctx.get('workspaceRegistry') as WorkspaceRegistry | undefined;
}

/** Leaves out `sandboxPolicy.workspaceRoot`: it is only the launch directory, and may be the whole home. */
export function workspacePort(ctx: Context): WorkspacePort {
  return {
    roots: () =>
      workspaceRegistry(ctx)
        ?.list()
        .map(({ path }) => path) ?? [],
    sessionDirectory(sessionId) {
      const session = liveAgent(ctx, sessionId)?.session;
      // In later 0.2 a session can change directory.
      const moving = ctx.get('workingDirectory') as { get(session: Session): string | undefined } | undefined;
      return session && (moving?.get(session) ?? session.header.cwd);
    },
  };
}
