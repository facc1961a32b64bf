import { KitError } from '../contract/errors.js';
import { oneLine } from '../contract/quote.js';
import type { RequirementsReading, TaskContract } from '../contract/requirements/index.js';
import { routes } from '../contract/requirements/routes.js';
import type { Feature, FeatureOptions, FeatureTool } from '../feature.js';
import { serve } from '../http/route.js';
import type { Conversation } from '../sessions/conversation.js';
import { reminderOf } from './reminder.js';
import { asOf, RequirementLog } from './requirement-log.js';
import { parseRecordInput, parseToolInput, TOOL_DESCRIPTION, TOOL_PARAMETERS } from './tool-input.js';

/** What other plugins may call. Its errors carry dsh-mood's codes. */
export interface RequirementsService {
  /** A copy, or undefined if there is none or it cannot be read. For a session that is not loaded, it is never stale. */
  getContract(sessionId: string): TaskContract | undefined;
  /** Works for sessions that are not loaded too. */
  read(sessionId: string): Promise<RequirementsReading>;
  record(sessionId: string, input: unknown, signal?: AbortSignal): Promise<RequirementsReading>;
  /** Refuses new and queued work, and waits for a write that has begun. */
  dispose(): Promise<void>;
}

export interface RequirementsFeature extends Feature {
  service: RequirementsService;
  adopt: RequirementLog['adopt'];
}

export function createRequirements({ storage, ports, sessions, changes, isOn }: FeatureOptions): RequirementsFeature {
  const log = new RequirementLog(storage);
  let isDisposed = false;

  function requireActive(): void {
    if (isDisposed || !isOn()) throw new KitError('MOOD_DISABLED', 'The requirements record is switched off.');
  }

  function loaded(sessionId: string): Conversation {
    const conversation = sessions.loaded(sessionId);
    if (!conversation) throw new KitError('MOOD_SESSION_NOT_FOUND', `The session ${sessionId} is not loaded.`);
    return conversation;
  }

  const service: RequirementsService = {
    getContract(sessionId) {
      try {
        requireActive();
        const latest = log.revisions(sessionId).at(-1);
        return latest && asOf(latest, sessions.loaded(sessionId));
      } catch {
        return undefined;
      }
    },

    async read(sessionId) {
      requireActive();
      const [latest, conversation] = [log.revisions(sessionId).at(-1), await sessions.find(sessionId)];
      if (!latest && !conversation) throw new KitError('MOOD_SESSION_NOT_FOUND', `There is no session ${sessionId}.`);
      return log.reading(latest, conversation);
    },

    async record(sessionId, input, signal) {
      const parsed = parseRecordInput(input);
      const begin = (): Conversation => {
        signal?.throwIfAborted();
        requireActive();
        log.revisions(sessionId);
        return loaded(sessionId);
      };
      begin();
      const latest = await log.record(sessionId, parsed, begin);
      changes.announce('requirements');
      return log.reading(latest, sessions.loaded(sessionId));
    },

    async dispose() {
      isDisposed = true;
      await log.idle();
    },
  };

  const tool: FeatureTool = {
    name: 'mood_requirements',
    description: TOOL_DESCRIPTION,
    parameters: TOOL_PARAMETERS,
    async run(input, sessionId, signal) {
      try {
        if (sessionId === undefined) throw new KitError('MOOD_SESSION_NOT_FOUND', 'Only an agent can call this tool.');
        return await (parseToolInput(input).action === 'read'
          ? service.read(sessionId)
          : service.record(sessionId, input, signal));
      } catch (cause) {
        // A runtime shows the model only the message, which may name a field that the model made up.
        throw cause instanceof KitError
          ? new KitError(cause.code, `${cause.code}: ${oneLine(cause.message)}`, { cause })
          : cause;
      }
    },
  };

  sessions.onBranch((notice) => log.inherit(notice).then(() => changes.announce('requirements')));
  sessions.onNotice((notice) => {
    const mayBeStale =
      notice.type === 'question-end' ||
      notice.type === 'goal' ||
      (notice.type === 'message' && notice.message.kind === 'typed');
    if (mayBeStale && log.revisions(notice.sessionId).length > 0) changes.announce('requirements');
  });
  const stopInforming = ports.guidance?.keepInformed((sessionId, memory) => {
    const contract = service.getContract(sessionId);
    return contract && reminderOf(contract, memory);
  });

  return {
    tools: [tool],
    service,
    adopt: (...record) => log.adopt(...record).then(() => changes.announce('requirements')),
    routes: serve(routes, {
      async requirements({ sessionId }) {
        const revisions = isOn() ? log.revisions(sessionId) : [];
        const latest = revisions.at(-1);
        return {
          current: latest ? asOf(latest, await sessions.find(sessionId)) : null,
          previous: revisions.at(-2)?.contract ?? null,
        };
      },
    }),
    async close() {
      stopInforming?.();
      await service.dispose();
    },
  };
}
