import { pMapIterable } from 'p-map';
import type { ChangeLocation } from '../contract/change-review/index.js';
import { isPrivate } from '../contract/checkpoints/states.js';
import { FEW_AT_A_TIME, type StoredLines } from './lines/index.js';
import { readingsOf } from './lines/quotes.js';
import type { NetChange } from './net-change.js';

/** Where a quote stands in some changed files: the file that it names, or the changed lines that hold it. */
export async function findQuote(
  lines: StoredLines,
  sessionId: string,
  files: readonly NetChange[],
  quote: string,
): Promise<ChangeLocation | undefined> {
  const named = files.find(({ path, formerPath }) => [path, formerPath].includes(quote.trim()));
  if (named) return { path: named.path };
  const readings = readingsOf(quote);
  if (readings.length === 0) return undefined;

  // A match would tell what a private file holds.
  const readable = files.filter(({ before, after }) => !isPrivate(before) && !isPrivate(after));
  const search = async ({
    path,
    before,
    after,
  }: NetChange): Promise<(ChangeLocation & { rank: number }) | undefined> => {
    const match = await lines.findQuote(sessionId, before, after, readings);
    return match && { path, ...match };
  };
  let best: { rank: number; location: ChangeLocation } | undefined;
  for await (const match of pMapIterable(readable, search, FEW_AT_A_TIME)) {
    if (!match) continue;
    const { rank, ...location } = match;
    if (!best || rank < best.rank) best = { rank, location };
    if (rank === 0) break;
  }
  return best?.location;
}
