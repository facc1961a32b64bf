import * as v from 'valibot';
import type { ImportKind } from '../../contract/originals/index.js';
import type { Collection } from '../../storage/collection.js';
import { wholeItemsOf } from '../../storage/salvage.js';

const strings = v.array(v.string());
const ledgerRecord = v.object({
  from: v.string(),
  /** The file's size and time, once all of it that can be imported has been. */
  stamp: v.optional(v.string()),
  /** Every item that was ever imported. This is what keeps a deleted one from coming back. */
  keys: strings,
  values: strings,
  problems: strings,
  /** The keys were damaged, so another import could bring back what the person deleted. */
  isLost: v.optional(v.boolean()),
});

/** What has been imported of one kind of data. */
export type Ledger = v.InferOutput<typeof ledgerRecord>;

function salvage(_whole: unknown, id: string | undefined, readable: unknown): Ledger {
  const file = `imports/${id ?? ''}.json`;
  const problem = `The list of what was imported is damaged, so nothing more is imported. To import everything again, also what you have deleted since, delete ${file} in the kit's data folder.`;
  const known = wholeItemsOf(ledgerRecord, readable) ?? { from: file, keys: [], values: [] };
  return { ...known, problems: [problem], isLost: true };
}

export const ledgerCollection: Collection<Ledger> = { name: 'imports', version: 1, schema: ledgerRecord, salvage };

export function ledgerId(kind: ImportKind): string {
  return kind.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}
