import { REQUIREMENT_LISTS, type RequirementsReading, type TaskContract } from '../contract/requirements/index.js';
import type { RequirementsView } from '../contract/requirements/view.js';
import type { Conversation } from '../sessions/conversation.js';
import { withLoggedAnswers } from './logged-answers.js';
import { contractOf, isRestorable, keyOf, stateOf } from './record-state.js';
import { isStale, versionOf } from './staleness.js';
import type { RecordState, Revision } from './stored.js';

export interface CurrentRecord {
  /** A copy. */
  contract: TaskContract;
  state: RecordState;
}

/** A revision as it stands now, after what the person has done to it and in the conversation. */
export function asOf(revision: Revision, conversation: Conversation | undefined): CurrentRecord {
  const state = withLoggedAnswers(stateOf(revision), conversation, revision.contract.revision);
  const contract = contractOf(revision, state);
  if (conversation && isStale(revision, conversation)) contract.readiness = 'stale';
  return { contract, state };
}

export function readingOf(
  record: CurrentRecord | undefined,
  conversation: Conversation | undefined,
): RequirementsReading {
  return {
    revision: record?.contract.revision ?? 0,
    sourceVersion: conversation?.request ? versionOf(conversation.request) : null,
    requirements: record?.contract ?? null,
    interpretation: 'agent-understanding',
  };
}

/** Without what the person has taken out since, so that all that it has over the current one was dropped by the agent. */
function previousOf(revision: Revision, { dismissed }: RecordState): TaskContract {
  const takenOut = new Set(dismissed.map(({ item }) => keyOf(item)));
  const contract = contractOf(revision, stateOf(revision));
  for (const part of REQUIREMENT_LISTS)
    contract[part] = contract[part].filter((text) => !takenOut.has(keyOf({ part, text })));
  return contract;
}

export function viewOf(revisions: Revision[], conversation: Conversation | undefined): RequirementsView {
  const latest = revisions.at(-1);
  if (!latest) return { current: null, previous: null, items: [], removed: [] };
  const { contract, state } = asOf(latest, conversation);
  const before = revisions.at(-2);
  return {
    current: contract,
    previous: before ? previousOf(before, state) : null,
    items: state.items,
    removed: state.dismissed.filter(isRestorable).map(({ item }) => item),
  };
}
