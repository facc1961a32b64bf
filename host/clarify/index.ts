import type { Answer } from '../contract/answer.js';
import type { ClarifyState, QuestionCard } from '../contract/clarify/index.js';
import { KitError, messageOf } from '../contract/errors.js';
import { routes } from '../contract/clarify/routes.js';
import type { Feature, FeatureOptions } from '../feature.js';
import { serve } from '../http/route.js';
import type { Ask, Conversation } from '../sessions/conversation.js';
import type { GuardedCall } from '../sessions/ports.js';
import { Turns } from '../storage/turns.js';
import { answerableAsks, BegunAnswers } from './begun-answers.js';
import { CHILD_WAIT, LOG_UNREAD, openAsks, refusalOf } from './consent.js';
import { answeredOn, defaultsNote, withDefaults } from './defaults-note.js';
import { RULES, RULES_ORDER, USE_DEFAULTS } from './rules.js';
import { SessionSwitches, type Switch } from './switches.js';

export interface ClarifyFeature extends Feature {
  folder: string;
  section: { order: number; text: string };
  stateOf(sessionId: string): Promise<ClarifyState>;
  setEnabled(sessionId: string, enabled: boolean): Promise<ClarifyState>;
  /** Sets a session's switch, unless it already has one. */
  adopt(sessionId: string, enabled: boolean): Promise<void>;
  enabledSessions(): Promise<string[]>;
}

const LOG_WAIT_MS = 30_000;

