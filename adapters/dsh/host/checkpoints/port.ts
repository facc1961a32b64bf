import type { BackgroundWork, CheckpointPort, SessionFolder } from '../../../../host/checkpoints/port.js';
import type { Context } from '../../cordis.js';
import type { ChildAgents } from '../seams/child-agents.js';
import { isRemote } from '../seams/files.js';
import { onJobsChanged, unfinishedJobs } from '../seams/jobs.js';
import { safely, type Report } from '../seams/services.js';
import { isChild, liveAgent, liveSessions, type Agent, type Session } from '../seams/sessions.js';
import { workspacePort } from '../seams/workspaces.js';
import { followAsking, followCalls, untilStopped } from './calls.js';

const NO_WORK: BackgroundWork = { jobs: [], hasRunningChild: false };

export function checkpointPort(ctx: Context, report: Report, children: ChildAgents, home: string): CheckpointPort {
  const workspaces = workspacePort(ctx);

  function folderOf(sessionId: string): SessionFolder {
    const agent = liveAgent(ctx, sessionId);
    const directory = workspaces.sessionDirectory(sessionId);
    if (!agent || directory === undefined) return { kind: 'none' };
    return isRemote(ctx, agent, directory) ? { kind: 'remote' } : { kind: 'local', directory };
  }

  function workOf(sessionId: string): BackgroundWork {
    const family = liveSessions(ctx).filter((session) => children.mainSessionOf(session) === sessionId);
    const isRunningChild = ({ header }: Session): boolean =>
      isChild(header) && liveAgent(ctx, header.id)?.status === 'running';
    const runningChildren = family.filter(isRunningChild).length;
    const jobs = family.flatMap(({ header }) => unfinishedJobs(ctx, header.id));
    // A child can be a job too. One that runs in this process stands at the gate, and one in another program does not.
    const gated = new Set(jobs.filter(({ kind }) => kind === 'subagent').slice(0, runningChildren));
    const ungated = jobs.filter((job) => !gated.has(job));
    return { jobs: ungated.map(({ id, label }) => ({ id, command: label })), hasRunningChild: runningChildren > 0 };
  }

  return {
    runtimeFolders: [home],

    folderOf: (sessionId) =>
      safely(report, { en: "Finding a session's folder", zh: '查找会话的文件夹' }, () => folderOf(sessionId)) ?? {
        kind: 'none',
      },

    backgroundWork: (sessionId) =>
      safely(report, { en: 'Listing background work', zh: '列出后台任务' }, () => workOf(sessionId)) ?? NO_WORK,

    onBackgroundWork(listener) {
      let isListening = true;
      const announceNow = (): void => {
        if (isListening) safely(report, { en: 'Following background work', zh: '跟踪后台任务' }, listener);
      };
      // Deferred, since a session that is being unloaded is still listed.
      const announce = (): void => queueMicrotask(announceNow);
      onJobsChanged(ctx, announce);
      const disposers = ['agent/status', 'session/disposed'].map((event) => ctx.on(event, announce));
      return () => {
        isListening = false;
        for (const dispose of disposers) dispose();
      };
    },

    followCalls: (follower) => followCalls(ctx, report, follower),

    onAsking: (listener) => followAsking(ctx, report, listener),

    onOpened: (listener) =>
      ctx.on('session/created', ({ header }: Session) => {
        if (!isChild(header))
          safely(report, { en: 'Preparing checkpoints', zh: '准备检查点' }, () => listener(header.id));
      }),

    // A profile with no server exits after its turn, and gives plugins only five seconds to finish.
    holdTurnEnds: (wait) =>
      ctx.on('agent/turn-stopping', async ({ agent, signal }: { agent: Agent; signal: AbortSignal }) => {
        const mayExit = ctx.get('webServer') === undefined && !isChild(agent.session.header);
        if (mayExit)
          await untilStopped(
            safely(report, { en: 'Saving a checkpoint', zh: '保存检查点' }, () => wait(agent.id)),
            signal,
          );
      }),
  };
}
