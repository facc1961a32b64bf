import * as v from 'valibot';
import { RecordStore, type Storage } from '../storage/record-store.js';

const counted = v.object({
  turn: v.number(),
  /** That of the turn's checkpoint when it was counted. */
  version: v.string(),
  files: v.number(),
  added: v.number(),
  removed: v.number(),
  isPartial: v.optional(v.boolean()),
});

export type Counted = v.InferOutput<typeof counted>;
export type Totals = RecordStore<{ turns: Counted[] }>;

/** By session, each turn's totals. They are stored, so that opening a session reads none of its files. */
export function openTotals(storage: Storage): Totals {
  const schema = v.object({ turns: v.array(counted) });
  return new RecordStore(storage, { name: 'change-totals', version: 1, schema, session: 'id' });
}
