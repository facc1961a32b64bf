import type { RequirementItem } from '../contract/requirements/items.js';
import type { Words } from './agent-changes.js';
import { isHeld } from './record-state.js';
import type { Dismissal, RecordState } from './stored.js';

export type Standing = 'written' | 'confirmed' | 'ticked off';

/** How many of the older things that the person took out the agent is still told of. */
const MAX_RECALLED = 16;

/** Set on what is from before the request for which the agent last gave another goal. */
interface Age {
  isEarlier?: true;
}

/** The person's hand in a record, as the agent is told of it. */
export interface PersonPart {
  /** Grows with each change. */
  changes: number;
  items: (Words & Age & { was: Standing })[];
  answers: (Age & { question: string; answer: string })[];
  takenOut: (Words & { question?: string; was: Dismissal['how'] })[];
  /** The agent's goal for a later request than the person's goal is from. */
  proposedGoal?: string;
}

function ageOf({ carriedOver }: RequirementItem): Age {
  return carriedOver ? { isEarlier: true } : {};
}

/**
 * Not only since the agent last recorded, because it may have been writing that record when the person acted,
 * and because it would put back in other words what compaction has made it forget.
 */
function takenOutOf({ dismissed }: RecordState, latest: number): PersonPart['takenOut'] {
  const recalled = dismissed.filter(({ how }) => how === 'removed' || how === 'reworded').slice(-MAX_RECALLED);
  return dismissed
    .filter((gone) => gone.how !== 'answered' && (gone.revision >= latest - 1 || recalled.includes(gone)))
    .map(({ item: { part, text, question }, how }) => ({ part, text, ...(question && { question }), was: how }));
}

function standingOf({ source, isTicked }: RequirementItem): Standing {
  if (isTicked) return 'ticked off';
  return source === 'agent' ? 'confirmed' : 'written';
}

export function hasEarlier(person: PersonPart | undefined): boolean {
  return person !== undefined && [...person.items, ...person.answers].some(({ isEarlier }) => isEarlier);
}

/** Undefined while the record is all the agent's. */
export function personPartOf(state: RecordState, revision: number): PersonPart | undefined {
  const held = state.items.filter(isHeld);
  if (state.changeCount === 0 && held.length === 0) return undefined;
  const proposedGoal = held.find(({ part }) => part === 'goal')?.proposal;
  return {
    changes: state.changeCount,
    items: held
      .filter(({ part }) => part !== 'answers')
      .map((item) => ({ part: item.part, text: item.text, was: standingOf(item), ...ageOf(item) })),
    answers: held
      .filter(({ part }) => part === 'answers')
      .map((item) => ({ question: item.question ?? '', answer: item.text, ...ageOf(item) })),
    takenOut: takenOutOf(state, revision),
    ...(proposedGoal !== undefined && { proposedGoal }),
  };
}
