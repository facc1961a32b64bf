import * as v from 'valibot';
import { READINESS, REQUIREMENT_LISTS } from '../contract/requirements/index.js';
import { REQUIREMENT_PARTS, REQUIREMENT_SOURCES } from '../contract/requirements/items.js';
import { migration, type Collection } from '../storage/collection.js';

export const taskContract = v.object({
  id: v.string(),
  sessionId: v.string(),
  sourceVersion: v.string(),
  revision: v.number(),
  goal: v.string(),
  ...v.entriesFromList(REQUIREMENT_LISTS, v.array(v.string())),
  evidence: v.array(
    v.object({
      sessionId: v.string(),
      seq: v.number(),
      kind: v.picklist(['user', 'tool', 'turn', 'manual']),
      excerpt: v.optional(v.string()),
    }),
  ),
  readiness: v.picklist(READINESS),
  updatedAt: v.number(),
});

const item = v.object({
  id: v.string(),
  part: v.picklist(REQUIREMENT_PARTS),
  text: v.string(),
  source: v.picklist(REQUIREMENT_SOURCES),
  isConfirmed: v.boolean(),
  question: v.optional(v.string()),
  claim: v.optional(v.object({ isMet: v.boolean(), evidence: v.string(), turn: v.number() })),
  isTicked: v.optional(v.boolean()),
  carriedOver: v.optional(v.picklist(['item', 'tick'])),
  proposal: v.optional(v.string()),
});

const dismissal = v.object({
  item,
  /** What is set aside was left with an earlier task. */
  how: v.picklist(['removed', 'reworded', 'answered', 'set aside']),
  /** The agent's revision at the time. */
  revision: v.number(),
});

const state = v.object({
  items: v.array(item),
  /** What the person has taken out, oldest first. */
  dismissed: v.array(dismissal),
  /** The number in the newest id. */
  lastNumber: v.number(),
  /** How many changes the person has made in this session, by which the agent's knowledge is dated. */
  changeCount: v.number(),
  /** Answers up to this place in the session's log are among the items, or were. */
  answersThrough: v.number(),
  /** By id, how far the session's log had come when the person last acted on each of their items. */
  touchedAt: v.optional(v.record(v.string(), v.number())),
  /** The revision in which the agent last gave another goal. */
  goalRevision: v.optional(v.number()),
  updatedAt: v.number(),
});

/** `seq` is how far the session's log had come when the revision was written. An imported one has only its time. */
const recorded = { seq: v.optional(v.number()), contract: taskContract };

const revision = v.object({
  ...recorded,
  /** The last state in each turn that changed it, since a branch can part after any. With none, it is all the agent's. */
  states: v.optional(v.array(v.object({ seq: v.number(), turn: v.number(), state }))),
});

const sessionRecord = v.looseObject({ revisions: v.array(revision) });

export type Dismissal = v.InferOutput<typeof dismissal>;
/** The record at one moment, item by item. */
export type RecordState = v.InferOutput<typeof state>;
/** What the agent recorded once, and what became of it until it recorded again. */
export type Revision = v.InferOutput<typeof revision>;
export type SessionRecord = v.InferOutput<typeof sessionRecord>;

export const REQUIREMENTS: Collection<SessionRecord> = {
  name: 'requirements',
  // Version 2 only adds `states`, but a release that knows none would drop the person's words when it saved.
  version: 2,
  schema: sessionRecord,
  migrations: { 1: migration(v.looseObject({ revisions: v.array(v.object(recorded)) }), (older) => older) },
  session: 'id',
  shownAs: 'requirements',
};
