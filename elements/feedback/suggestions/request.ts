import type { Span } from '../../../host/contract/text.js';
import type { Work } from '../../markdown/work.js';
import { keysOf, READINGS, wordingOf, type Reading, type Token } from './wording.js';

/** How much of its lines is read on each side of a passage, which may begin or end inside a word. */
const REACH = 200;
const FENCE = /^[ \t>]*(?:`{3,}(?!.*`)|~~~)/gm;

/** What a suggestion asks for. */
export interface Request {
  /** The loosest reading in which it changes anything. */
  reading: Reading;
  /** The source of the tokens that are to go. */
  passage: Span;
  /** The tokens that are to stand there. */
  wanted: string[];
}

/** How many tokens two texts begin with alike, among those that `isOutside` the edit in each. */
function sharedCount(old: Token[], fresh: Token[], isOutside: (old: Token, fresh: Token) => boolean): number {
  const count = old.findIndex((token, index) => {
    const other = fresh[index];
    return other?.key !== token.key || !isOutside(token, other);
  });
  return count < 0 ? old.length : count;
}

function isInCode(above: string, lead: string): boolean {
  const isOpen = (marks: readonly string[] | null): boolean => (marks?.length ?? 0) % 2 === 1;
  return isOpen(above.match(FENCE)) || isOpen(lead.match(/`+/g));
}

/** Undefined if putting `replacement` in the place of `span` changes nothing. */
export function* requestOf(text: string, { start, end }: Span, replacement: string): Work<Request | undefined> {
  const above = text.slice(Math.max(0, start - REACH), start);
  const lead = above.slice(above.lastIndexOf('\n') + 1);
  const [tail = ''] = text.slice(end, end + REACH).split('\n', 1);
  const origin = start - lead.length;
  // In code every sign and capital counts.
  const isStrict = replacement !== '' && isInCode(text.slice(0, start), lead);
  for (const reading of READINGS.filter((one) => !isStrict || one !== 'words')) {
    const { tokens: old } = yield* wordingOf(lead + text.slice(start, end) + tail, reading);
    const { tokens: fresh } = yield* wordingOf(lead + replacement + tail, reading);
    if (keysOf(old).join(' ') === keysOf(fresh).join(' ')) continue;
    const before = sharedCount(old, fresh, (token) => token.end <= lead.length);
    const after = sharedCount(
      old.slice(before).reverse(),
      fresh.slice(before).reverse(),
      (token) => origin + token.start >= end,
    );
    const going = old.slice(before, old.length - after);
    const passage = {
      start: origin + (going[0]?.start ?? lead.length),
      end: origin + (going.at(-1)?.end ?? lead.length),
    };
    return { reading, passage, wanted: keysOf(fresh.slice(before, fresh.length - after)) };
  }
  return undefined;
}
