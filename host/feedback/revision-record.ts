import * as v from 'valibot';
import type { Collection } from '../storage/collection.js';

const record = v.object({ markdown: v.string() });

export const REVISIONS: Collection<{ markdown: string }> = {
  name: 'revisions',
  version: 1,
  schema: record,
  // A text is of use only whole. One that is lost is stored anew when it is next shown.
  salvage: (_whole, _revision, readable) => (v.is(record, readable) ? readable : undefined),
};
