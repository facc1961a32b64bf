import type { ModelChoice } from '../../../../host/contract/branches/index.js';
import type { Context } from '../../cordis.js';
import type { Message, UserMessage } from './messages.js';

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
  /** While the events of one append are announced in turn, the one that is being announced. */
  currentBatchPublication?: { event: SessionEvent } | undefined;
  /** 0.1 has the first, and later releases the second, which is deprecated. */
  events?: readonly SessionEvent[];
  snapshotEvents?(): readonly SessionEvent[];
  /** The messages of the next request, of every role. */
  deriveMessages(): readonly Message[];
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

export function liveAgent(ctx: Context, sessionId: string): Agent | undefined {
  return (ctx.get('agents') as { get(id: string): Agent | undefined } | undefined)?.get(sessionId);
}

export function liveSession(ctx: Context, sessionId: string): Session | undefined {
  return (ctx.get('sessions') as { get(id: string): Session | undefined } | undefined)?.get(sessionId);
}

export function liveSessions(ctx: Context): Session[] {
  return (ctx.get('sessions') as { list?(): Session[] } | undefined)?.list?.() ?? [];
}

/** Whether the session hands out its whole log without being waited for. */
export function holdsItsLog(session: Session): boolean {
  return typeof session.snapshotEvents === 'function' || 'events' in session;
}

/** A copy of the whole log, if the session holds it. To learn what it says, ask `LogReader`. */
export function heldEvents(session: Session): readonly SessionEvent[] | undefined {
  return session.snapshotEvents?.() ?? session.events;
}

/** A conversation of the person's that runs beside the one it was forked from. */
export function isSide(header: SessionHeader): boolean {
  return header.origin === 'side';
}

/** A person's own forks have a `parentSession` too, so only the origin tells. */
export function isChild(header: SessionHeader): boolean {
  return header.origin === 'subagent';
}
