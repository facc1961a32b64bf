import type { WorkspacePort } from '../../../host/ports.js';
import type { Context } from '../cordis.js';

export interface Session {
  header: { cwd?: string; origin?: string; version?: number };
}

export interface UserMessage {
  id: string;
  role: 'user';
  content: { type: string; text?: string }[];
  source: { kind: string } & Record<string, unknown>;
}

export interface Agent {
  /** The session's id. */
  id: string;
  session: Session;
  steer(message: UserMessage): void;
}

export function liveAgent(ctx: Context, sessionId: string): Agent | undefined {
  return (ctx.get('agents') as { get(id: string): Agent | undefined } | undefined)?.get(sessionId);
}

export function isChild(agent: Agent): boolean {
  return agent.session.header.origin === 'subagent';
}

/** Leaves out `sandboxPolicy.workspaceRoot`: it is only the launch directory, and may be the whole home. */
export function workspacePort(ctx: Context): WorkspacePort {
  return {
    roots: () =>
      (ctx.get('workspaceRegistry') as { list(): { path: string }[] } | undefined)?.list().map(({ path }) => path) ??
      [],
    sessionDirectory(sessionId) {
      const session = liveAgent(ctx, sessionId)?.session;
      // In later 0.2 a session can change directory.
      const moving = ctx.get('workingDirectory') as { get(session: Session): string | undefined } | undefined;
      return session && (moving?.get(session) ?? session.header.cwd);
    },
  };
}
