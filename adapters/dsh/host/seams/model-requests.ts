import type { Context } from '../../cordis.js';
import type { Block, Message } from './messages.js';
import { safely, type Report } from './services.js';
import { isChild, liveSession, type Session } from './sessions.js';

/** What `llm.stream` takes. Releases add fields, so a request is spread and never rebuilt. */
export interface ModelRequest {
  provider: string;
  model: string;
  messages: readonly Message[];
  reasoningEffort?: string | undefined;
  temperature?: number | undefined;
  maxTokens?: number | undefined;
  stop?: string[] | undefined;
  sessionId?: string;
  purpose?: string;
  signal?: AbortSignal;
}

/** The counts are disjoint: `inputTokens` leaves out what the cache served or took in. */
interface TokenUsage {
  inputTokens: number;
  outputTokens: number;
  cacheReadTokens?: number;
  cacheWriteTokens?: number;
}

export type Chunk =
  | { type: 'text-delta'; text: string }
  | { type: 'block-end'; block: Block }
  | { type: 'usage'; usage: TokenUsage }
  | { type: 'finish'; reason: { kind: string; failure?: { code: string; message: string } }; replayState?: unknown };

/** How DeepSeek's provider words it in 0.1 and in 0.2, and then pi-ai for chat completions and for other protocols. */
const UNKNOWN_FINISH =
  /^(?:model stopped:|DeepSeek Messages stream: unsupported stop reason|Provider finish_reason:|Unhandled stop reason:) (\S+)$/;

/** DSH's providers report a finish reason that they do not know as a failure. Gives the server's own word from one. */
export function unknownFinishIn({ message }: { message: string }): string | undefined {
  return UNKNOWN_FINISH.exec(message)?.[1];
}

interface Initiators {
  currentInitiator?(): { id: string } | undefined;
  withoutInitiator?<Result>(work: () => Result): Result;
}

/** DSH's own test needs its package. Titles and compaction have a purpose, and side calls no initiator. */
function mainSessionOf(ctx: Context, request: ModelRequest): Session | undefined {
  const { sessionId, purpose } = request;
  if (sessionId === undefined || purpose !== undefined || !Object.isFrozen(request)) return undefined;
  const agents = ctx.get('agents') as Initiators | undefined;
  if (agents?.currentInitiator && agents.currentInitiator()?.id !== sessionId) return undefined;
  const session = liveSession(ctx, sessionId);
  return session && !isChild(session.header) ? session : undefined;
}

/** Reports each request of a main agent's loop as it is sent. Returns a disposer. */
export function onMainRequest(
  ctx: Context,
  report: Report,
  listener: (session: Session, request: ModelRequest) => void,
): () => void {
  return ctx.on('llm/stream', (request: ModelRequest, next: () => unknown) => {
    safely(report, { en: "Following the agent's request", zh: '跟踪智能体的请求' }, () => {
      const session = mainSessionOf(ctx, request);
      if (session) listener(session, request);
    });
    return next();
  });
}

/** Work that descends from an agent's step would otherwise pass for the agent's own. */
export function apartFromAgent<Result>(ctx: Context, work: () => Result): Result {
  const agents = ctx.get('agents') as Initiators | undefined;
  return agents?.withoutInitiator ? agents.withoutInitiator(work) : work();
}

/** DSH reports a failure as the last chunk, and does not throw. */
export function streamReply(ctx: Context, request: ModelRequest): AsyncIterable<Chunk> {
  return (ctx.get('llm') as { stream(request: ModelRequest): AsyncIterable<Chunk> }).stream(request);
}
