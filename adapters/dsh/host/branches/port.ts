import { isSameModel } from '../../../../host/contract/branches/index.js';
import type { BranchPort } from '../../../../host/branches/port.js';
import type { Context } from '../../cordis.js';
import { fork } from './fork.js';
import type { UserMessage } from '../seams/messages.js';
import { acceptsImages, checkModel, defaultModel, listModels } from '../seams/models.js';
import { copyPermissions, setPlanMode } from '../seams/permissions.js';
import { requireSessionApi, type SessionApi } from '../seams/session-api.js';
import type { Agent } from '../seams/sessions.js';
import { messagePort } from '../sessions/message-port.js';

interface Attachments {
  readImage(reference: unknown): Promise<{ ref: { mediaType: string }; data: Uint8Array }>;
}

const queued = ({ inbox }: Agent): UserMessage[] => [...inbox.nextStep, ...inbox.nextTurn];

export function branchPort(ctx: Context, report: (problem: string) => void): BranchPort {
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

    async readImage({ name, handle }) {
      const attachments = ctx.get('attachments') as Attachments | undefined;
      if (!attachments) throw new Error('this DSH has no attachments service');
      const { ref, data } = await attachments.readImage(handle);
      return { name, mediaType: ref.mediaType, data: Buffer.from(data).toString('base64') };
    },
  };
}
