import type { ConversationPlace, Note } from '../../contract/observer/index.js';
import { forEachInSlices, Slices } from '../../storage/slices.js';

/** Words of a conversation, and where the person can read them. */
export interface Passage {
  place: ConversationPlace;
  /** When it was logged. */
  time: number;
  /** Called only for a passage that is searched. */
  texts(): Iterable<string>;
}

/** Oldest first. An event that holds no words gives undefined, so that a long run of them can be paused. */
export type Passages = Iterable<Passage | undefined>;

/** What stands for a secret in stored evidence. */
const MASKS = /•{4,}/;
/** A longer text is searched in windows of this many characters, with pauses between them. */
const WINDOW = 200_000;
/** How far the windows overlap, and so how far a quote may stretch over white space and masked secrets. */
const OVERLAP = 20_000;

const squeeze = (text: string): string => text.replace(/\s+/g, ' ');

function holdsInOrder(text: string, pieces: string[]): boolean {
  let from = 0;
  return pieces.every((piece) => {
    const at = text.indexOf(piece, from);
    from = at + piece.length;
    return at >= 0;
  });
}

async function holds(passage: Passage, pieces: string[], slices: Slices): Promise<boolean> {
  for (const text of passage.texts()) {
    for (let start = 0; start < text.length; start += WINDOW) {
      if (holdsInOrder(squeeze(text.slice(start, start + WINDOW + OVERLAP)), pieces)) return true;
      await slices.pause();
    }
  }
  return false;
}

/**
 * Where a note's quote was said. Words get repeated, so it is the latest turn that has them, and in that turn the first
 * passage, from which the others took them. A note may come during the next turn, which its check did not read.
 */
export async function placeOfQuote(
  passages: Passages,
  quote: string,
  { shownAt, turn = Infinity }: Pick<Note, 'shownAt' | 'turn'>,
): Promise<ConversationPlace | undefined> {
  const pieces = quote
    .split(MASKS)
    .map((piece) => squeeze(piece).trim())
    .filter((piece) => piece !== '');
  if (pieces.length === 0) return undefined;
  const earlier: Passage[] = [];
  await forEachInSlices(passages, (passage) => {
    if (passage && passage.time <= shownAt && passage.place.turn <= turn) earlier.push(passage);
  });

  const slices = new Slices();
  let found: ConversationPlace | undefined;
  for (const passage of earlier.reverse()) {
    if (found && passage.place.turn !== found.turn) break;
    if (await holds(passage, pieces, slices)) found = passage.place;
  }
  return found;
}
