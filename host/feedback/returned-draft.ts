import { NOTE_ENTRY_ID, type DraftEntry } from '../contract/feedback/drafts.js';
import { draftKeyOf } from '../contract/feedback/subjects.js';
import { digestOf, type MessageRound } from './message-rounds.js';

const ID_LENGTH = 24;

/**
 * The draft entries that give a withdrawn round back to the person. They have new ids, since a page that still takes
 * the round for sent deletes the old ones. They are the same each time, so that what was done with them since stands.
 */
export function returnedDraft(
  { feedback, message, shownAt }: MessageRound,
  known: readonly DraftEntry[],
): DraftEntry[] {
  const plan = draftKeyOf({ kind: message.kind, id: message.subjectId });
  const newId = (id: string): string => digestOf(`${message.requestId} ${id}`).slice(0, ID_LENGTH);
  const { comments = [], note = '' } = feedback ?? {};
  const returned = comments.map((comment): DraftEntry => {
    const id = newId(comment.id);
    return { plan, id, at: shownAt, value: { ...comment, id, saved: true } };
  });
  if (note !== '') returned.push({ plan, id: `${NOTE_ENTRY_ID}.${newId('')}`, at: shownAt, value: note });

  // A page that never heard that its feedback had gone still holds it.
  const sentWords = new Map(comments.map(({ id, text }) => [id, text]));
  const isCopy = ({ id, value }: DraftEntry): boolean =>
    value !== null && typeof value === 'object' && sentWords.get(id) === (value.typing ?? value.text);
  const copies = known.filter((entry) => entry.plan === plan && isCopy(entry));
  return [...returned, ...copies.map((entry) => ({ ...entry, at: entry.at + 1, value: null }))];
}
