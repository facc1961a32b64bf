import { KitError } from '../contract/errors.js';
import type { RequirementsReading, TaskContract } from '../contract/requirements/index.js';
import { itemsOf } from '../contract/requirements/items.js';
import { routes } from '../contract/requirements/routes.js';
import type { Feature, FeatureOptions } from '../feature.js';
import { serve } from '../http/route.js';
import type { Conversation } from '../sessions/conversation.js';
import { reminderOf } from './reminder.js';
import { asOf, RequirementLog } from './requirement-log.js';
import { parseRecordInput } from './tool-input.js';
import { requirementsTool, type RequirementsAccess } from './tool.js';

export interface RequirementsFeature extends Feature, RequirementsAccess {
  /** A copy of the latest revision, or undefined if there is none or it cannot be read. */
  current(sessionId: string): TaskContract | undefined;
  /** Takes a revision that was written elsewhere, unless the session has one. */
  adopt(sessionId: string, contract: TaskContract): Promise<void>;
  /** Resolves when every write begun so far has ended. */
  idle(): Promise<void>;
}

export function createRequirements({ storage, ports, sessions, changes, isOn }: FeatureOptions): RequirementsFeature {
  const log = new RequirementLog(storage);
  let isClosed = false;

  function requireActive(): void {
    if (isClosed || !isOn()) throw new KitError('MOOD_DISABLED', 'The requirements record is switched off.');
  }

  function loaded(sessionId: string): Conversation {
    const conversation = sessions.loaded(sessionId);
    if (!conversation) throw new KitError('MOOD_SESSION_NOT_FOUND', `The session ${sessionId} is not loaded.`);
    return conversation;
  }

  function current(sessionId: string): TaskContract | undefined {
    try {
      requireActive();
      const latest = log.revisions(sessionId).at(-1);
      return latest && asOf(latest, sessions.loaded(sessionId));
    } catch {
      return undefined;
    }
  }

  async function read(sessionId: string): Promise<RequirementsReading> {
    requireActive();
    const latest = log.revisions(sessionId).at(-1);
    const conversation = await sessions.find(sessionId);
    if (!latest && !conversation) throw new KitError('MOOD_SESSION_NOT_FOUND', `There is no session ${sessionId}.`);
    return log.reading(latest, conversation);
  }

  async function record(sessionId: string, input: unknown, signal?: AbortSignal): Promise<RequirementsReading> {
    const parsed = parseRecordInput(input);
    const begin = (): Conversation => {
      signal?.throwIfAborted();
      requireActive();
      log.revisions(sessionId);
      return loaded(sessionId);
    };
    begin();
    const latest = await log.record(sessionId, parsed, begin);
    changes.announce('requirements', sessionId);
    return log.reading(latest, sessions.loaded(sessionId));
  }

  sessions.onBranch((notice) => log.inherit(notice).then(() => changes.announce('requirements', notice.childId)));
  sessions.onNotice((notice) => {
    const mayBeStale =
      notice.type === 'question-end' ||
      notice.type === 'goal' ||
      (notice.type === 'message' && notice.message.kind === 'typed');
    if (mayBeStale && log.revisions(notice.sessionId).length > 0) changes.announce('requirements', notice.sessionId);
  });
  const stopInforming = ports.guidance?.keepInformed((sessionId, memory) => {
    const contract = current(sessionId);
    return contract && reminderOf(contract, memory);
  });

  return {
    tools: [requirementsTool({ read, record })],
    current,
    read,
    record,
    idle: () => log.idle(),
    adopt: (sessionId, contract) =>
      log.adopt(sessionId, contract).then(() => changes.announce('requirements', sessionId)),
    routes: serve(
      { requirements: routes.requirements },
      {
        async requirements({ sessionId }) {
          const revisions = isOn() ? log.revisions(sessionId) : [];
          const latest = revisions.at(-1);
          return {
            current: latest ? asOf(latest, await sessions.find(sessionId)) : null,
            previous: revisions.at(-2)?.contract ?? null,
            items: latest ? itemsOf(latest.contract) : [],
          };
        },
      },
    ),
    async close() {
      stopInforming?.();
      isClosed = true;
      await log.idle();
    },
  };
}
