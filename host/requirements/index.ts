import { KitError } from '../contract/errors.js';
import type { RequirementsReading, TaskContract } from '../contract/requirements/index.js';
import { routes } from '../contract/requirements/routes.js';
import type { Nothing } from '../contract/route.js';
import { isLacking } from '../contract/status.js';
import type { Feature, FeatureOptions } from '../feature.js';
import { serve } from '../http/route.js';
import type { Conversation } from '../sessions/conversation.js';
import { withClaims } from './agent-changes.js';
import { asOf, readingOf, viewOf } from './current-record.js';
import { add, answer, confirm, edit, remove, restore, tick, type PersonChange } from './person-changes.js';
import { personPartOf } from './person-part.js';
import { stateOf } from './record-state.js';
import { reminderOf } from './reminder.js';
import { RequirementLog } from './requirement-log.js';
import { nextRevision, withState } from './revising.js';
import { canMakeStale } from './staleness.js';
import type { Revision } from './stored.js';
import { decideTask, withTouches } from './task-change.js';
import { parseRecordInput, type CriterionReport } from './tool-input.js';
import { requirementsTool, type Outcome } from './tool.js';

export interface RequirementsFeature extends Feature {
  /** A copy of the record as it stands, or undefined if there is none or it cannot be read. */
  current(sessionId: string): TaskContract | undefined;
  /** Works for sessions that are not loaded too. */
  read(sessionId: string): Promise<RequirementsReading>;
  /** Checks its input itself. */
  record(sessionId: string, input: unknown, signal?: AbortSignal): Promise<RequirementsReading>;
  /** Takes a revision that was written elsewhere, unless the session has one. */
  adopt(sessionId: string, contract: TaskContract): Promise<void>;
  /** Resolves when every write begun so far has ended. */
  idle(): Promise<void>;
}

function outcomeOf(revision: Revision | undefined, conversation: Conversation | undefined): Outcome {
  const record = revision && asOf(revision, conversation);
  return { reading: readingOf(record, conversation), state: record?.state };
}

