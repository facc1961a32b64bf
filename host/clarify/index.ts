import * as v from 'valibot';
import type { ClarifyState } from '../contract/clarify.js';
import { KitError, messageOf } from '../contract/errors.js';
import type { Feature, FeatureOptions } from '../feature.js';
import { identifier } from '../http/input.js';
import { getRoute, postRoute } from '../http/route.js';
import type { Ask, Conversation } from '../sessions/conversation.js';
import { RecordStore } from '../storage/record-store.js';
import { Turns } from '../storage/turns.js';
import { openAsks, refusalOf } from './gate.js';
import { RULES, RULES_ORDER, USE_DEFAULTS } from './rules.js';

export interface ClarifyFeature extends Feature {
  folder: string;
  section: { order: number; text: string };
  stateOf(sessionId: string): Promise<ClarifyState>;
  setEnabled(sessionId: string, enabled: boolean): Promise<ClarifyState>;
  /** Takes a switch from an older plugin, unless the session already has one. */
  adopt(sessionId: string, enabled: boolean): Promise<void>;
  enabledSessions(): Promise<string[]>;
}

const switchRecord = v.object({
  sessionId: v.string(),
  enabled: v.boolean(),
  /** Questions up to this place in the log no longer hold the agent back. */
  releasedThrough: v.optional(v.number()),
});
type Switch = v.InferOutput<typeof switchRecord>;

