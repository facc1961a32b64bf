import { KitError } from '../contract/errors.js';
import type { RequirementList } from '../contract/requirements/index.js';
import {
  maxLengthIn,
  type RequirementItem,
  type RequirementPart,
  type SeenRequirement,
} from '../contract/requirements/items.js';
import { agentsGoal, isHeld, isRestorable, itemsIn, keyOf, withDismissal, withGoalSetAside } from './record-state.js';
import type { RecordState } from './stored.js';

/** Gives the same state if there is nothing to change. `revision` is the agent's latest. */
export type PersonChange = (state: RecordState, revision: number) => RecordState;

type OwnWords = Pick<RequirementItem, 'part' | 'text' | 'question'>;

const MAX_IN_LIST = 48;

function checkLength(part: RequirementPart, text: string): void {
  const limit = maxLengthIn(part);
  if (text.length > limit)
    throw new KitError('INVALID_INPUT', `text is over ${limit} characters.`, {
      params: { reason: 'text-too-long', limit },
    });
}

function checkPart({ part }: SeenRequirement, wanted: RequirementPart): void {
  if (part !== wanted) throw new KitError('INVALID_INPUT', `item.part must be "${wanted}".`);
}

export function changed(): KitError {
  return new KitError('REQUIREMENT_CHANGED', 'The item has been changed or removed since it was read.');
}

function find({ items }: RecordState, { id, part }: SeenRequirement): RequirementItem | undefined {
  return items.find((item) => item.id === id && item.part === part);
}

function findUnchanged(state: RecordState, seen: SeenRequirement): RequirementItem {
  const item = find(state, seen);
  if (item?.text !== seen.text) throw changed();
  return item;
}

function replaced(state: RecordState, old: RequirementItem, item: RequirementItem): RecordState {
  return { ...state, items: state.items.map((other) => (other === old ? item : other)) };
}

function without(state: RecordState, item: RequirementItem | undefined): RecordState {
  return { ...state, items: state.items.filter((other) => other !== item) };
}

function ownItem(id: string, words: OwnWords): RequirementItem {
  return { id, ...words, source: words.part === 'answers' ? 'answer' : 'person', isConfirmed: true };
}

/** Words that the person has put back are no longer dismissed. */
function readmitted(state: RecordState, words: OwnWords): RecordState {
  const key = keyOf(words);
  const isOther = (item: RequirementItem): boolean => keyOf(item) !== key || item.question !== words.question;
  return { ...state, dismissed: state.dismissed.filter(({ item }) => isOther(item)) };
}

function twinOf(state: RecordState, { part, text, question }: OwnWords): RequirementItem | undefined {
  return itemsIn(state, part).find((item) => item.text === text && item.question === question);
}

/** Words that are there already are confirmed instead, so a request that is sent twice adds one item. */
function withOwn(state: RecordState, words: OwnWords): RecordState {
  const twin = twinOf(state, words);
  if (twin)
    return twin.isConfirmed && twin.carriedOver !== 'item'
      ? state
      : replaced(state, twin, { ...twin, isConfirmed: true });
  const lastNumber = state.lastNumber + 1;
  const items = [...state.items, ownItem(`${words.part}-${lastNumber}`, words)];
  return readmitted({ ...state, items, lastNumber }, words);
}

function asAgents(seen: SeenRequirement): RequirementItem {
  return { ...seen, source: 'agent', isConfirmed: false };
}

export function add(part: RequirementList, text: string): PersonChange {
  checkLength(part, text);
  return (state) => {
    if (itemsIn(state, part).length >= MAX_IN_LIST && !twinOf(state, { part, text }))
      throw new KitError('REQUIREMENTS_FULL', `A list holds at most ${MAX_IN_LIST} items.`, {
        params: { reason: 'list-full', limit: MAX_IN_LIST },
      });
    return withOwn(state, { part, text });
  };
}

/** The person's words win over whatever the agent has done meanwhile, but never silently over their own. */
export function edit(seen: SeenRequirement, text: string): PersonChange {
  checkLength(seen.part, text);
  return (state, revision) => {
    const item = find(state, seen);
    if (item?.text === text && (item.source !== 'agent' || seen.text === text)) return state;
    if (item && item.source !== 'agent' && item.text !== seen.text) throw changed();
    if (!item && seen.part === 'goal') throw changed();

    const old = item ?? state.dismissed.findLast((gone) => gone.item.id === seen.id)?.item ?? asAgents(seen);
    const words = { part: seen.part, text, ...(seen.part === 'answers' && { question: old.question ?? '' }) };
    // The claim and the tick were about the old words.
    const edited = item ? replaced(state, item, ownItem(item.id, words)) : withOwn(state, words);
    if (edited === state) return state;
    return readmitted(withDismissal(edited, { item: old, how: 'reworded', revision }), words);
  };
}

export function answer(seen: SeenRequirement, text: string): PersonChange {
  checkPart(seen, 'questions');
  checkLength('answers', text);
  return (state, revision) => {
    const item = find(state, seen);
    // A question that was reworded meanwhile stays open, and the answer is kept with the words that it is to.
    const open = item?.text === seen.text ? item : undefined;
    const words: OwnWords = { part: 'answers', text, question: seen.text };
    if (!open && twinOf(state, words)) return state;
    const answered = withOwn(without(state, open), words);
    return withDismissal(answered, { item: open ?? asAgents(seen), how: 'answered', revision });
  };
}

export function remove(seen: SeenRequirement): PersonChange {
  if (seen.part === 'goal')
    throw new KitError('INVALID_INPUT', 'The goal can be edited, but not removed.', {
      params: { reason: 'goal-stays' },
    });
  return (state, revision) => {
    const isRemoved = state.dismissed.some(({ item, how }) => item.id === seen.id && how === 'removed');
    if (isRemoved) return state;
    const item = findUnchanged(state, seen);
    return withDismissal(without(state, item), { item, how: 'removed', revision });
  };
}

/** Puts an item that was removed or set aside back as it was. */
export function restore(seen: SeenRequirement): PersonChange {
  return (state, revision) => {
    if (find(state, seen)) return state;
    const item = state.dismissed.find((gone) => gone.item.id === seen.id && isRestorable(gone))?.item;
    if (!item) throw changed();
    const rest = readmitted(state, item);
    if (item.part === 'goal') return withGoalSetAside(rest, { ...item, id: 'goal' }, revision);
    // The agent may have recorded the words of an item that was set aside.
    const twin = twinOf(rest, item);
    if (twin) return isHeld(twin) ? rest : replaced(rest, twin, item);
    return { ...rest, items: [...rest.items, item] };
  };
}

export function confirm(seen: SeenRequirement, isConfirmed: boolean): PersonChange {
  return (state) => {
    const item = findUnchanged(state, seen);
    if (item.isConfirmed === isConfirmed) return state;
    if (item.source !== 'agent')
      throw new KitError('INVALID_INPUT', 'Your own words are always confirmed. Edit or remove them instead.', {
        params: { reason: 'own-words' },
      });
    return replaced(state, item, item.proposal === undefined ? { ...item, isConfirmed } : agentsGoal(item.proposal));
  };
}

export function tick(seen: SeenRequirement, isTicked: boolean): PersonChange {
  checkPart(seen, 'acceptance');
  return (state) => {
    const item = findUnchanged(state, seen);
    return (item.isTicked ?? false) === isTicked ? state : replaced(state, item, { ...item, isTicked });
  };
}
