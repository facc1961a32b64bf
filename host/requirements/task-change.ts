/*
 * A session can go on to another task. The agent may drop nothing of the person's, so what it records for a later
 * request only marks their earlier items, and they say whether those still apply.
 */
import type { RequirementItem, SeenRequirement } from '../contract/requirements/items.js';
import { changed, type PersonChange } from './person-changes.js';
import { agentsGoal, isHeld, itemsIn, keyOf, refusedKeys, withDismissal, withGoalSetAside } from './record-state.js';
import type { Dismissal, RecordState } from './stored.js';

/** What the agent has just recorded. */
interface Recording {
  goal: string;
  /** The keys of the items in its lists. */
  sent: Set<string>;
  /** Where the request that it recorded for is in the session's log. */
  requestSeq: number;
  revision: number;
}

function unmarked(item: RequirementItem): RequirementItem {
  const copy = { ...item };
  delete copy.carriedOver;
  delete copy.proposal;
  return copy;
}

/** Marks the person's items that are older than the request, once the agent has given that request another goal. */
export function withCarriedOver(before: RecordState, after: RecordState, recording: Recording): RecordState {
  const [oldGoal] = itemsIn(before, 'goal');
  if (!oldGoal) return after;
  const isOlder = (item: RequirementItem): boolean =>
    isHeld(item) && (before.touchedAt?.[item.id] ?? -1) < recording.requestSeq;
  const key = keyOf({ part: 'goal', text: recording.goal });
  const isOtherGoal =
    key !== keyOf(oldGoal) && (!isHeld(oldGoal) || (isOlder(oldGoal) && !refusedKeys(before).has(key)));

  function marked(item: RequirementItem): RequirementItem {
    if (!isOlder(item)) return item;
    // The agent reads the person's goal in every result, so to send it back does not withdraw a proposal.
    if (item.part === 'goal') return isOtherGoal ? { ...item, carriedOver: 'item', proposal: recording.goal } : item;
    if (!isOtherGoal && !item.carriedOver) return item;
    if (!recording.sent.has(keyOf(item))) return { ...item, carriedOver: 'item' };
    return item.isTicked ? { ...item, carriedOver: 'tick' } : unmarked(item);
  }

  const hasMoved = isOtherGoal && key !== keyOf({ part: 'goal', text: oldGoal.proposal ?? oldGoal.text });
  return { ...after, items: after.items.map(marked), ...(hasMoved && { goalRevision: recording.revision }) };
}

/** Dates the items that a change of the person's has touched, which belong to the present task from then on. */
export function withTouches(before: RecordState, after: RecordState, seq: number): RecordState {
  const untouched = new Set(before.items);
  const items = after.items.map((item): RequirementItem => {
    if (untouched.has(item)) return item;
    // To confirm the words is not to check the work again.
    const hasOldTick = item.carriedOver && item.isTicked && before.items.find(({ id }) => id === item.id)?.isTicked;
    return hasOldTick ? { ...item, carriedOver: 'tick' } : unmarked(item);
  });
  const dates = items
    .filter(isHeld)
    .map((item): [string, number] => [item.id, untouched.has(item) ? (before.touchedAt?.[item.id] ?? -1) : seq]);
  return { ...after, items, touchedAt: Object.fromEntries(dates) };
}

function withSameTask(state: RecordState, { proposal }: RequirementItem, revision: number): RecordState {
  const kept = { ...state, items: state.items.map((item) => (item.carriedOver ? unmarked(item) : item)) };
  return proposal === undefined ? kept : withDismissal(kept, { item: agentsGoal(proposal), how: 'removed', revision });
}

/** What the person took out of an earlier task is not barred from this one. */
function released({ dismissed, goalRevision = 0 }: RecordState): Dismissal[] {
  return dismissed.flatMap((dismissal): Dismissal[] => {
    if (dismissal.revision >= goalRevision || dismissal.how === 'set aside') return [dismissal];
    return dismissal.how === 'removed' ? [{ ...dismissal, how: 'set aside' }] : [];
  });
}

function withNewTask(state: RecordState, goal: RequirementItem, revision: number): RecordState {
  const isLeft = ({ part, carriedOver }: RequirementItem): boolean => part !== 'goal' && carriedOver === 'item';
  const items = state.items
    .filter((item) => !isLeft(item))
    .map((item) => (item.carriedOver === 'tick' ? { ...unmarked(item), isTicked: false } : item));
  const begun = state.items
    .filter(isLeft)
    .map((item): Dismissal => ({ item: unmarked(item), how: 'set aside', revision }))
    .reduce(withDismissal, { ...state, items, dismissed: released(state) });
  return goal.proposal === undefined ? begun : withGoalSetAside(begun, agentsGoal(goal.proposal), revision);
}

/** The person says whether a new task has begun. `seen` is the goal as they read it. */
export function decideTask(seen: SeenRequirement & Pick<RequirementItem, 'proposal'>, isNew: boolean): PersonChange {
  return (state, revision) => {
    const [goal] = itemsIn(state, 'goal');
    if (!goal || !state.items.some(({ carriedOver }) => carriedOver)) return state;
    if (seen.part !== 'goal' || goal.text !== seen.text || goal.proposal !== seen.proposal) throw changed();
    return isNew ? withNewTask(state, goal, revision) : withSameTask(state, goal, revision);
  };
}
