import type { Context } from '../../cordis.js';
import { withService, type Report } from './services.js';
import type { Execution } from './tool-calls.js';

interface Guards {
  guard(check: (call: Execution) => string | undefined): () => void;
}

/**
 * Has every call wait for `wait`, which may give a reason to refuse it. Stop waits for this hook, so `wait` must
 * settle once the call's signal aborts. Returns a disposer.
 */
export function beforeCalls(ctx: Context, wait: (call: Execution) => Promise<string | undefined>): () => void {
  const hold = async (call: Execution, next: () => Promise<object>): Promise<object> => {
    const reason = await wait(call);
    return reason === undefined ? next() : { kind: 'deny', reason };
  };
  // First in line, because a listener that allows a call, or asks for approval, need not pass it on.
  return ctx.on('tools/pre-execute', hold, { prepend: true });
}

/** DSH asks guards after every hook and any approval, and no plugin can overrule them. Returns a disposer. */
export function guardCalls(ctx: Context, report: Report, check: (call: Execution) => string | undefined): () => void {
  return withService(ctx, 'tools', report, (tools) => (tools as Guards).guard(check));
}