export function createRequirements(options: FeatureOptions): RequirementsFeature {
  const { storage, ports, sessions, changes, isOn, requireOn } = options;
  const log = new RequirementLog(storage);
  let isClosed = false;

  function requireActive(): void {
    if (isLacking(options.whyOff())) requireOn();
    if (isClosed || !isOn()) throw new KitError('MOOD_DISABLED', 'The requirements record is switched off.');
  }

  function latestIfReadable(sessionId: string): Revision | undefined {
    try {
      requireActive();
      return log.revisions(sessionId).at(-1);
    } catch {
      return undefined;
    }
  }

  async function read(sessionId: string): Promise<Outcome> {
    requireActive();
    const latest = log.revisions(sessionId).at(-1);
    const conversation = await sessions.find(sessionId);
    if (!latest && !conversation) throw new KitError('MOOD_SESSION_NOT_FOUND', `There is no session ${sessionId}.`);
    return outcomeOf(latest, conversation);
  }

  /** What could call the write off is checked before it queues, and again when its turn has come. */
  async function saveForAgent<Written extends { revision: Revision }>(
    sessionId: string,
    signal: AbortSignal | undefined,
    write: (latest: Revision | undefined, conversation: Conversation) => Written,
  ): Promise<Written> {
    const begin = (): Conversation => {
      signal?.throwIfAborted();
      requireActive();
      log.revisions(sessionId);
      const conversation = sessions.loaded(sessionId);
      if (!conversation) throw new KitError('MOOD_SESSION_NOT_FOUND', `The session ${sessionId} is not loaded.`);
      return conversation;
    };
    begin();
    const written = await log.save(sessionId, (latest) => write(latest, begin()));
    changes.announce('requirements', sessionId);
    return written;
  }

  async function record(sessionId: string, input: unknown, signal?: AbortSignal): Promise<Outcome> {
    const parsed = parseRecordInput(input);
    const { revision, kept, leftOut } = await saveForAgent(sessionId, signal, (latest, conversation) =>
      nextRevision(sessionId, parsed, latest, conversation),
    );
    return { ...outcomeOf(revision, sessions.loaded(sessionId)), kept, leftOut };
  }

  async function report(sessionId: string, criteria: CriterionReport[], signal?: AbortSignal): Promise<string[]> {
    const written = await saveForAgent(sessionId, signal, (latest, conversation) => {
      if (!latest) throw new KitError('MOOD_INVALID', 'There is no record to report on. Record first.');
      const { state, unknown } = withClaims(stateOf(latest), criteria, conversation.turns.at(-1)?.number ?? 0);
      return { revision: withState(latest, state, conversation), unknown };
    });
    return written.unknown;
  }

  async function saveForPerson(sessionId: string, change: PersonChange): Promise<Nothing> {
    requireOn();
    const stored = await sessions.find(sessionId);
    await log.save(sessionId, (latest) => {
      if (!latest) throw new KitError('REQUIREMENTS_NOT_RECORDED', `The session ${sessionId} has no requirements yet.`);
      const conversation = sessions.loaded(sessionId) ?? stored;
      const { state: before } = asOf(latest, conversation);
      const after = change(before, latest.contract.revision);
      if (after === before) return { revision: latest };
      const dated = withTouches(before, after, conversation?.last.entry ?? -1);
      const state = { ...dated, changeCount: before.changeCount + 1, updatedAt: Date.now() };
      return { revision: withState(latest, state, conversation) };
    });
    changes.announce('requirements', sessionId);
    return {};
  }

  // The criteria beside the diff come and go with this feature's switch.
  changes.subscribe((topic) => topic === 'settings' && changes.announce('requirements'));
  sessions.onBranch((notice) => log.inherit(notice).then(() => changes.announce('requirements', notice.childId)));
  sessions.onNotice((notice) => {
    const { sessionId } = notice;
    if (canMakeStale(notice) && log.revisions(sessionId).length > 0) changes.announce('requirements', sessionId);
  });
  const stopInforming = ports.guidance?.keepInformed((sessionId, memory) => {
    const latest = latestIfReadable(sessionId);
    if (!latest) return undefined;
    const noteAsOf = (conversation: Conversation | undefined): ReturnType<typeof reminderOf> => {
      const { contract, state } = asOf(latest, conversation);
      return reminderOf(contract, memory, personPartOf(state, contract.revision));
    };
    // An agent that can see the record as it was saved can also see the answers that have joined it since.
    return noteAsOf(undefined) && noteAsOf(sessions.loaded(sessionId));
  });

  return {
    tools: [requirementsTool({ read, record, report })],
    current(sessionId) {
      const latest = latestIfReadable(sessionId);
      return latest && asOf(latest, sessions.loaded(sessionId)).contract;
    },
    read: async (sessionId) => (await read(sessionId)).reading,
    record: async (sessionId, input, signal) => (await record(sessionId, input, signal)).reading,
    idle: () => log.idle(),
    adopt: (sessionId, contract) =>
      log.adopt(sessionId, contract).then(() => changes.announce('requirements', sessionId)),
    routes: serve(routes, {
      async requirements({ sessionId }) {
        const revisions = isOn() ? log.revisions(sessionId) : [];
        return viewOf(revisions, revisions.length > 0 ? await sessions.find(sessionId) : undefined);
      },
      'requirements/add': ({ sessionId, part, text }) => saveForPerson(sessionId, add(part, text)),
      'requirements/edit': ({ sessionId, item, text }) => saveForPerson(sessionId, edit(item, text)),
      'requirements/answer': ({ sessionId, item, text }) => saveForPerson(sessionId, answer(item, text)),
      'requirements/remove': ({ sessionId, item }) => saveForPerson(sessionId, remove(item)),
      'requirements/restore': ({ sessionId, item }) => saveForPerson(sessionId, restore(item)),
      'requirements/confirm': ({ sessionId, item, isConfirmed }) =>
        saveForPerson(sessionId, confirm(item, isConfirmed)),
      'requirements/tick': ({ sessionId, item, isTicked }) => saveForPerson(sessionId, tick(item, isTicked)),
      'requirements/task': ({ sessionId, item, isNew }) => saveForPerson(sessionId, decideTask(item, isNew)),
    }),
    async close() {
      stopInforming?.();
      isClosed = true;
      await log.idle();
    },
  };
}
