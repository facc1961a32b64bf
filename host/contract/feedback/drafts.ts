import type { FeedbackComment } from './comments.js';

export interface DraftComment extends FeedbackComment {
  /** False until the comment is first saved. */
  saved: boolean;
  /** What stands in its editor, while one is open. */
  typing?: string | undefined;
}

/**
 * One comment or the overall note of an unsent review. Drafts are stored entry by entry,
 * so tabs that write different entries cannot erase each other's.
 */
export interface DraftEntry {
  /**
   * Names the draft. For a plan it is the path, or '' if there is no file, and further plans of that path add a line
   * that names their series. The names of other subjects' drafts begin with two line breaks.
   */
  plan: string;
  id: string;
  /** When it was written. Of two versions the later one stands. */
  at: number;
  /** A comment, the overall note, or null for an entry that was deleted or sent. */
  value: DraftComment | string | null;
}

export const NOTE_ENTRY_ID = 'note';

/** How long a deletion is remembered, so that a stale copy cannot undo it. */
const DELETION_LIFETIME_MS = 30 * 24 * 60 * 60 * 1000;

export function entryKey(entry: Pick<DraftEntry, 'plan' | 'id'>): string {
  return JSON.stringify([entry.plan, entry.id]);
}

export function supersedes(entry: DraftEntry, known: DraftEntry | undefined): boolean {
  return known === undefined || entry.at > known.at;
}

export function isExpiredDeletion(entry: DraftEntry, now: number): boolean {
  return entry.value === null && now - entry.at > DELETION_LIFETIME_MS;
}

/** In the first format an emptied editor meant that the saved words stood. Now it would withdraw them. */
export function withEmptiedWordsRestored(entry: DraftEntry): DraftEntry {
  const { value } = entry;
  if (value === null || typeof value === 'string' || !value.saved) return entry;
  const isEmptied = (value.kind === 'comment' || value.kind === 'question') && value.typing?.trim() === '';
  return isEmptied ? { ...entry, value: { ...value, typing: value.text } } : entry;
}

export function mergeEntries(known: readonly DraftEntry[], incoming: readonly DraftEntry[]): DraftEntry[] {
  const merged = new Map<string, DraftEntry>();
  for (const entry of [...known, ...incoming]) {
    if (supersedes(entry, merged.get(entryKey(entry)))) merged.set(entryKey(entry), entry);
  }
  return [...merged.values()];
}
