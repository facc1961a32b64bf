import { isSameModel } from '../../../../host/contract/branches/index.js';
import type { BranchPort } from '../../../../host/branches/port.js';
import type { Context } from '../../cordis.js';
import { readImage } from '../seams/attachments.js';
import type { UserMessage } from '../seams/messages.js';
import { acceptsImages, checkModel, defaultModel, listModels } from '../seams/models.js';
import { copyPermissions } from '../seams/permissions.js';
import { setPlanMode } from '../seams/plan-mode.js';
import type { Report } from '../seams/services.js';
import { requireSessionApi, type SessionApi } from '../seams/session-api.js';
import type { Agent } from '../seams/sessions.js';
import { messagePort } from '../sessions/message-port.js';
import { fork } from '../seams/fork.js';

const queued = ({ inbox }: Agent): UserMessage[] => [...inbox.nextStep, ...inbox.nextTurn];

export function branchPort(ctx: Context, report: Report): BranchPort {
  const api = (): SessionApi => requireSessionApi(ctx);

  const currentModel: BranchPort['currentModel'] = async (sessionId) => {
    const choice = (await api().model(sessionId)) ?? defaultModel(ctx)?.currentSelection();
    return choice && { provider: choice.provider, model: choice.model, reasoningEffort: choice.reasoningEffort };
  };

  return {
    ...messagePort(ctx),

    fork: async (sourceId, endSeq) => fork(ctx, api(), (await api().agent(sourceId)).session, endSeq, report),

    async prepare(childId, sourceId, inPlanMode) {
      const [child, source] = await Promise.all([api().agent(childId), api().agent(sourceId)]);
      // On 0.2 a fork inherits whatever was queued before its cut.
      for (const { id } of queued(child)) child.inbox.remove(id);
      const isInMode = setPlanMode(ctx, child, inPlanMode);
      if (!copyPermissions(ctx, source.session, child.session)) return 'permissions';
      return isInMode ? undefined : 'plan-mode';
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
