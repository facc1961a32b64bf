import type { Context } from '../../cordis.js';
import type { Agent } from './sessions.js';
import type { Execution } from './tool-calls.js';

interface FileSystem {
  /** The real path of a target. */
  processPath(target: unknown): string;
  /** In 0.2. Undefined if the tools' files are not this machine's. */
  processPathFromHostPath?(path: string): string | undefined;
}

/** The last is only in 0.2. */
const INTENTS = ['fs/write-intent', 'fs/edit-intent', 'fs/delete-intent'];

/** An agent preset can have a file system of its own. */
function fileSystemOf(ctx: Context, agent: Agent): FileSystem | undefined {
  const presets = ctx.get('agentPresets') as { serviceFor(agent: Agent, name: string): unknown } | undefined;
  return (presets?.serviceFor(agent, 'fs') ?? ctx.get('fs')) as FileSystem | undefined;
}

export function isRemote(ctx: Context, agent: Agent, directory: string): boolean {
  const files = fileSystemOf(ctx, agent);
  return files?.processPathFromHostPath !== undefined && files.processPathFromHostPath(directory) === undefined;
}

/** Has each write, edit and deletion of a file tool wait for `wait`, which must not reject. Returns a disposer. */
export function beforeWrites(
  ctx: Context,
  wait: (call: Execution, realPath: () => string | undefined) => Promise<void>,
): () => void {
  const hold = async (target: unknown, call: Execution | undefined, next: () => unknown): Promise<unknown> => {
    // A write that DSH's own policy refuses goes no further, and its file need not be copied.
    const intent = await next();
    const agent = call?.agent;
    if (agent) await wait(call, () => fileSystemOf(ctx, agent)?.processPath(target));
    return intent;
  };
  // First in line, because the policy's listener does not pass the event on.
  const disposers = INTENTS.map((event) => ctx.on(event, hold, { prepend: true }));
  return () => disposers.forEach((dispose) => dispose());
}
