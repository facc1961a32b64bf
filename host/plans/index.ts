import * as v from 'valibot';
import { DEFAULT_MAX_BODY_BYTES, DEFAULT_MAX_PLAN_BYTES, MAX_FEEDBACK_BYTES } from '../contract/limits.js';
import type { Feature, FeatureOptions } from '../feature.js';
import { identifier } from '../contract/schemas.js';
import { getRoute, postRoute, type Route } from '../http/route.js';
import type { Conversation } from '../sessions/conversation.js';
import { RecordStore } from '../storage/record-store.js';
import { DraftBackups } from './draft-backups.js';
import { PendingDecisions } from './pending-decisions.js';
import { PlanFiles, planTooLarge } from './plan-file.js';
import { PlanHistory } from './plan-history.js';
import * as schemas from '../contract/plans/schemas.js';

export interface PlansFeature extends Feature {
  /** The route that reads a plan file, which the original plugin's path also leads to. */
  fileRoute: Route;
  /** Takes the original plugin's limit, which holds unless the host is given one. */
  adoptMaxBytes: (bytes: number) => Promise<void>;
  /** Call before the records of these sessions are deleted, and call what it returns afterwards. */
  beforeForgetting: (sessionIds: string[]) => Promise<() => Promise<void>>;
}

/** JSON spells a control character in six bytes. */
const JSON_GROWTH = 6;
/** A UTF-16 file within the limit grows by up to half as UTF-8. */
const DECODING_GROWTH = 1.5;

/** Whether the person has begun a turn with a request of their own since that time. */
function hasAskedSince(conversation: Conversation | undefined, time: number): boolean {
  const turns = conversation?.turns ?? [];
  const asked = turns.findLastIndex(({ messages }) => messages.some(({ kind }) => kind === 'typed'));
  return (turns[asked - 1]?.endedAt ?? -1) >= time;
}

export function createPlans(
  { storage, ports, sessions, requireOn }: FeatureOptions,
  configuredMaxBytes: number | undefined,
): PlansFeature {
  const limits = new RecordStore(storage, {
    name: 'plan-limits',
    version: 1,
    schema: v.object({ maxBytes: v.number() }),
  });
  const maxPlanBytes = (): number => configuredMaxBytes ?? limits.read('imported')?.maxBytes ?? DEFAULT_MAX_PLAN_BYTES;
  const files = new PlanFiles(ports.workspaces, maxPlanBytes);
  const history = new PlanHistory(storage, (sessionId, time) => hasAskedSince(sessions.loaded(sessionId), time));
  const drafts = new DraftBackups(storage);
  const decisions = new PendingDecisions(history, ports.agent, storage);
  sessions.onBranch((notice) => history.recordBranch(notice));
  const stopListening = ports.agent?.onQuestionEnded((outcome) => {
    decisions.questionEnded(outcome);
  });

  const fileRoute = getRoute(
    'plans/file',
    v.object({ path: schemas.path, sessionId: v.optional(identifier) }),
    (query) => {
      requireOn();
      return files.read(query.path, query.sessionId);
    },
  );

  // Drafts and decisions work while the feature is off, so that switching it off loses nobody's words.
  const routes = [
    fileRoute,
    postRoute(
      'plans/shown',
      v.strictObject({
        plan: schemas.planRef,
        markdown: v.string(),
        relation: v.optional(v.picklist(['same', 'new'])),
      }),
      async ({ plan, markdown, relation }) => {
        requireOn();
        const size = Buffer.byteLength(markdown);
        if (size > maxPlanBytes() * (plan.path ? DECODING_GROWTH : 1))
          throw planTooLarge(plan.path ?? 'The plan', size, maxPlanBytes());
        return history.recordShown(plan, markdown, relation);
      },
      () => maxPlanBytes() * JSON_GROWTH + DEFAULT_MAX_BODY_BYTES,
    ),
    getRoute('plans/revision', v.object({ revision: schemas.revision }), ({ revision }) => ({
      markdown: history.textOf(revision),
    })),
    postRoute(
      'plans/decision',
      schemas.decisionRequest,
      (request) => ({ ticket: decisions.hold(request) }),
      MAX_FEEDBACK_BYTES,
    ),
    postRoute('plans/outcome', v.strictObject({ ticket: identifier, sent: v.boolean() }), async ({ ticket, sent }) => {
      await decisions.conclude(ticket, sent);
      return {};
    }),
    postRoute(
      'plans/record',
      schemas.sentDecision,
      async (request) => {
        await history.recordDecision(request);
        return {};
      },
      MAX_FEEDBACK_BYTES,
    ),
    getRoute('drafts', v.object({ sessionId: identifier }), ({ sessionId }) => ({ entries: drafts.read(sessionId) })),
    postRoute(
      'drafts/save',
      v.strictObject({ sessionId: identifier, entries: v.array(schemas.draftEntry) }),
      async ({ sessionId, entries }) => {
        await drafts.save(sessionId, entries);
        return {};
      },
      MAX_FEEDBACK_BYTES,
    ),
  ];

  return {
    routes,
    fileRoute,
    beforeForgetting: (sessionIds) => history.beforeForgetting(sessionIds),
    async adoptMaxBytes(maxBytes) {
      await limits.update('imported', () => ({ maxBytes }));
    },
    async close() {
      stopListening?.();
      await decisions.close();
      await Promise.all([history.idle(), drafts.idle()]);
    },
  };
}
