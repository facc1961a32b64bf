import type { ModelChoice } from '../../../../host/contract/branches/index.js';
import { seamOf, type Seam } from '../../../../host/contract/status.js';
import type { Context } from '../../cordis.js';
import { readLog } from './log/history.js';
import { LogReader } from './log/reader.js';
import { liveAgent, type Agent } from './sessions.js';

type Command = 'fork' | 'create' | 'rename' | 'selectModel' | 'prompt';

/** DSH 0.1.0 and 0.1.1. A refusal is a result. */
interface ApiProxy {
  sessions: Record<
    Command | 'models',
    (request: {
      rpcId: string;
      payload: object;
    }) => Promise<{ result: { ok: boolean; value?: unknown; error?: { message: string } } }>
  >;
}

/** Later releases. A refusal is thrown. */
type SessionController = Record<Command, (request: object, signal?: AbortSignal) => Promise<unknown>> & {
  resolveAgent(sessionId: string): Promise<{ agent: Agent } | { error: Error }>;
};

/** The commands that DSH's own pages use, whichever service holds them. Refusals are thrown with DSH's `details`. */
export interface SessionApi {
  run(command: Exclude<Command, 'prompt'>, request: object): Promise<unknown>;
  prompt(requestId: string, request: object): Promise<unknown>;
  /** Loads the session if need be. */
  agent(sessionId: string): Promise<Agent>;
  /** Includes a choice that no request has used yet. Undefined for a session that follows the default. */
  model(sessionId: string): Promise<ModelChoice | undefined>;
  /** Otherwise a fork's cut is rounded forward to a turn's end, and from there to the next turn's start. */
  cutsExactly: boolean;
}

function fromProxy(ctx: Context, { sessions }: ApiProxy): SessionApi {
  const call = async (
    command: Command | 'models',
    payload: object,
    rpcId: string = crypto.randomUUID(),
  ): Promise<unknown> => {
    const { result } = await sessions[command]({ rpcId, payload });
    if (!result.ok) throw Object.assign(new Error(), result.error);
    return result.value;
  };
  const model = async (sessionId: string): Promise<ModelChoice> =>
    ((await call('models', { sessionId })) as { current: ModelChoice }).current;
  return {
    run: call,
    prompt: (requestId, request) => call('prompt', request, requestId),
    model,
    async agent(sessionId) {
      // Asking for its model is the one read that loads a session.
      if (!liveAgent(ctx, sessionId)) await model(sessionId);
      return liveAgent(ctx, sessionId) as Agent;
    },
    cutsExactly: false,
  };
}

function fromController(ctx: Context, controller: SessionController): SessionApi {
  const agent = async (sessionId: string): Promise<Agent> => {
    const found = await controller.resolveAgent(sessionId);
    if ('error' in found) throw found.error;
    await readLog(ctx, found.agent.session);
    return found.agent;
  };
  return {
    run: (command, request) => controller[command](request),
    prompt: (requestId, request) => controller.prompt({ ...request, requestId }, new AbortController().signal),
    agent,
    async model(sessionId) {
      const { model, session } = await agent(sessionId);
      if (model) return model.current();
      const { chosenModel, usedModel } = LogReader.of(session).settings;
      return chosenModel ?? usedModel;
    },
    cutsExactly: true,
  };
}

export function sessionApi(ctx: Context): SessionApi | undefined {
  const controller = ctx.get('sessionController') as SessionController | undefined;
  const proxy = ctx.get('apiProxy') as ApiProxy | undefined;
  return controller ? fromController(ctx, controller) : proxy && fromProxy(ctx, proxy);
}

export function requireSessionApi(ctx: Context): SessionApi {
  const api = sessionApi(ctx);
  if (!api) throw new Error('this DSH has no service that loads sessions');
  return api;
}

export function sessionApiSeam(ctx: Context): Seam {
  const service = ['sessionController', 'apiProxy'].find((name) => ctx.get(name));
  if (service) return seamOf('fork', true, { en: service, zh: service });
  return seamOf('fork', false, { en: 'no service makes sessions', zh: '没有可创建会话的服务' });
}
