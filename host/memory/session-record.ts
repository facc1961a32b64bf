import * as v from 'valibot';
import { memorySource } from '../contract/memory/routes.js';
import { RecordStore, type Storage } from '../storage/record-store.js';
import { storedMemory } from './memories.js';

const proposal = v.object({
  reviewId: v.string(),
  title: v.string(),
  createdAt: v.optional(v.number()),
  project: v.string(),
  texts: v.array(v.string()),
  /** For imported candidates, which come from many reviews or from none: the review of each text. */
  sources: v.optional(v.array(v.nullable(memorySource))),
  isProposed: v.optional(v.boolean()),
  refusedAt: v.optional(v.number()),
});
const writing = v.object({
  reviewId: v.string(),
  /** The `updatedAt` of what it wrote. A memory that has another was changed since. */
  at: v.number(),
  memoryIds: v.array(v.string()),
  /** The memories that it replaced or wrote again, as they were. */
  before: v.array(storedMemory),
  isByCommand: v.optional(v.boolean()),
  /** What it answered. */
  offered: v.optional(proposal),
});
const sessionRecord = v.object({
  open: v.array(proposal),
  /** What keeps a review from being offered twice. */
  answered: v.array(v.string()),
  /** Refusals and writings that can still be undone, oldest first. */
  refused: v.optional(v.array(proposal), []),
  written: v.optional(v.array(writing), []),
});
export type Proposal = v.InferOutput<typeof proposal>;
export type Writing = v.InferOutput<typeof writing>;
export type SessionRecord = v.InferOutput<typeof sessionRecord>;

export const EMPTY: SessionRecord = { open: [], answered: [], refused: [], written: [] };

export function without<Item extends { reviewId: string }>(items: Item[], reviewId: string): Item[] {
  return items.filter((each) => each.reviewId !== reviewId);
}

/** By session, what awaits the person's answer and what they can still undo. */
export function sessionRecords(storage: Storage): RecordStore<SessionRecord> {
  return new RecordStore(storage, {
    name: 'memory-candidates',
    version: 1,
    schema: sessionRecord,
    session: 'id',
    shownAs: 'candidates',
  });
}
