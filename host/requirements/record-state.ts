import { oneLine } from '../contract/quote.js';
import {
  REQUIREMENT_LISTS,
  type RequirementList,
  type Requirements,
  type TaskContract,
} from '../contract/requirements/index.js';
import { itemsOf, type RequirementItem, type RequirementPart } from '../contract/requirements/items.js';
import type { Dismissal, RecordState, Revision } from './stored.js';

const MAX_DISMISSED = 256;

export const EMPTY_STATE: RecordState = {
  items: [],
  dismissed: [],
  lastNumber: 0,
  changeCount: 0,
  answersThrough: -1,
  updatedAt: 0,
};

export function stateOf({ contract, states }: Revision): RecordState {
  const stored = states?.at(-1)?.state;
  if (stored) return stored;
  const items = itemsOf(contract);
  return { ...EMPTY_STATE, items, lastNumber: items.length, updatedAt: contract.updatedAt };
}

/** Equal for words that differ only as a model's copy of them may: in case, spacing, a full stop or a note's escapes. */
export function keyOf({ part, text }: Pick<RequirementItem, 'part' | 'text'>): string {
  const words = oneLine(text).normalize('NFKC').toLowerCase().replaceAll('\\', '').replace(/\s+/g, ' ').trim();
  return `${part} ${words.replace(/[.。]$/, '')}`;
}

/** Whether the agent must leave the item as it is. */
export function isHeld({ isConfirmed, isTicked = false }: RequirementItem): boolean {
  return isConfirmed || isTicked;
}

export function itemsIn({ items }: Pick<RecordState, 'items'>, part: RequirementPart): RequirementItem[] {
  return items.filter((item) => item.part === part);
}

export function withDismissal(state: RecordState, dismissal: Dismissal): RecordState {
  return { ...state, dismissed: [...state.dismissed, dismissal].slice(-MAX_DISMISSED) };
}

/** The keys of the words that the agent cannot record again. A question is open to it once its answer is gone. */
export function refusedKeys(state: RecordState): Set<string> {
  const answered = new Set(
    itemsIn(state, 'answers').map(({ question: text = '' }) => keyOf({ part: 'questions', text })),
  );
  const isRefused = ({ item, how }: Dismissal): boolean =>
    how === 'answered' ? answered.has(keyOf(item)) : how !== 'set aside';
  return new Set(state.dismissed.filter(isRefused).map(({ item }) => keyOf(item)));
}

export function isRestorable({ item, how }: Dismissal): boolean {
  // A goal that is removed was only ever proposed.
  return how === 'set aside' || (how === 'removed' && item.part !== 'goal');
}

export function agentsGoal(text: string): RequirementItem {
  return { id: 'goal', part: 'goal', text, source: 'agent', isConfirmed: false };
}

/** Puts another goal in place. The old one can be restored, under an id of its own. */
export function withGoalSetAside(state: RecordState, goal: RequirementItem, revision: number): RecordState {
  const lastNumber = state.lastNumber + 1;
  const items = state.items.map((item) => (item.part === 'goal' ? goal : item));
  return itemsIn(state, 'goal')
    .map(({ part, text, source, isConfirmed }) => ({ id: `goal-${lastNumber}`, part, text, source, isConfirmed }))
    .map((item): Dismissal => ({ item, how: 'set aside', revision }))
    .reduce(withDismissal, { ...state, items, lastNumber });
}

export function requirementsOf(state: Pick<RecordState, 'items'>): Requirements {
  const textsIn = (part: RequirementPart): string[] => itemsIn(state, part).map(({ text }) => text);
  const lists = Object.fromEntries(REQUIREMENT_LISTS.map((name) => [name, textsIn(name)]));
  return { goal: textsIn('goal').join(), ...(lists as Record<RequirementList, string[]>) };
}

export function readinessOf(state: RecordState): TaskContract['readiness'] {
  if (itemsIn(state, 'questions').length > 0) return 'pending';
  if (state.items.every(({ isConfirmed, carriedOver }) => isConfirmed && carriedOver !== 'item'))
    return 'user-confirmed';
  return itemsIn(state, 'assumptions').some(({ isConfirmed }) => !isConfirmed)
    ? 'disclosed-assumptions'
    : 'clear-request';
}

/** A copy of a revision with a later state's words. An imported readiness stands until the person changes something. */
export function contractOf({ contract }: Revision, state: RecordState): TaskContract {
  const readiness = state.changeCount > 0 ? readinessOf(state) : contract.readiness;
  return { ...structuredClone(contract), ...requirementsOf(state), readiness, updatedAt: state.updatedAt };
}
