import { isSameModel } from '../../../../host/contract/branches/index.js';
import type { BranchPort } from '../../../../host/branches/port.js';
import type { Context } from '../../cordis.js';
import { readImage } from '../seams/attachments.js';
import { ChildAgents } from '../seams/child-agents.js';
import { clearGoalOf } from '../seams/goals.js';
import { runningJobs } from '../seams/jobs.js';
import { eventsOf } from '../seams/log/history.js';
import type { Splice } from '../seams/log/inbox.js';
import type { UserMessage } from '../seams/messages.js';
import { acceptsImages, checkModel, defaultModel, listModels } from '../seams/models.js';
import { copyPermissions } from '../seams/permissions.js';
import { setPlanMode } from '../seams/plan-mode.js';
import type { Report } from '../seams/services.js';
import { requireSessionApi, type SessionApi } from '../seams/session-api.js';
import { isChild, liveAgent, liveSessions, type Agent, type SessionEvent } from '../seams/sessions.js';
import { copyDirectory } from '../seams/working-directory.js';
import { messagePort } from '../sessions/message-port.js';
import { fork } from '../seams/fork.js';
import { commandPort, endOpenCommands } from './commands.js';

const queued = ({ inbox }: Agent): UserMessage[] => [...inbox.nextStep, ...inbox.nextTurn];

/** A message as it was queued, which is all that the log has of one that no step took. */
function sentMessage(events: readonly SessionEvent[], messageId: string): UserMessage | undefined {
  return events
    .flatMap(({ type, data }) => (type === 'agent/inbox/spliced' ? (data as Splice).inserted : []))
    .find(({ id }) => id === messageId);
}

export function branchPort(ctx: Context, report: Report): BranchPort {
  const api = (): SessionApi => requireSessionApi(ctx);
  const children = new ChildAgents(ctx);
  const sessionOf = async (sessionId: string): Promise<Agent['session']> => (await api().agent(sessionId)).session;

  const currentModel: BranchPort['currentModel'] = async (sessionId) => {
    const choice = (await api().model(sessionId)) ?? defaultModel(ctx)?.currentSelection();
    return choice && { provider: choice.provider, model: choice.model, reasoningEffort: choice.reasoningEffort };
  };

  return {
    ...messagePort(ctx),

    fork: async (sourceId, endSeq, replaced) =>
      fork(ctx, api(), await sessionOf(sourceId), { endSeq, commandSeq: replaced?.seq }, report),
    forkAtApproval: async (sourceId, approvalSeq) =>
      fork(ctx, api(), await sessionOf(sourceId), { approvalSeq }, report),

    async prepare(childId, sourceId, inPlanMode, replaced) {
      const [child, source] = await Promise.all([api().agent(childId), api().agent(sourceId)]);
      // On 0.2 a fork inherits whatever was queued before its cut.
      for (const { id } of queued(child)) child.inbox.remove(id);
      endOpenCommands(source.session, child.session);
      if (replaced) clearGoalOf(ctx, child, replaced);
      // First, because the folder is where the child may write.
      const isInPlace = await copyDirectory(ctx, source.session, child);
      const isInMode = setPlanMode(ctx, child, inPlanMode);
      const hasPermissions = copyPermissions(ctx, source.session, child.session);
      if (!isInPlace) return 'directory';
      if (!hasPermissions) return 'permissions';
      return isInMode ? undefined : 'plan-mode';
    },

    commands: commandPort(ctx),

    async repeat(childId, sourceId, messageId, requestId) {
      const [child, source] = await Promise.all([api().agent(childId), api().agent(sourceId)]);
      const message = sentMessage(await eventsOf(ctx, source.session), messageId);
      if (!message) throw new Error(`the log has no message ${messageId}`);
      child.followup({ ...message, id: requestId });
    },

    backgroundWork(sessionId) {
      const family = liveSessions(ctx).filter((session) => children.mainSessionOf(session) === sessionId);
      const working = family.filter(({ header }) => isChild(header) && liveAgent(ctx, header.id)?.status === 'running');
      return { subagents: working.length, jobs: family.flatMap(({ header }) => runningJobs(ctx, header.id)) };
    },

    async rename(sessionId, title) {
      await api().run('rename', { sessionId, title });
    },

    models: () => listModels(ctx),
    checkModel: (model) => checkModel(ctx, model),
    acceptsImages: (model) => acceptsImages(ctx, model),
    currentModel,

    async selectModel(sessionId, model) {
      if (isSameModel(model, await currentModel(sessionId))) return;
      // DSH also saves the choice as the default. Saves land in order, so ours undoes it even if it is still under way.
      const before = defaultModel(ctx)?.currentSelection();
      await api().run('selectModel', { sessionId, ...model });
      if (before) await defaultModel(ctx)?.saveSelection(before);
    },

    readImage: (image) => readImage(ctx, image),
  };
}
