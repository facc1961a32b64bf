import type { Context } from '../../cordis.js';
import { LogReader } from './log/reader.js';
import { defaultModel } from './models.js';
import type { Report } from './services.js';
import type { SessionApi } from './session-api.js';
import { eventsOf, type Session } from './sessions.js';
import { workspaceRegistry, type Workspace } from './workspaces.js';
import { forkingFrom } from './fork-source.js';

interface Made {
  sessionId: string;
}

function workspaceOf(ctx: Context, { header }: Session): Workspace | undefined {
  return workspaceRegistry(ctx)
    ?.list()
    .find(({ sessionIds }) => sessionIds.includes(header.id));
}

function presetOf(session: Session): string | undefined {
  return LogReader.of(session).settings.agentPreset ?? session.header.agentPreset;
}

function isTurnEnd({ entries }: LogReader, at: number): boolean {
  return entries.some(({ type, seq }) => seq === at && type === 'turn-end');
}

/**
 * The last event to keep of the turn that reaches `endSeq`, and of commands such as `/compact` that followed it.
 * After a turn's end, one event more would leave the next prompt in the child's queue.
 */
function lastKept(log: LogReader, endSeq: number): number {
  const boundaries = isTurnEnd(log, endSeq) ? ['turn-start', 'queued', 'withdrawn'] : ['turn-start'];
  const next = log.entries.find(({ type, seq }) => seq > endSeq && boundaries.includes(type));
  return (next?.seq ?? log.length) - 1;
}

/**
 * On 0.1, a turn that is stopped before the model's first byte never logs its end, and a fork there would be rounded
 * forward over the very turn that is to be dropped. So the kit makes that one kind of fork from the same parts.
 */
async function forkAfterUnendedTurn(ctx: Context, source: Session, atSeq: number): Promise<Made> {
  const presets = ctx.get('agentPresets') as { mount(agent: unknown, preset: string): Promise<unknown> } | undefined;
  const { provider, model } = defaultModel(ctx)?.currentSelection() ?? {};
  const sessionId = `session-${crypto.randomUUID()}`;
  const agentPreset = presetOf(source);
  await (ctx.get('agents') as { create(options: object): Promise<unknown> }).create({
    sessionId,
    seed: eventsOf(source).slice(0, atSeq + 1),
    meta: {
      cwd: source.header.cwd,
      parentSession: source.header.id,
      seedLength: atSeq + 1,
      ...(agentPreset && { agentPreset }),
    },
    agentOptions: { provider, model },
    async setup(agent: unknown): Promise<void> {
      if (agentPreset) await presets?.mount(agent, agentPreset);
    },
  });
  await workspaceOf(ctx, source)
    ?.attachSession(sessionId)
    .catch((cause: unknown) => {
      throw Object.assign(new Error(`The branch ${sessionId} did not join its workspace.`, { cause }), {
        code: 'workspace-attach-failed',
        details: { sessionId },
      });
    });
  return { sessionId };
}

function make(ctx: Context, api: SessionApi, source: Session, endSeq: number | undefined): Promise<unknown> {
  const { id: sessionId, cwd } = source.header;
  // No fork can drop a first turn.
  if (endSeq === undefined) {
    const workspace = workspaceOf(ctx, source);
    return api.run('create', {
      ...(workspace ? { workspaceId: workspace.id } : { cwd }),
      agentPreset: presetOf(source),
    });
  }
  const log = LogReader.of(source);
  if (api.cutsExactly) return api.run('fork', { sessionId, atSeq: lastKept(log, endSeq) });
  if (isTurnEnd(log, endSeq)) return api.run('fork', { sessionId, atSeq: endSeq });
  return forkAfterUnendedTurn(ctx, source, lastKept(log, endSeq));
}

/** Makes a session like `source` that holds its turns up to the one that reaches `endSeq`, or none. */
export async function fork(
  ctx: Context,
  api: SessionApi,
  source: Session,
  endSeq: number | undefined,
  report: Report,
): Promise<string> {
  try {
    return ((await forkingFrom.run(source.header.id, make, ctx, api, source, endSeq)) as Made).sessionId;
  } catch (error) {
    // The session exists and has the right directory. It is only missing from its workspace's list.
    const { code, message, details } = error as Error & { code?: unknown; details?: Partial<Made> };
    if (!String(code).endsWith('workspace-attach-failed') || !details?.sessionId) throw error;
    report(message);
    return details.sessionId;
  }
}
