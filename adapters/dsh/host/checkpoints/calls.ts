import type { CallFollower } from '../../../../host/checkpoints/port.js';
import { ASK_TOOL } from '../../../../host/sessions/asking.js';
import type { Context } from '../../cordis.js';
import { beforeWrites } from '../seams/files.js';
import { LogReader } from '../seams/log/reader.js';
import { EXIT_PLAN_TOOL } from '../seams/plan-mode.js';
import { safely, type Report } from '../seams/services.js';
import { isChild } from '../seams/sessions.js';
import type { Execution, ExecutionResult } from '../seams/tool-calls.js';
import { effectOf, PROGRAM_TOOL } from '../seams/tool-effects.js';

const FOLLOWING = { en: 'Following a tool call', zh: '跟踪工具调用' };

type Next = () => Promise<unknown>;

function isPassive({ name, arguments: input, agent }: Execution): boolean {
  if (name !== PROGRAM_TOOL || !agent) return false;
  return effectOf(name, input, LogReader.of(agent.session).calls).kind === 'none';
}

/** Stop waits for DSH's hooks, so one must not outlast it. */
export function untilStopped(work: Promise<void> | undefined, stop: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      stop.removeEventListener('abort', end);
      resolve();
    };
    stop.addEventListener('abort', end);
    if (stop.aborted || !work) end();
    else work.then(end, end);
  });
}

/** Returns a disposer. */
export function followCalls(ctx: Context, report: Report, follower: CallFollower): () => void {
  const disposers = [
    ctx.on(
      'tools/execute',
      (call: Execution, next: Next) => {
        safely(report, FOLLOWING, () => follower.began(call, isPassive(call)));
        return next();
      },
      // First in line, because a wrapper may do the work itself.
      { prepend: true },
    ),
    beforeWrites(ctx, (call, realPath) => {
      const path = safely(report, FOLLOWING, realPath);
      return untilStopped(path === undefined ? undefined : follower.beforeWrite(call, path), call.signal);
    }),
    ctx.on('tools/result', (call: Execution, { isError }: ExecutionResult) => {
      safely(report, FOLLOWING, () => follower.ended(call, isError));
    }),
  ];
  return () => disposers.forEach((dispose) => dispose());
}

/** Reports when a main agent waits for the person. Returns a disposer. */
export function followAsking(
  ctx: Context,
  report: Report,
  listener: (sessionId: string, isAsking: boolean) => void,
): () => void {
  return ctx.on('tools/execute', async ({ name, agent }: Execution, next: Next) => {
    if (!agent || isChild(agent.session.header) || (name !== ASK_TOOL && name !== EXIT_PLAN_TOOL)) return next();
    safely(report, FOLLOWING, () => listener(agent.id, true));
    try {
      return await next();
    } finally {
      safely(report, FOLLOWING, () => listener(agent.id, false));
    }
  });
}
