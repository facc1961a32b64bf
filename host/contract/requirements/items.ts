import { REQUIREMENT_LISTS, type Requirements } from './index.js';

/** Where an item can stand. `answers` holds the questions that the person has answered. */
export const REQUIREMENT_PARTS = ['goal', ...REQUIREMENT_LISTS, 'answers'] as const;
export type RequirementPart = (typeof REQUIREMENT_PARTS)[number];

/** Whose words an item holds: the agent's reading, an answer to a question, or the person's own. */
export const REQUIREMENT_SOURCES = ['agent', 'answer', 'person'] as const;
export type RequirementSource = (typeof REQUIREMENT_SOURCES)[number];

/** What the agent says of an acceptance criterion. Nothing has checked it. */
export interface RequirementClaim {
  isMet: boolean;
  evidence: string;
  /** The number of the turn in which the agent said so. */
  turn: number;
}

/** An item as the person saw it when they acted, so that nothing is done to words that they have not read. */
export interface SeenRequirement {
  /** Stays through the person's edits, and for as long as the agent records the same words. */
  id: string;
  part: RequirementPart;
  text: string;
}

/** One line of the record. */
export interface RequirementItem extends SeenRequirement {
  source: RequirementSource;
  /** The person stands by it. Always true of an answer and of the person's own. */
  isConfirmed: boolean;
  /** In `answers`, what was asked. `text` is then the answer. */
  question?: string | undefined;
  /** In `acceptance`, the agent's latest report on these very words. */
  claim?: RequirementClaim | undefined;
  /** In `acceptance`, whether the person has ticked it off. The agent never can. */
  isTicked?: boolean | undefined;
  /** The item, or only its tick, is from before a request for which the agent has recorded another goal. */
  carriedOver?: 'item' | 'tick' | undefined;
  /** On a goal that is carried over, that other goal. */
  proposal?: string | undefined;
}

/** The most characters of one item. */
export function maxLengthIn(part: RequirementPart): number {
  return part === 'goal' || part === 'answers' ? 2000 : 400;
}

/** A record that is only the agent's reading, as items. */
export function itemsOf(requirements: Requirements): RequirementItem[] {
  return (['goal', ...REQUIREMENT_LISTS] as const).flatMap((part) =>
    [requirements[part]].flat().map((text, index): RequirementItem => {
      const id = part === 'goal' ? part : `${part}-${index + 1}`;
      return { id, part, text, source: 'agent', isConfirmed: false };
    }),
  );
}
