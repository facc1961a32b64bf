import { problemOf } from '../../../../host/contract/wording/problems.js';
import type { Context } from '../../cordis.js';
import { eventsOf } from './log/history.js';
import { LogReader } from './log/reader.js';
import { defaultModel } from './models.js';
import type { Report } from './services.js';
import type { SessionApi } from './session-api.js';
import type { Session, SessionEvent } from './sessions.js';
import { workspaceRegistry, type Workspace } from './workspaces.js';
import { forkingFrom } from './fork-source.js';

interface Made {
  sessionId: string;
}

/** Keeps the turns up to the one that reaches `endSeq`, or none. */
interface TurnCut {
  endSeq: number | undefined;
  commandSeq?: number | undefined;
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
 * `commandSeq` is where the command that is being redone began.
 */
function lastKept(log: LogReader, endSeq: number, commandSeq: number): number {
  const boundaries = isTurnEnd(log, endSeq) ? ['turn-start', 'queued', 'withdrawn'] : ['turn-start'];
  const next = log.entries.find(({ type, seq }) => seq > endSeq && boundaries.includes(type));
  return Math.min(next?.seq ?? log.length, commandSeq > endSeq ? commandSeq : Infinity) - 1;
}

const isAfterInput = (type: string): boolean => /^(?:assistant\/|step\/end$|turn\/(?:start|end)$)/.test(type);

/**
 * The last event of the agent's input to its first step after an approval. By then every call has its result, plan mode
 * has ended and the notes are in. Undefined if the turn took no such step.
 */
function lastInputAfter(events: readonly SessionEvent[], approvalSeq: number): SessionEvent | undefined {
  // A late answer is itself the input of a step.
  let last = events[approvalSeq]?.type === 'user/message' ? events[approvalSeq] : undefined;
  for (const event of events.slice(approvalSeq + 1)) {
    if (last ? isAfterInput(event.type) : event.type.startsWith('turn/')) break;
    if (event.type === 'step/start' || (last && event.type === 'user/message')) last = event;
  }
  return last;
}

/** Ends the step and the turn that `kept` leaves open, as 0.2 does for a fork. */
function closed(kept: SessionEvent[]): SessionEvent[] {
  const { seq, time } = kept.at(-1) as SessionEvent;
  const { turn, step } = kept.findLast(({ type }) => type === 'step/start')?.data as { turn: number; step: number };
  return kept.concat(
    { type: 'step/end', seq: seq + 1, time, data: { turn, step } },
    { type: 'turn/end', seq: seq + 2, time, data: { turn, reason: { kind: 'completed' } } },
  );
}

/**
 * 0.1 rounds a fork forward to a turn's end, and on to the next turn's start. That would keep a command that is being
 * redone, the work after an approval, or a whole turn after one that was stopped before the model's first byte, which
 * never logs its end. So the kit makes those forks from the same parts.
 */
async function forkFromSeed(ctx: Context, source: Session, seed: SessionEvent[]): Promise<Made> {
  const presets = ctx.get('agentPresets') as { mount(agent: unknown, preset: string): Promise<unknown> } | undefined;
  const { provider, model } = defaultModel(ctx)?.currentSelection() ?? {};
  const sessionId = `session-${crypto.randomUUID()}`;
  const agentPreset = presetOf(source);
  await (ctx.get('agents') as { create(options: object): Promise<unknown> }).create({
    sessionId,
    seed,
    meta: {
      cwd: source.header.cwd,
      parentSession: source.header.id,
      seedLength: seed.length,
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

async function afterTurn(
  ctx: Context,
  api: SessionApi,
  source: Session,
  { endSeq, commandSeq = -1 }: TurnCut,
): Promise<unknown> {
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
  const atSeq = lastKept(log, endSeq, commandSeq);
  if (api.cutsExactly) return api.run('fork', { sessionId, atSeq });
  if (isTurnEnd(log, endSeq) && commandSeq < endSeq) return api.run('fork', { sessionId, atSeq: endSeq });
  const events = await eventsOf(ctx, source);
  return forkFromSeed(ctx, source, events.slice(0, atSeq + 1));
}

async function afterApproval(ctx: Context, api: SessionApi, source: Session, approvalSeq: number): Promise<unknown> {
  const events = await eventsOf(ctx, source);
  const last = lastInputAfter(events, approvalSeq);
  if (last && api.cutsExactly) return api.run('fork', { sessionId: source.header.id, atSeq: last.seq });
  if (last) return forkFromSeed(ctx, source, closed(events.slice(0, last.seq + 1)));
  const end = events.find(({ type, seq }) => seq > approvalSeq && type.startsWith('turn/'));
  if (end?.type !== 'turn/end') throw new Error('the step that holds the approval has not ended');
  return afterTurn(ctx, api, source, { endSeq: end.seq });
}

/** Makes a session like `source` that holds its log up to the cut. */
export async function fork(
  ctx: Context,
  api: SessionApi,
  source: Session,
  cut: TurnCut | { approvalSeq: number },
  report: Report,
): Promise<string> {
  const make = (): Promise<unknown> =>
    'approvalSeq' in cut ? afterApproval(ctx, api, source, cut.approvalSeq) : afterTurn(ctx, api, source, cut);
  try {
    return ((await forkingFrom.run(source.header.id, make)) as Made).sessionId;
  } catch (error) {
    // The session exists and has the right directory. It is only missing from its workspace's list.
    const { code, details } = error as Error & { code?: unknown; details?: Partial<Made> };
    if (!String(code).endsWith('workspace-attach-failed') || !details?.sessionId) throw error;
    report(
      problemOf(
        { en: "A branch is missing from its workspace's list", zh: '有一个分支未能加入所在工作区的列表' },
        error,
      ),
    );
    return details.sessionId;
  }
}
