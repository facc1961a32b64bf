import type { Line } from '../../reading/line.js';
import { linesOf } from '../../reading/lines.js';
import { offeredGroups } from './groups.js';
import { withoutPointer } from './phrases.js';
import { readAnswer, readReview, reviewIn, type ReviewReading } from './read-review.js';
import { outlineOf, type Section, type SectionName } from './sections.js';

/** What the agent said in each step of a review's turn, before and after another message reached it. */
export interface TurnReplies {
  own: string[];
  steered: string[];
}

export interface TurnReading extends ReviewReading {
  /** The review was at its end when another message came, so it is whole however the turn ended. */
  endedEarly: boolean;
}

const sectionsIn = (text: string): Section[] => outlineOf(linesOf(text)).sections;
const paragraphs = (texts: string[]): string => texts.filter((text) => text !== '').join('\n\n');

function lastLineOf({ name, head, lines }: Section): Line {
  if (name !== 'memories') return lines.at(-1) ?? head;
  const pointer = lines.find(({ text }) => withoutPointer(text) !== text);
  const offered = offeredGroups(lines).flatMap((group) => group.lines);
  return pointer ?? offered.findLast(({ kind, indent }) => kind !== 'text' || indent > 0) ?? lines[0] ?? head;
}

/** The sections that a reply adds to a review, without the words around them, which answer something else. */
function sectionsAdded(reply: string, known: ReadonlySet<SectionName>): { text: string; names: SectionName[] } {
  const lines = linesOf(reply);
  const added = outlineOf(lines).sections.filter(({ name }) => !known.has(name));
  const [first] = added;
  const last = added.at(-1);
  if (!first || !last) return { text: '', names: [] };
  const { row } = lastLineOf(last);
  const end = lines.find((line) => line.row > row)?.row;
  return { text: reply.split('\n').slice(first.head.row, end).join('\n').trim(), names: added.map(({ name }) => name) };
}

/** Reads the turn of a request for a review. The answer to a message that was steered into it is left out. */
export function readTurn({ own, steered }: TurnReplies): TurnReading {
  const [only] = own;
  const begun = own.length === 1 && only ? readReview(only) : readAnswer(paragraphs(own.map(reviewIn)));
  if (steered.length === 0) return { ...begun, endedEarly: false };
  const known = new Set(sectionsIn(begun.text).map(({ name }) => name));
  if (begun.verdict === 'review' && known.has('memories')) return { ...begun, endedEarly: true };

  // The agent was between steps, and may have written the review, or the rest of it, beside its answer.
  const parts = known.size > 0 ? [begun.text] : [];
  for (const reply of steered) {
    const { text, names } = sectionsAdded(reviewIn(reply), known);
    if (names.length < 2 && !names.includes('memories')) continue;
    parts.push(text);
    for (const name of names) known.add(name);
  }
  return { ...(parts.length > 0 ? readAnswer(paragraphs(parts)) : begun), endedEarly: false };
}
