import type { RequirementItem } from '../contract/requirements/items.js';
import type { Words } from './agent-changes.js';
import { isHeld } from './record-state.js';
import type { Dismissal, RecordState } from './stored.js';

export type Standing = 'written' | 'confirmed' | 'ticked off';

/** The person's hand in a record, as the agent is told of it. */
export interface PersonPart {
  /** Grows with each change. */
  changes: number;
  items: (Words & { was: Standing })[];
  answers: { question: string; answer: string }[];
  /** Since the agent last recorded. */
  takenOut: (Words & { was: Dismissal['how'] })[];
}

function standingOf({ source, isTicked }: RequirementItem): Standing {
  if (isTicked) return 'ticked off';
  return source === 'agent' ? 'confirmed' : 'written';
}

/** Undefined while the record is all the agent's. */
export function personPartOf(state: RecordState, revision: number): PersonPart | undefined {
  const held = state.items.filter(isHeld);
  if (state.changeCount === 0 && held.length === 0) return undefined;
  return {
    changes: state.changeCount,
    items: held
      .filter(({ part }) => part !== 'answers')
      .map((item) => ({ part: item.part, text: item.text, was: standingOf(item) })),
    answers: held
      .filter(({ part }) => part === 'answers')
      .map(({ question = '', text }) => ({ question, answer: text })),
    takenOut: state.dismissed
      .filter((dismissal) => dismissal.revision === revision && dismissal.how !== 'answered')
      .map(({ item: { part, text }, how }) => ({ part, text, was: how })),
  };
}
