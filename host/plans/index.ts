import * as v from 'valibot';
import { encodeDecision } from '../contract/answer.js';
import { DEFAULT_MAX_BODY_BYTES, DEFAULT_MAX_PLAN_BYTES } from '../contract/limits.js';
import { toDecision } from '../contract/plans/decision.js';
import { routes } from '../contract/plans/routes.js';
import type { Feature, FeatureOptions } from '../feature.js';
import type { FeedbackService } from '../feedback/index.js';
import { serve, type Handlers } from '../http/route.js';
import { RecordStore } from '../storage/record-store.js';
import { instructOnPlans } from './instructions.js';
import { LinkedFiles } from './linked-files.js';
import { PlanFiles, planTooLarge } from './plan-file.js';
import { PlanHistory } from './plan-history.js';
import { PlanShelf, type AcceptedPlans } from './plan-shelf.js';

export interface PlansFeature extends Feature {
  /** Stores a limit on a plan's size, which holds unless the host is given one. */
  adoptMaxBytes: (bytes: number) => Promise<void>;
  /** The topic `plans` announces each session in which they may have changed. */
  accepted: AcceptedPlans;
}

/** JSON spells a control character in six bytes. */
const JSON_GROWTH = 6;
/** A UTF-16 file within the limit grows by up to half as UTF-8. */
const DECODING_GROWTH = 1.5;

export function createPlans(
  { storage, ports, sessions, changes, isOn, requireOn }: FeatureOptions,
  { rounds, answers }: FeedbackService,
  configuredMaxBytes: number | undefined,
): PlansFeature {
  const limits = new RecordStore(storage, {
    name: 'plan-limits',
    version: 1,
    schema: v.object({ maxBytes: v.number() }),
  });
  const maxPlanBytes = (): number => configuredMaxBytes ?? limits.read('imported')?.maxBytes ?? DEFAULT_MAX_PLAN_BYTES;
  const files = new PlanFiles(ports.workspaces, maxPlanBytes);
  const linkedFiles = new LinkedFiles(ports.workspaces, sessions);
  const history = new PlanHistory(
    rounds,
    (sessionId) => sessions.loaded(sessionId),
    (sessionId) => changes.announce('plans', sessionId),
  );
  const shelf = new PlanShelf(history.store, rounds.revisions, async (sessionId) => {
    // A runtime that asks questions has logged each review of a file.
    const conversation = ports.agent && (await sessions.find(sessionId).catch(() => undefined));
    return conversation?.asks.some(({ isPlanReview }) => isPlanReview) ?? true;
  });
  const stopInstructing = ports.guidance && instructOnPlans(ports.guidance, isOn);
  sessions.onNotice(
    ({ type, sessionId }) => (type === 'turn-end' || type === 'idle') && history.recordAnswer(sessionId),
  );

  // Decisions work while the feature is off, so that switching it off loses nobody's words.
  const handlers: Handlers<typeof routes> = {
    plans: async ({ sessionId }) => ({ rounds: await shelf.marksIn(sessionId) }),
    'plans/history': async ({ sessionId }) => ({ plans: await shelf.recordsIn(sessionId) }),
    'plans/file'({ path, sessionId }) {
      requireOn();
      return files.read(path, sessionId);
    },
    'plans/linked-file'(link) {
      requireOn();
      return linkedFiles.read(link);
    },
    'plans/shown'({ plan, markdown, ...shownWith }) {
      requireOn();
      const size = Buffer.byteLength(markdown);
      if (size > maxPlanBytes() * (plan.path ? DECODING_GROWTH : 1))
        throw planTooLarge(plan.path ?? 'The plan', size, maxPlanBytes());
      return history.recordShown(plan, markdown, shownWith);
    },
    'plans/revision': ({ revision }) => ({ markdown: rounds.revisions.textOf(revision) }),
    'plans/decision'({ plan, label, question, id = crypto.randomUUID(), ...decision }) {
      const encoded = question && encodeDecision(question, decision.verdict, toDecision(label, decision.feedback));
      // The round is written after the agent has its answer, but a branch from the approval must count it as decided.
      const decidedAt = Date.now();
      const project = sessions.loaded(plan.sessionId)?.project;
      const writeRound = (): Promise<void> => history.recordDecision(plan, { ...decision, id }, decidedAt, project);
      return { ticket: answers.hold({ id, sessionId: plan.sessionId, encoded, writeRound }) };
    },
    async 'plans/outcome'({ ticket, sent }) {
      await answers.conclude(ticket, sent);
      return {};
    },
    async 'plans/record'({ plan, ...decision }) {
      await history.recordDecision(plan, decision, Date.now(), sessions.loaded(plan.sessionId)?.project);
      return {};
    },
  };

  return {
    routes: serve(routes, handlers, { 'plans/shown': () => maxPlanBytes() * JSON_GROWTH + DEFAULT_MAX_BODY_BYTES }),
    accepted: shelf,
    async adoptMaxBytes(maxBytes) {
      await limits.update('imported', () => ({ maxBytes }));
    },
    async close() {
      stopInstructing?.();
      await limits.idle();
    },
  };
}
