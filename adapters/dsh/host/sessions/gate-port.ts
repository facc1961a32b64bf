import type { GatePort, GuardedCall } from '../../../../host/sessions/ports.js';
import type { Context } from '../../cordis.js';
import type { ChildAgents } from '../seams/child-agents.js';
import { LogReader } from '../seams/log/reader.js';
import type { Report } from '../seams/services.js';
import { isChild, type Session } from '../seams/sessions.js';
import type { Execution } from '../seams/tool-calls.js';
import { effectOf, type Caller } from '../seams/tool-effects.js';
import { beforeCalls, guardCalls } from '../seams/tool-gate.js';

/** One whose programs may all reach outside. */
function unknownCaller({ header }: Session): Caller {
  return { isChildAgent: isChild(header), hasReachedOut: true };
}

export function gatePort(ctx: Context, report: Report, children: ChildAgents): GatePort {
  /** The getters can throw, and so run only inside the gate, which turns that into a refusal. */
  function describe(call: Execution, session: Session, caller: () => Caller): GuardedCall {
    const { callId, name, arguments: input } = call;
    return {
      callId,
      identity: call,
      isByChild: isChild(session.header),
      get sessionId() {
        return children.mainSessionOf(session);
      },
      get effect() {
        return effectOf(name, input, caller());
      },
    };
  }

  return {
    holdCalls: (wait) =>
      beforeCalls(ctx, async (call) => {
        const session = call.agent?.session;
        if (!session) return undefined;
        // Every program waits, since reading its code cannot prove that it writes nothing.
        return wait(
          describe(call, session, () => unknownCaller(session)),
          call.signal,
        );
      }),

    guard: (reason) =>
      guardCalls(ctx, report, (call) => {
        const session = call.agent?.session;
        return (
          session && reason(describe(call, session, () => LogReader.ifRead(session)?.calls ?? unknownCaller(session)))
        );
      }),
  };
}
