import { diffArrays } from 'diff';
import type { Span } from '../../../host/contract/text.js';
import { isWord, splitWords } from '../../../host/contract/words.js';

/** Words that were replaced. One side is empty for a plain insertion or deletion. */
export interface Edit {
  before: Span;
  after: Span;
}

/** Past this many changed words a text counts as rewritten, which also bounds the time taken. */
const MAX_EDIT_LENGTH = 600;

function isBlank(token: string): boolean {
  return token.trim() === '';
}

/** The edits that turn one text into another, word by word. Unless `exactSpace`, rewrapping is no edit. */
export function wordEdits(before: string, after: string, exactSpace = false): Edit[] {
  return tokenEdits(splitWords(before), splitWords(after), exactSpace);
}

/** The same, for texts that are already split into the pieces to compare. */
export function tokenEdits(oldWords: string[], newWords: string[], exactSpace = false): Edit[] {
  const comparator = (a: string, b: string): boolean => a === b || (!exactSpace && isBlank(a) && isBlank(b));
  const changes = diffArrays(oldWords, newWords, { comparator, maxEditLength: MAX_EDIT_LENGTH });
  const whole = (words: string[]): Span => ({ start: 0, end: words.join('').length });
  if (!changes) return [{ before: whole(oldWords), after: whole(newWords) }];

  const edits: Edit[] = [];
  const old = { words: oldWords, index: 0, offset: 0 };
  const fresh = { words: newWords, index: 0, offset: 0 };
  const advance = (side: typeof old, count: number): Span => {
    const start = side.offset;
    for (const end = side.index + count; side.index < end; side.index++)
      side.offset += side.words[side.index]?.length ?? 0;
    return { start, end: side.offset };
  };
  let joinable = false;
  for (const { added, removed, count, value } of changes) {
    const edit = { before: advance(old, added ? 0 : count), after: advance(fresh, removed ? 0 : count) };
    const last = edits.at(-1);
    if (!added && !removed) {
      // A lone space between two edits is no common ground: they read better as one.
      joinable &&= value.length === 1 && !value.some(isWord) && value[0] === ' ';
      continue;
    }
    if (last && joinable) {
      last.before.end = edit.before.end;
      last.after.end = edit.after.end;
    } else {
      edits.push(edit);
    }
    joinable = true;
  }
  return edits;
}

/** Where a stretch of the old text is in the new one. An edit that it overlaps counts as part of it. */
export function carrySpan(span: Span, edits: readonly Edit[]): Span {
  let { start, end } = span;
  for (const { before, after } of edits) {
    const shift = after.end - before.end;
    if (before.end <= span.start) start = span.start + shift;
    else if (before.start <= span.start) start = after.start;
    if (before.start < span.end) end = before.end < span.end ? span.end + shift : after.end;
  }
  return { start, end };
}