/** What the agent is waiting for is read from the session's log, so a restart or a branch cannot lose it. */
export function createClarify(options: FeatureOptions, isOnInNewSessions: () => boolean): ClarifyFeature {
  const { storage, ports, sessions, changes, isOn, requireOn } = options;
  const store = new RecordStore(storage, { name: 'clarify', version: 1, schema: switchRecord, session: 'id' });
  /** Sessions that began with the switch on by default, until that is on disk. */
  const unsaved = new Set<string>();
  const turns = new Turns();

  function switchOf(sessionId: string, conversation: Conversation | undefined): Switch {
    const isNew = (conversation?.turns.length ?? 0) === 0;
    return store.read(sessionId) ?? { sessionId, enabled: unsaved.has(sessionId) || (isNew && isOnInNewSessions()) };
  }

  function waitingFor(sessionId: string, conversation: Conversation | undefined): Ask[] {
    const { enabled, releasedThrough = -1 } = switchOf(sessionId, conversation);
    return enabled && conversation && isOn() ? openAsks(conversation, releasedThrough) : [];
  }

  async function stateOf(sessionId: string): Promise<ClarifyState> {
    const conversation = await sessions.find(sessionId);
    if (conversation?.isChildAgent) return { enabled: false, waitingFor: [], isWaitingOnPlan: false };
    const open = waitingFor(sessionId, conversation);
    const unanswered = ({ isPlanReview, questions, answeredIds }: Ask): string[] =>
      isPlanReview ? [] : questions.filter(({ id }) => !answeredIds.includes(id)).map(({ text }) => text);
    return {
      enabled: switchOf(sessionId, conversation).enabled,
      waitingFor: open.flatMap(unanswered),
      // While it is on screen, the plan review speaks for itself.
      isWaitingOnPlan: open.some(({ isPlanReview, end }) => isPlanReview && end),
    };
  }

  /** A goal would start round after round for an agent that may do nothing. */
  function followGate(sessionId: string): void {
    ports.guidance?.holdGoal(
      sessionId,
      waitingFor(sessionId, sessions.loaded(sessionId)).some(({ end }) => end),
    );
    changes.announce('clarify');
  }

  async function save(sessionId: string, change: (current: Switch) => Switch): Promise<void> {
    const conversation = await sessions.find(sessionId);
    await store.update(sessionId, (current) => change(current ?? switchOf(sessionId, conversation)));
    followGate(sessionId);
  }

  async function setEnabled(sessionId: string, enabled: boolean): Promise<ClarifyState> {
    requireOn();
    const releasedThrough = (await sessions.find(sessionId))?.last.entry;
    await save(sessionId, (current) => (enabled ? { ...current, enabled } : { ...current, enabled, releasedThrough }));
    return stateOf(sessionId);
  }

  async function adopt(sessionId: string, enabled: boolean, releasedThrough?: number): Promise<void> {
    await store.update(sessionId, (current) => current ?? { sessionId, enabled, releasedThrough });
    changes.announce('clarify');
  }

  async function useDefaults(sessionId: string): Promise<void> {
    const conversation = await sessions.read(sessionId);
    const open = waitingFor(sessionId, conversation);
    if (open.length === 0 || open.some(({ isPlanReview }) => isPlanReview)) return;
    // Saved first, or the agent's next call would still be refused.
    const { releasedThrough } = switchOf(sessionId, conversation);
    await store.update(sessionId, () => ({ sessionId, enabled: true, releasedThrough: conversation.last.entry }));
    try {
      const note = {
        id: crypto.randomUUID(),
        summary: 'Use defaults',
        text: `The user answers your open questions: ${USE_DEFAULTS}`,
      };
      if (!ports.guidance?.answerOpenQuestions(sessionId, USE_DEFAULTS))
        await ports.guidance?.prompt(sessionId, note, 'next-step');
    } catch (cause) {
      await store.update(sessionId, () => ({ sessionId, enabled: true, releasedThrough }));
      throw new KitError('AGENT_UNREACHABLE', `The agent could not be told: ${messageOf(cause)}`, { cause });
    } finally {
      followGate(sessionId);
    }
  }

  sessions.onNotice(async ({ sessionId, type, turn }) => {
    if (!isOn()) return;
    // From its first turn a session keeps its switch, whatever becomes of the default.
    if (type === 'turn-start' && turn.index === 0 && isOnInNewSessions()) {
      unsaved.add(sessionId);
      await adopt(sessionId, true);
      unsaved.delete(sessionId);
    }
    const conversation = sessions.loaded(sessionId);
    if (conversation?.asks.length && switchOf(sessionId, conversation).enabled) followGate(sessionId);
  });
  sessions.onBranch(async ({ parentId, childId, seq }) => {
    const { enabled, releasedThrough = -1 } = switchOf(parentId, await sessions.find(parentId));
    if (enabled || isOnInNewSessions()) await adopt(childId, enabled, Math.min(releasedThrough, seq));
  });

  const disposers = [
    changes.subscribe((topic) => topic === 'settings' && changes.announce('clarify')),
    ports.guidance?.instruct('clarify', RULES_ORDER, (sessionId) =>
      isOn() && switchOf(sessionId, sessions.loaded(sessionId)).enabled ? RULES : '',
    ),
    ports.guidance?.guard((call) => {
      const conversation = sessions.loaded(call.sessionId);
      if (!conversation?.asks.length || !isOn()) return undefined;
      const { enabled, releasedThrough = -1 } = switchOf(call.sessionId, conversation);
      return enabled ? refusalOf(conversation, call, releasedThrough) : undefined;
    }),
  ];

  return {
    routes: [
      getRoute('clarify', v.object({ sessionId: identifier }), ({ sessionId }) => stateOf(sessionId)),
      postRoute(
        'clarify/switch',
        v.strictObject({ sessionId: identifier, enabled: v.boolean() }),
        ({ sessionId, enabled }) => setEnabled(sessionId, enabled),
      ),
      postRoute('clarify/defaults', v.strictObject({ sessionId: identifier }), async ({ sessionId }) => {
        requireOn();
        await turns.take(sessionId, () => useDefaults(sessionId));
        return stateOf(sessionId);
      }),
    ],
    folder: store.folder,
    section: { order: RULES_ORDER, text: RULES },
    stateOf,
    setEnabled,
    adopt,
    enabledSessions: async () => (await store.all()).filter(({ enabled }) => enabled).map(({ sessionId }) => sessionId),
    async close() {
      for (const dispose of disposers) dispose?.();
      await store.idle();
    },
  };
}
