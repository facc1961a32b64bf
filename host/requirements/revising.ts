import { KitError } from '../contract/errors.js';
import { REQUIREMENT_LISTS, type TaskContract } from '../contract/requirements/index.js';
import type { Conversation } from '../sessions/conversation.js';
import { checkCounts, withRecorded, type Overruled } from './agent-changes.js';
import { withLoggedAnswers } from './logged-answers.js';
import { EMPTY_STATE, keyOf, readinessOf, requirementsOf, stateOf } from './record-state.js';
import { versionOf } from './staleness.js';
import type { RecordState, Revision } from './stored.js';
import { withCarriedOver } from './task-change.js';
import type { RecordInput } from './tool-input.js';

const EXCERPT_LENGTH = 200;

/** The revision with a new state, which replaces any from the same turn. One between turns counts with the turn before. */
export function withState(revision: Revision, state: RecordState, conversation: Conversation | undefined): Revision {
  const { states = [] } = revision;
  const last = states.at(-1);
  const turn = conversation?.turns.at(-1);
  if (last && (!turn || turn.number === last.turn)) return { ...revision, states: states.with(-1, { ...last, state }) };
  return { ...revision, states: [...states, { seq: turn?.endSeq ?? -1, turn: turn?.number ?? 0, state }] };
}

function checkedRequest(input: RecordInput, revision: number, { request }: Conversation): NonNullable<typeof request> {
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
  return request;
}

/** What the agent's call makes of the record. The person's changes raise no revision, and are merged and never refused. */
export function nextRevision(
  sessionId: string,
  input: RecordInput,
  latest: Revision | undefined,
  conversation: Conversation,
): { revision: Revision } & Overruled {
  const number = latest?.contract.revision ?? 0;
  const { requirements } = input;
  const before = withLoggedAnswers(latest ? stateOf(latest) : EMPTY_STATE, conversation, number);
  checkCounts(before, requirements);
  const request = checkedRequest(input, number, conversation);
  const { state: merged, kept, leftOut } = withRecorded({ ...before, updatedAt: Date.now() }, requirements);
  const state = withCarriedOver(before, merged, {
    goal: requirements.goal,
    sent: new Set(REQUIREMENT_LISTS.flatMap((part) => requirements[part].map((text) => keyOf({ part, text })))),
    requestSeq: request.seq,
    revision: number + 1,
  });
  const excerpt = request.text
    .trim()
    .slice(0, EXCERPT_LENGTH)
    .replace(/[\uD800-\uDBFF]$/, '');
  const contract: TaskContract = {
    id: latest?.contract.id ?? crypto.randomUUID(),
    sessionId,
    sourceVersion: input.sourceVersion,
    revision: number + 1,
    ...requirementsOf(state),
    evidence: [{ sessionId, seq: request.seq, kind: 'user', ...(excerpt && { excerpt }) }],
    readiness: readinessOf(state),
    updatedAt: state.updatedAt,
  };
  return { revision: withState({ seq: conversation.last.entry, contract }, state, conversation), kept, leftOut };
}