/** What the agent is waiting for is read from the session's log, so a restart or a branch cannot lose it. */
export function createClarify(options: FeatureOptions, isOnInNewSessions: () => boolean): ClarifyFeature {
  const { storage, ports, sessions, changes, isOn, requireOn } = options;
  const switches = new SessionSwitches(storage);
  const begunAnswers = new BegunAnswers();
  /** Sessions that began with the switch on, by default or as a branch, until that is on disk. */
  const unsaved = new Set<string>();
  /** Sessions that were waiting when last seen. A child agent can go on after its session is unloaded. */
  const waiting = new Set<string>();
  const turns = new Turns();

  function switchOf(sessionId: string, conversation: Conversation | undefined): Switch {
    const isNew = (conversation?.turns.length ?? 0) === 0;
    return switches.read(sessionId) ?? { sessionId, enabled: unsaved.has(sessionId) || (isNew && isOnInNewSessions()) };
  }

  function waitingFor(sessionId: string, conversation: Conversation | undefined): Ask[] {
    const { enabled, releasedThrough = -1 } = switchOf(sessionId, conversation);
    return enabled && conversation && isOn() ? openAsks(conversation, releasedThrough) : [];
  }

  async function stateOf(sessionId: string): Promise<ClarifyState> {
    const conversation = await sessions.find(sessionId);
    if (conversation?.isChildAgent) return { enabled: false, waitingFor: [], isWaitingOnPlan: false, stillRunning: [] };
    const open = waitingFor(sessionId, conversation);
    const unanswered = ({ isPlanReview, questions, answeredIds }: Ask): string[] =>
      isPlanReview ? [] : questions.filter(({ id }) => !answeredIds.includes(id)).map(({ text }) => text);
    return {
      enabled: switchOf(sessionId, conversation).enabled,
      waitingFor: open.flatMap(unanswered),
      // While it is on screen, the plan review speaks for itself.
      isWaitingOnPlan: open.some(({ isPlanReview, end }) => isPlanReview && end),
      stillRunning: open.length > 0 ? (ports.guidance?.runningWork?.(sessionId) ?? []) : [],
    };
  }

  /** `lastRead` stands for a session that is not loaded. */
  function noteWait(sessionId: string, lastRead: Conversation | undefined): Ask[] {
    const open = waitingFor(sessionId, sessions.loaded(sessionId) ?? lastRead);
    if (open.length > 0) waiting.add(sessionId);
    else waiting.delete(sessionId);
    return open;
  }

  /** A goal would start round after round for an agent that may do nothing. */
  function followWait(sessionId: string, lastRead: Conversation | undefined): void {
    const open = noteWait(sessionId, lastRead);
    ports.guidance?.holdGoal(
      sessionId,
      open.some(({ end }) => end),
    );
    changes.announce('clarify', sessionId);
  }

  async function save(sessionId: string, change: (current: Switch) => Switch): Promise<void> {
    const conversation = await sessions.find(sessionId);
    await switches.update(sessionId, (current) => change(current ?? switchOf(sessionId, conversation)));
    followWait(sessionId, conversation);
  }

  async function setEnabled(sessionId: string, enabled: boolean): Promise<ClarifyState> {
    requireOn();
    const releasedThrough = (await sessions.find(sessionId))?.last.entry;
    await save(sessionId, (current) => (enabled ? { ...current, enabled } : { ...current, enabled, releasedThrough }));
    return stateOf(sessionId);
  }

  async function adopt(sessionId: string, enabled: boolean, releasedThrough?: number): Promise<void> {
    await switches.update(sessionId, (current) => current ?? { sessionId, enabled, releasedThrough });
    changes.announce('clarify', sessionId);
  }

  function noteCard(sessionId: string, card: QuestionCard): void {
    const conversation = sessions.loaded(sessionId);
    if (conversation) begunAnswers.note(conversation, card);
  }

  /** Resolves to the calls whose cards the runtime has closed. */
  async function answerTimedOut(sessionId: string, begun: Map<Ask, (Answer | undefined)[]>): Promise<string[]> {
    if (begun.size === 0) return [];
    const replies = new Map([...begun].map(([ask, own]) => [ask.callId, withDefaults(ask, own)]));
    return (await ports.guidance?.answerTimedOut?.(sessionId, replies)) ?? [];
  }

  async function useDefaults(sessionId: string): Promise<void> {
    const conversation = await sessions.read(sessionId);
    const open = waitingFor(sessionId, conversation);
    if (open.length === 0 || open.some(({ isPlanReview }) => isPlanReview)) return;
    const onScreen = answerableAsks(conversation).filter(({ end }) => end === undefined);
    const own = new Map(onScreen.map((ask) => [ask.callId, begunAnswers.of(ask)]));
    const timedOut = answerableAsks(conversation)
      .filter(({ staysOpen, seq }) => staysOpen && seq > conversation.last.goAhead)
      .reverse();
    const late = new Map(timedOut.map((ask) => [ask, begunAnswers.of(ask)]));
    const wasOnScreen = ports.guidance?.answerOpenQuestions(sessionId, USE_DEFAULTS, own) ?? false;
    // The log will show those as answered. Only a question that has ended needs a release.
    if (wasOnScreen && timedOut.length === 0 && open.every(({ end }) => end === undefined)) return;
    const tellAgent = async (): Promise<void> => {
      const closed = await answerTimedOut(sessionId, late);
      const untold = open.filter((ask) => ask.end && !closed.includes(ask.callId) && (ask.staysOpen || !wasOnScreen));
      if (untold.length === 0 && (wasOnScreen || closed.length > 0)) return;
      const note = defaultsNote(untold.flatMap((ask) => answeredOn(ask, late.get(ask))));
      await ports.guidance?.prompt(sessionId, { ...note, id: crypto.randomUUID() }, 'next-step');
    };
    try {
      await switches.release(sessionId, conversation.last.entry, tellAgent);
    } catch (cause) {
      throw new KitError('AGENT_UNREACHABLE', `The agent could not be told: ${messageOf(cause)}`, { cause });
    } finally {
      followWait(sessionId, conversation);
    }
  }

  /** The check cannot wait for a stored log, so this reads it first for a child whose main session is not loaded. */
  async function readStoredWait({ sessionId, isByChild }: GuardedCall): Promise<undefined> {
    if (!isByChild || !isOn() || !switches.read(sessionId)?.enabled) return;
    const conversation = await sessions.find(sessionId);
    if (conversation) noteWait(sessionId, conversation);
  }

  /** A session whose log is missing may be a new one, and has been given the rules as one. */
  function isOnUnsaved({ sessionId, isByChild }: GuardedCall): boolean {
    return unsaved.has(sessionId) || (isOnInNewSessions() && !isByChild && !sessions.loaded(sessionId));
  }

  /** The log is read last, so that a failure to read it refuses nothing where the switch is off. */
  function checkConsent(call: GuardedCall): string | undefined {
    if (!isOn()) return undefined;
    const { enabled = isOnUnsaved(call), releasedThrough = -1 } = switches.read(call.sessionId) ?? {};
    if (!enabled) return undefined;
    const conversation = sessions.loaded(call.sessionId);
    if (conversation) return refusalOf(conversation, call, releasedThrough);
    if (call.effect.kind === 'none') return undefined;
    // An agent that makes a call is loaded, so it is its log that is missing.
    if (!call.isByChild) return LOG_UNREAD;
    return waiting.has(call.sessionId) ? CHILD_WAIT : undefined;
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
    if (conversation?.asks.length && switchOf(sessionId, conversation).enabled) followWait(sessionId, conversation);
  });
  sessions.onBranch(async ({ parentId, childId, seq }) => {
    const { enabled, releasedThrough = -1 } =
      switches.read(parentId) ?? switchOf(parentId, await sessions.find(parentId));
    // The branch's first system prompt may be put together before this is on disk.
    if (enabled) unsaved.add(childId);
    if (enabled || isOnInNewSessions()) await adopt(childId, enabled, Math.min(releasedThrough, seq));
    unsaved.delete(childId);
  });

  const disposers = [
    changes.subscribe((topic) => topic === 'settings' && changes.announce('clarify')),
    ports.guidance?.instruct('clarify', RULES_ORDER, (sessionId) =>
      isOn() && switchOf(sessionId, sessions.loaded(sessionId)).enabled ? RULES : '',
    ),
    sessions.gate.addWaiter({
      name: "the main session's log",
      maxWaitMs: LOG_WAIT_MS,
      afterDeadline: 'refuse',
      wait: readStoredWait,
    }),
    sessions.gate.addCheck(checkConsent),
    ports.guidance?.onRunningWork?.(() => {
      for (const sessionId of waiting) changes.announce('clarify', sessionId);
    }),
  ];

  return {
    routes: serve(routes, {
      clarify: ({ sessionId }) => stateOf(sessionId),
      'clarify/switch': ({ sessionId, enabled }) => setEnabled(sessionId, enabled),
      'clarify/card'({ sessionId, card }) {
        noteCard(sessionId, card);
        return {};
      },
      async 'clarify/defaults'({ sessionId, card }) {
        requireOn();
        if (card) noteCard(sessionId, card);
        await turns.take(sessionId, () => useDefaults(sessionId));
        return stateOf(sessionId);
      },
    }),
    folder: switches.folder,
    section: { order: RULES_ORDER, text: RULES },
    stateOf,
    setEnabled,
    adopt,
    enabledSessions: () => switches.enabledSessions(),
    async close() {
      for (const dispose of disposers) dispose?.();
      await switches.idle();
    },
  };
}
