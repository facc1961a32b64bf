import { NOT_ASKED_AGAIN, REFUSED } from '../../../../host/sessions/refusals.js';
import type { Agent } from './sessions.js';

/** A call, as the `tools/*` hooks and guards are given it. */
export interface Execution {
  callId: string;
  name: string;
  arguments: unknown;
  agent?: Agent;
  /** Aborts on Stop. The one field that a wrapper may replace. */
  signal: AbortSignal;
}

export interface ExecutionResult {
  isError: boolean;
  value?: unknown;
  error?: { message?: string };
}

/** Whether a failed call was turned away before it began. A call made by code logs no error code, so the words decide. */
export function wasTurnedAway(errorText: string): boolean {
  const reason = errorText.replace(/^Error: /, '');
  return (
    [NOT_ASKED_AGAIN, REFUSED].some((start) => reason.startsWith(start)) ||
    /^(?:invalid arguments|unknown tool)/i.test(reason)
  );
}
