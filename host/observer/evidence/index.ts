import type { FindInChanges } from '../../contract/change-review/index.js';
import type { ChangesPlace, EvidencePlace, Note } from '../../contract/observer/index.js';
import { placeOfQuote, type Passages } from './passages.js';

export interface EvidenceSources {
  passages: Passages;
  findInChanges: FindInChanges;
}

async function placeInChanges(
  sessionId: string,
  quote: string,
  turns: (number | undefined)[],
  findInChanges: FindInChanges,
): Promise<ChangesPlace | undefined> {
  for (const turn of new Set(turns)) {
    if (turn === undefined) continue;
    const location = await findInChanges(sessionId, turn, quote);
    if (location) return { kind: 'changes', turn, location };
  }
  return undefined;
}

/**
 * Where a note's evidence is in the conversation, and in a turn's changes. It is worked out when it is asked for,
 * because a note may come before its turn's changes are known.
 */
export async function placesOf(
  sessionId: string,
  { evidence, shownAt, turn }: Note,
  { passages, findInChanges }: EvidenceSources,
): Promise<EvidencePlace[]> {
  if (!evidence) return [];
  const said = await placeOfQuote(passages, evidence, { shownAt, turn });
  const changed = await placeInChanges(sessionId, evidence, [turn, said?.turn], findInChanges);
  return [said, changed].filter((place) => place !== undefined);
}
