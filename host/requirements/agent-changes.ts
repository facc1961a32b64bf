import { KitError } from '../contract/errors.js';
import { inQuotes } from '../contract/quote.js';
import { REQUIREMENT_LISTS, type RequirementList, type Requirements } from '../contract/requirements/index.js';
import type { RequirementClaim, RequirementItem } from '../contract/requirements/items.js';
import { agentsGoal, isHeld, itemsIn, keyOf, refusedKeys } from './record-state.js';
import type { RecordState } from './stored.js';
import { maxItemsOf, tooMany, type CriterionReport } from './tool-input.js';

export type Words = Pick<RequirementItem, 'part' | 'text'>;

/** Where the record differs from what the agent sent. */
export interface Overruled {
  /** The person's items, which it left out or tried to replace. */
  kept: Words[];
  /** What it sent although the person had taken it out. */
  leftOut: Words[];
}

/** The limit of a list is on the agent's own items, so that it can send back a list that the person has added to. */
export function checkCounts(state: RecordState, requirements: Requirements): void {
  const persons = new Set([...state.items.filter(isHeld).map(keyOf), ...refusedKeys(state)]);
  const faults = REQUIREMENT_LISTS.filter(
    (part) => requirements[part].filter((text) => !persons.has(keyOf({ part, text }))).length > maxItemsOf(part),
  ).map((part) => `requirements.${part} ${tooMany(part)}`);
  if (faults.length > 0) throw new KitError('MOOD_INVALID', `${faults.join('; ')}.`);
}

/** The agent's lists in the place of its earlier ones, around all that the person has a hand in. */
export function withRecorded(state: RecordState, requirements: Requirements): { state: RecordState } & Overruled {
  const refused = refusedKeys(state);
  const kept: Words[] = [];
  const leftOut: Words[] = [];
  let { lastNumber } = state;

  function mergedGoal(): RequirementItem {
    const sent: Words = { part: 'goal', text: requirements.goal };
    const held = itemsIn(state, 'goal').find(isHeld);
    if (held && keyOf(held) !== keyOf(sent)) kept.push({ part: 'goal', text: held.text });
    return held ?? agentsGoal(sent.text);
  }

  function mergedList(part: RequirementList): RequirementItem[] {
    const before = itemsIn(state, part);
    const keys = new Map(before.map((item) => [item, keyOf(item)]));
    const merged: RequirementItem[] = [];
    for (const text of requirements[part]) {
      const key = keyOf({ part, text });
      const alike = before.filter((item) => keys.get(item) === key);
      const same = alike.find((item) => !merged.includes(item) && (isHeld(item) || item.text === text));
      if (same) merged.push(same);
      else if (refused.has(key)) leftOut.push({ part, text });
      else if (!alike.some((item) => isHeld(item) && item.text === text))
        merged.push({ id: `${part}-${++lastNumber}`, part, text, source: 'agent', isConfirmed: false });
    }
    for (const [index, item] of before.entries()) {
      if (!isHeld(item) || merged.includes(item)) continue;
      merged.splice(index, 0, item);
      kept.push({ part, text: item.text });
    }
    return merged;
  }

  const items = [mergedGoal(), ...REQUIREMENT_LISTS.flatMap(mergedList), ...itemsIn(state, 'answers')];
  return { state: { ...state, items, lastNumber }, kept, leftOut };
}

/**
 * Puts the agent's claims on the criteria that they quote. By their words and not by id, so that a claim which was
 * being written while the person edited a criterion does not land on the new words.
 */
export function withClaims(
  state: RecordState,
  reports: CriterionReport[],
  turn: number,
): { state: RecordState; unknown: string[] } {
  const criteria = itemsIn(state, 'acceptance').map((item) => ({ item, key: keyOf(item) }));
  const claims = new Map<RequirementItem, RequirementClaim>();
  const unknown: string[] = [];
  for (const { text, met, evidence } of reports) {
    const key = keyOf({ part: 'acceptance', text });
    const exact = criteria.filter(({ item }) => item.text === text);
    const meant = exact.length > 0 ? exact : criteria.filter((criterion) => criterion.key === key);
    if (meant.length === 0) unknown.push(text);
    for (const { item } of meant) claims.set(item, { isMet: met, evidence, turn });
  }
  if (claims.size === 0) {
    const known = criteria.map(({ item }) => inQuotes(item.text)).join(', ');
    const advice = known ? `Give each its exact text. They are now: ${known}.` : 'It has none. Record them first.';
    throw new KitError('MOOD_INVALID', `criteria names no acceptance criterion of the record. ${advice}`);
  }
  const items = state.items.map((item) => (claims.has(item) ? { ...item, claim: claims.get(item) } : item));
  return { state: { ...state, items }, unknown };
}
