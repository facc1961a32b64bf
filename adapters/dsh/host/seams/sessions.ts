import type { ModelChoice } from '../../../../host/contract/branches/index.js';
import type { WorkspacePort } from '../../../../host/ports.js';
import type { Context } from '../../cordis.js';
import type { UserMessage } from './messages.js';

export interface SessionHeader {
  id: string;
  createdAt: number;
  cwd?: string;
  origin?: string;
  version?: number;
  parentSession?: string;
  /** In 0.2, whether it began with another session's events. */
  isSeeded?: boolean;
  agentPreset?: string;
}

export interface SessionEvent {
  type: string;
  seq: number;
  time: number;
  data: unknown;
  surfaceOp?: unknown;
}

export interface Session {
  header: SessionHeader;
  /** The log's length. */
  seq: number;
  /** 0.1 has the first, and later releases the second. */
  events?: readonly SessionEvent[];
  snapshotEvents?(): readonly SessionEvent[];
  /** The messages of the next request, of every role. */
  deriveMessages(): readonly UserMessage[];
}

export interface Agent {
  /** The session's id. */
  id: string;
  session: Session;
  status: string;
  inbox: { nextTurn: readonly UserMessage[]; nextStep: readonly UserMessage[]; remove(messageId: string): unknown };
  /** Only in later 0.2. */
  model?: { current(): ModelChoice | undefined };
  steer(message: UserMessage): void;
  followup(message: UserMessage): void;
  inject(message: UserMessage): void;
}

export interface SessionSnapshot {
  header: SessionHeader;
  events: readonly SessionEvent[];
}

interface SessionQuery {
  readSession(id: string): Promise<{ session: SessionHeader; events: SessionEvent[] }>;
  readTitle(id: string): Promise<{ title: string } | undefined>;
  listSessions(): Promise<{ header: SessionHeader }[]>;
}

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

export function sessionQuery(ctx: Context): SessionQuery | undefined {
  return ctx.get('sessionQuery') as SessionQuery | undefined;
}

export function workspaceRegistry(ctx: Context): WorkspaceRegistry | undefined {
  return ctx.get('workspaceRegistry') as WorkspaceRegistry | undefined;
}

export function liveAgent(ctx: Context, sessionId: string): Agent | undefined {
  return (ctx.get('agents') as { get(id: string): Agent | undefined } | undefined)?.get(sessionId);
}

export function liveSession(ctx: Context, sessionId: string): Session | undefined {
  return (ctx.get('sessions') as { get(id: string): Session | undefined } | undefined)?.get(sessionId);
}

export function eventsOf(session: Session): readonly SessionEvent[] {
  return session.snapshotEvents?.() ?? session.events ?? [];
}

/** The data of the last event of a type. */
export function lastData(events: readonly SessionEvent[], type: string): unknown {
  return events.findLast((event) => event.type === type)?.data;
}

/** Reads a session without loading it. */
export async function storedSession(ctx: Context, sessionId: string): Promise<SessionSnapshot | undefined> {
  try {
    const stored = await sessionQuery(ctx)?.readSession(sessionId);
    return stored && { header: stored.session, events: stored.events };
  } catch (error) {
    if ((error as { code?: unknown }).code === 'SESSION_QUERY_SESSION_NOT_FOUND') return undefined;
    throw error;
  }
}

/** A person's own forks have a `parentSession` too, so only the origin tells. */
export function isChild(header: SessionHeader): boolean {
  return header.origin === 'subagent';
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
