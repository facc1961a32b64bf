import * as v from 'valibot';
import { KitError, messageOf } from '../contract/errors.js';
import {
  READINESS,
  REQUIREMENT_LISTS,
  type RequirementsReading,
  type TaskContract,
} from '../contract/requirements/index.js';
import type { Conversation } from '../sessions/conversation.js';
import type { BranchNotice } from '../sessions/index.js';
import { RecordStore, type Storage } from '../storage/record-store.js';
import type { RecordInput } from './tool-input.js';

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

const sessionRecord = v.looseObject({
  /** `seq` is how far the session's log had come when the revision was written. An imported one has only its time. */
  revisions: v.array(v.object({ seq: v.optional(v.number()), contract: taskContract })),
});
type Revision = v.InferOutput<typeof sessionRecord>['revisions'][number];

const EXCERPT_LENGTH = 200;

const versionOf = (request: { id: string; seq: number }): string => request.id || `log:${request.seq}`;

function readinessOf({ questions, assumptions }: RecordInput['requirements']): TaskContract['readiness'] {
  if (questions.length > 0) return 'pending';
  return assumptions.length > 0 ? 'disclosed-assumptions' : 'clear-request';
}

function storageFailure(cause: unknown): unknown {
  const isStorage = cause instanceof KitError && cause.code.startsWith('STORAGE_');
  return isStorage ? new KitError('MOOD_STORAGE', messageOf(cause), { cause }) : cause;
}

/** A copy of a revision as it stands now: a new request, or an answer to a question, has made it stale. */
export function asOf({ seq, contract }: Revision, conversation: Conversation | undefined): TaskContract {
  const { request, last, answeredAt = 0 } = conversation ?? {};
  const isAnswered = seq === undefined ? answeredAt > contract.updatedAt : (last?.answer ?? -1) > seq;
  const isStale = (request !== undefined && versionOf(request) !== contract.sourceVersion) || isAnswered;
  return { ...structuredClone(contract), ...(isStale && { readiness: 'stale' }) };
}

/** Every revision of each session's requirements. */
export class RequirementLog {
  readonly #store: RecordStore<v.InferOutput<typeof sessionRecord>>;

  constructor(storage: Storage) {
    this.#store = new RecordStore(storage, {
      name: 'requirements',
      version: 1,
      schema: sessionRecord,
      session: 'id',
      shownAs: 'requirements',
    });
  }

  /** Oldest first. */
  revisions(sessionId: string): Revision[] {
    try {
      return this.#store.read(sessionId)?.revisions ?? [];
    } catch (error) {
      throw storageFailure(error);
    }
  }

  reading(latest: Revision | undefined, conversation: Conversation | undefined): RequirementsReading {
    return {
      revision: latest?.contract.revision ?? 0,
      sourceVersion: conversation?.request ? versionOf(conversation.request) : null,
      requirements: latest ? asOf(latest, conversation) : null,
      interpretation: 'agent-understanding',
    };
  }

  /** `begin` runs when this write's turn has come. It gives the conversation as it is then, or throws to call it off. */
  async record(sessionId: string, input: RecordInput, begin: () => Conversation): Promise<Revision | undefined> {
    let refusal: { reason: unknown } | undefined;
    const saved = await this.#store
      .change(sessionId, (current) => {
        const revisions = current?.revisions ?? [];
        try {
          return { ...current, revisions: [...revisions, nextRevision(sessionId, input, revisions.at(-1), begin())] };
        } catch (reason) {
          // Thrown from here, it would be reported in Settings as a save that failed.
          refusal = { reason };
          return current;
        }
      })
      .catch((error: unknown) => {
        throw storageFailure(error);
      });
    if (refusal) throw refusal.reason;
    return saved?.revisions.at(-1);
  }

  async inherit({ parentId, childId: sessionId, seq, time }: BranchNotice): Promise<void> {
    const revisions = this.revisions(parentId)
      .filter((revision) => (revision.seq === undefined ? revision.contract.updatedAt <= time : revision.seq <= seq))
      .map((revision) => ({ ...revision, contract: { ...revision.contract, sessionId } }));
    if (revisions.length > 0) await this.#store.update(sessionId, (current) => current ?? { revisions });
  }

  /** A record that the agent has written here meanwhile is the later, and stays current. */
  async adopt(sessionId: string, contract: TaskContract): Promise<void> {
    await this.#store.update(sessionId, (current) =>
      current?.revisions.length ? current : { ...current, revisions: [{ contract }] },
    );
  }

  idle(): Promise<void> {
    return this.#store.idle();
  }
}

function nextRevision(
  sessionId: string,
  input: RecordInput,
  latest: Revision | undefined,
  { request, last }: Conversation,
): Revision {
  const revision = latest?.contract.revision ?? 0;
  if (!request) throw new KitError('MOOD_NO_REQUEST', 'The user has not asked for anything in this session yet.');
  if (input.sourceVersion !== versionOf(request)) {
    throw new KitError(
      'MOOD_STALE_REQUEST',
      "sourceVersion is not that of the user's latest request. Read again, then record.",
    );
  }
  if (input.expectedRevision !== revision) {
    throw new KitError(
      'MOOD_STALE',
      `The record is at revision ${revision}, not ${input.expectedRevision}. Read again, then record.`,
    );
  }
  const excerpt = request.text
    .trim()
    .slice(0, EXCERPT_LENGTH)
    .replace(/[\uD800-\uDBFF]$/, '');
  const contract: TaskContract = {
    id: latest?.contract.id ?? crypto.randomUUID(),
    sessionId,
    sourceVersion: input.sourceVersion,
    revision: revision + 1,
    ...input.requirements,
    evidence: [{ sessionId, seq: request.seq, kind: 'user', ...(excerpt && { excerpt }) }],
    readiness: readinessOf(input.requirements),
    updatedAt: Date.now(),
  };
  return { seq: last.entry, contract };
}
