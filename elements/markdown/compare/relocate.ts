import search from 'approx-string-match';
import type { Anchor } from '../../../host/contract/feedback/comments.js';
import { MAX_QUOTE_LENGTH } from '../../../host/contract/limits.js';
import { indexAt, type Span } from '../../../host/contract/text.js';
import { isPausePoint, type Work } from '../work.js';
import { align, SIMILARITY_FLOOR, type Item } from './align.js';
import type { SourceText } from './anchor.js';
import { collapse, grow, loosePattern, surroundingsOf, type Surroundings } from './growth.js';
import { similarity, wordBag } from './similarity.js';
import { carrySpan, wordEdits } from './word-diff.js';

/** What became of a passage. */
export type Placement =
  | {
      status: 'unchanged' | 'changed';
      span: Span;
      /** Where its very words still stand. Less than `span` if the paragraph that they filled has gained more. */
      intact?: Span;
    }
  | {
      status: 'removed';
      /** Where it stood, if that is known. */
      near?: number;
    };

/** A passage this long, standing once in each version, is the same passage wherever it went. */
const DISTINCTIVE_LENGTH = 20;
/** How far the best fuzzy match must lead the next. */
const MARGIN = 0.05;
/** The share of a passage's characters that a fuzzy match must keep. */
const FUZZY_FLOOR = 0.8;
/** How alike a passage of several words must be to what stands in its place, to count as changed and not removed. */
const PASSAGE_FLOOR = 0.3;
/** Bounds on the work for one passage. */
const MAX_COPIES = 2000;
const MAX_RIVALS = 64;
const MAX_FUZZY_LENGTH = 20_000;

const ENDS_SENTENCE = /[.!?。！？]$/;

interface Line extends Item, Span {
  /** The index of its version on the other side. */
  twin?: number;
}

/** A Chinese character says about as much as three letters. */
function isDistinctive(text: string): boolean {
  return text.replace(/\p{Script=Han}/gu, '...').length >= DISTINCTIVE_LENGTH;
}

/** Whether nothing but list, quote or heading marks shares a passage's line. */
function fillsLine(prefix: string, suffix: string): boolean {
  return /(?:^|\n)[ \t>#*+\-\d.)[\]x]*$/.test(prefix) && /^[ \t]*(?:\n|$)/.test(suffix);
}

function isSameSpan(a: Span, b: Span): boolean {
  return a.start === b.start && a.end === b.end;
}

/** The outcome for a passage that was found at `span`. Its characters may all be there and yet say something else. */
function outcome(old: Surroundings & { passage: string }, text: string, span: Span, replacement?: string): Placement {
  const { words, whole } = grow(old, text, span, replacement);
  const isIntact = collapse(text.slice(words.start, words.end)) === collapse(old.passage);
  if (!isIntact) return { status: 'changed', span: whole };
  return { status: isSameSpan(words, whole) ? 'unchanged' : 'changed', span: whole, intact: words };
}

/** Finds the passage by its own text and the text around it. `within` are the stretches to look in. */
function byQuote(anchor: Anchor, text: string, within: readonly Span[]): Span | undefined {
  const { exact, prefix, suffix } = anchor;
  const length = anchor.end - anchor.start;
  const copies: number[] = [];
  for (const stretch of within) {
    const part = text.slice(stretch.start, stretch.end);
    for (let at = part.indexOf(exact); at >= 0 && copies.length < MAX_COPIES; at = part.indexOf(exact, at + 1))
      copies.push(stretch.start + at);
  }
  const fits = (start: number): boolean[] => [text.endsWith(prefix, start), text.startsWith(suffix, start + length)];
  const inContext = copies.filter((start) => fits(start).every(Boolean));
  const [only] = inContext.length > 0 ? inContext : copies;
  if (only === undefined || inContext.length > 1) return undefined;
  const standsAlone = copies.length === 1 && !anchor.repeated && exact.length === length;
  const isWholeLine =
    fillsLine(prefix, suffix) &&
    fillsLine(text.slice(Math.max(0, only - 64), only), text.slice(only + length, only + length + 64));
  const isSure =
    inContext.length === 1 || (standsAlone && (isDistinctive(exact) || isWholeLine || fits(only).some(Boolean)));
  return isSure ? { start: only, end: only + length } : undefined;
}

/** Finds a passage whose own version of the source is no longer at hand. Only exact matches count. */
export function relocateWithoutSource(anchor: Anchor, after: SourceText, replacement?: string): Placement {
  const span = byQuote(anchor, after.text, [{ start: 0, end: after.text.length }]);
  if (!span) return { status: 'removed' };
  const old = { lead: anchor.prefix, passage: after.text.slice(span.start, span.end), tail: anchor.suffix };
  return outcome(old, after.text, span, replacement);
}

function* linesOf({ lines, text }: SourceText): Work<Line[]> {
  const items: Line[] = [];
  for (const { start, end } of lines) {
    const line = text.slice(start, end);
    if (line.trim() === '') continue;
    items.push({ start, end, key: line, text: line, kind: /^#{1,6} /.test(line) ? 'heading' : 'text' });
    if (isPausePoint(items.length)) yield;
  }
  return items;
}

/**
 * Follows passages from one version of a source to another: by position, then by quote and context, then by
 * a fuzzy match. A passage is never placed on text that was already somewhere else, and doubt means not found.
 */
export class Relocator {
  readonly #before: string;
  readonly #after: string;
  readonly #oldLines: Line[];
  readonly #newLines: Line[];
  /** The stretches of the new version that have no counterpart in the old. */
  readonly #added: Span[] = [];

  /** Lines the two versions up, which is most of the cost of following any number of passages. */
  static *between(before: SourceText, after: SourceText): Work<Relocator> {
    const oldLines = yield* linesOf(before);
    const newLines = yield* linesOf(after);
    for (const [row, column] of yield* align(oldLines, newLines)) {
      (oldLines[row] as Line).twin = column;
      (newLines[column] as Line).twin = row;
    }
    return new Relocator(before.text, after.text, oldLines, newLines);
  }

  private constructor(before: string, after: string, oldLines: Line[], newLines: Line[]) {
    this.#before = before;
    this.#after = after;
    this.#oldLines = oldLines;
    this.#newLines = newLines;
    this.#newLines.forEach(({ start, end, twin }, index) => {
      const last = this.#added.at(-1);
      if (twin !== undefined) return;
      if (last && last.end === this.#newLines[index - 1]?.end) last.end = end;
      else this.#added.push({ start, end });
    });
  }

  /** `replacement` is what was suggested for the passage, by which it is known even if none of its words are left. */
  place(anchor: Anchor, replacement?: string): Placement {
    const lineAt = (offset: number): number =>
      Math.max(
        0,
        indexAt(this.#oldLines, offset, (line) => line.start),
      );
    const first = lineAt(anchor.start);
    const last = lineAt(anchor.end - 1);
    const { rows, columns } = this.#editAround(first, last);
    const carried = this.#byPosition(anchor, first, last, rows, columns);
    const passage = this.#before.slice(anchor.start, anchor.end);
    const isIntact = carried && collapse(this.#after.slice(carried.start, carried.end)) === collapse(passage);
    const span = isIntact
      ? carried
      : (this.#bySuggestion(replacement, carried, rows, columns) ??
        this.#rewrapped(anchor, rows, columns) ??
        byQuote(anchor, this.#after, this.#added) ??
        (carried && this.#isSuccessor(passage, carried) ? carried : undefined) ??
        this.#byFuzzyMatch(anchor, first, last, columns) ??
        this.#extendedLine(anchor, rows, columns) ??
        this.#suggestedLine(anchor, replacement, rows, columns));
    if (span) return outcome({ passage, ...surroundingsOf(this.#before, anchor) }, this.#after, span, replacement);
    const above = this.#oldLines.findLast((line, row) => row < first && line.twin !== undefined)?.twin ?? -1;
    return { status: 'removed', near: carried?.start ?? this.#newLines[above + 1]?.start ?? this.#after.length };
  }

  /** A word or two may become anything, as 30 becomes 7. A longer passage must keep some of its words. */
  #isSuccessor(passage: string, span: Span): boolean {
    const old = wordBag(passage);
    const fresh = wordBag(this.#after.slice(span.start, span.end));
    return fresh.total > 0 && (old.weights.size <= 2 || similarity(old, fresh) >= PASSAGE_FLOOR);
  }

  /** The old and new lines between the nearest unchanged lines above and below. */
  #editAround(first: number, last: number): { rows: Span; columns: Span } {
    const unchangedTwin = (row: number): number | undefined => {
      const { twin, key } = this.#oldLines[row] ?? {};
      return twin !== undefined && this.#newLines[twin]?.key === key ? twin : undefined;
    };
    let start = first;
    let end = last + 1;
    while (start > 0 && unchangedTwin(start - 1) === undefined) start--;
    while (end < this.#oldLines.length && unchangedTwin(end) === undefined) end++;
    return {
      rows: { start, end },
      columns: { start: (unchangedTwin(start - 1) ?? -1) + 1, end: unchangedTwin(end) ?? this.#newLines.length },
    };
  }

  /** Whether an edited line resembles its twin clearly more than any unpaired neighbour does. */
  #isClearPair(old: Line, fresh: Line, rows: Span, columns: Span): boolean {
    const oldBag = wordBag(old.text);
    const newBag = wordBag(fresh.text);
    const bar = Math.max(SIMILARITY_FLOOR, similarity(oldBag, newBag) - MARGIN);
    const hasRival = (lines: Line[], range: Span, bag: typeof oldBag): boolean =>
      lines
        .slice(range.start, range.end)
        .filter((line) => line.twin === undefined)
        .slice(0, MAX_RIVALS)
        .some((line) => similarity(bag, wordBag(line.text)) >= bar);
    return !hasRival(this.#newLines, columns, oldBag) && !hasRival(this.#oldLines, rows, newBag);
  }

  /** Carries the passage's ends along with their lines, through any edits within those. */
  #byPosition(anchor: Anchor, first: number, last: number, rows: Span, columns: Span): Span | undefined {
    const carry = (old: Line | undefined): Span | undefined => {
      const fresh = this.#newLines[old?.twin ?? -1];
      if (!old || !fresh || (old.key !== fresh.key && !this.#isClearPair(old, fresh, rows, columns))) return undefined;
      const inLine = {
        start: Math.max(anchor.start, old.start) - old.start,
        end: Math.min(anchor.end, old.end) - old.start,
      };
      const { start, end } = old.key === fresh.key ? inLine : carrySpan(inLine, wordEdits(old.text, fresh.text));
      return { start: fresh.start + start, end: fresh.start + end };
    };
    const surviving = this.#oldLines.slice(first, last + 1).filter((line) => line.twin !== undefined);
    // A stray fence or rule that still matches does not make a long passage survive.
    if (last > first && !surviving.some((line) => /[\p{L}\p{N}]/u.test(line.text))) return undefined;
    const from = carry(surviving[0]);
    const to = surviving.length > 1 ? carry(surviving.at(-1)) : from;
    return from && to && { start: from.start, end: to.end };
  }

  #stretch(lines: readonly Line[], range: Span): Span {
    const start = lines[range.start]?.start ?? 0;
    return { start, end: range.start < range.end ? (lines[range.end - 1]?.end ?? start) : start };
  }

  /** Each copy of a text in the old and in the new lines of an edit. */
  #copiesIn(text: string, rows: Span, columns: Span): { old: Span[]; fresh: Span[] } {
    const pattern = new RegExp(loosePattern(text.trim()), 'g');
    const find = (source: string, { start, end }: Span): Span[] =>
      Array.from(source.slice(start, end).matchAll(pattern), ({ 0: copy, index }) => ({
        start: start + index,
        end: start + index + copy.length,
      }));
    return {
      old: find(this.#before, this.#stretch(this.#oldLines, rows)),
      fresh: find(this.#after, this.#stretch(this.#newLines, columns)),
    };
  }

  /** The suggested words, if they are new where the passage stood. */
  #bySuggestion(replacement = '', carried: Span | undefined, rows: Span, columns: Span): Span | undefined {
    if (replacement.trim() === '' || replacement.length > MAX_QUOTE_LENGTH) return undefined;
    const { old, fresh } = this.#copiesIn(replacement, rows, columns);
    if (fresh.length <= old.length) return undefined;
    if (!carried) return fresh.length === 1 && isDistinctive(replacement) ? fresh[0] : undefined;
    const copy = fresh.find(({ start, end }) => start <= carried.end && carried.start <= end);
    return copy && { start: Math.min(copy.start, carried.start), end: Math.max(copy.end, carried.end) };
  }

  /** A whole line that gave way to the suggested one, however short that is. */
  #suggestedLine({ prefix, suffix }: Anchor, replacement = '', rows: Span, columns: Span): Span | undefined {
    if (replacement.trim() === '' || replacement.length > MAX_QUOTE_LENGTH || !fillsLine(prefix, suffix))
      return undefined;
    const { old, fresh } = this.#copiesIn(replacement, rows, columns);
    const [copy] = fresh;
    if (!copy || fresh.length > 1 || old.length > 0) return undefined;
    const { lead, tail } = surroundingsOf(this.#after, copy);
    return fillsLine(lead.slice(-prefix.length - 1), tail) ? copy : undefined;
  }

  /** A short line that gained so much before or after it that it no longer resembles itself. */
  #extendedLine({ exact, start, end, prefix, suffix }: Anchor, rows: Span, columns: Span): Span | undefined {
    if (exact.length !== end - start || !fillsLine(prefix, suffix)) return undefined;
    const { old, fresh } = this.#copiesIn(exact, rows, columns);
    const [copy] = fresh;
    if (!copy || fresh.length > 1 || old.length > 1) return undefined;
    const { lead, tail } = surroundingsOf(this.#after, copy);
    const isAtEdge = fillsLine(lead.slice(-prefix.length - 1), '') || fillsLine('', tail);
    const isSentence = ENDS_SENTENCE.test(lead.trimEnd().slice(-1)) && ENDS_SENTENCE.test(exact);
    return (isAtEdge || isSentence) && this.#added.some((added) => added.start <= copy.start && copy.end <= added.end)
      ? copy
      : undefined;
  }

  /** The passage and the words beside it, whole but for their line breaks, if they stand once in the edit on each side. */
  #rewrapped({ exact, start, end }: Anchor, rows: Span, columns: Span): Span | undefined {
    if (exact.length !== end - start) return undefined;
    const old = this.#stretch(this.#oldLines, rows);
    const fresh = this.#stretch(this.#newLines, columns);
    const oldText = this.#before.slice(old.start, old.end);
    const newText = this.#after.slice(fresh.start, fresh.end);
    const lead = this.#before.slice(Math.max(old.start, start - DISTINCTIVE_LENGTH), start);
    const tail = this.#before.slice(end, Math.min(old.end, end + DISTINCTIVE_LENGTH));
    for (const [left, right] of [
      [lead, tail],
      [lead, ''],
      ['', tail],
      ['', ''],
    ] as const) {
      if (!isDistinctive(left + exact + right)) continue;
      const pattern = new RegExp(
        `(${loosePattern(left.trimStart())})(${loosePattern(exact)})${loosePattern(right.trimEnd())}`,
        'g',
      );
      const [match, other] = newText.matchAll(pattern);
      if (!match || other || oldText.match(pattern)?.length !== 1) continue;
      const [, before = '', passage = ''] = match;
      const found = fresh.start + match.index + before.length;
      return { start: found, end: found + passage.length };
    }
    return undefined;
  }

  /** A close match among the lines that were added right where the passage stood. */
  #byFuzzyMatch({ exact, start, end }: Anchor, first: number, last: number, columns: Span): Span | undefined {
    const stretch = this.#stretch(this.#newLines, columns);
    if (!isDistinctive(exact) || exact.length !== end - start || stretch.end - stretch.start > MAX_FUZZY_LENGTH)
      return undefined;
    const belongsElsewhere = (line: Line): boolean =>
      line.twin !== undefined && (line.twin < first || line.twin > last);
    const blank = (text: string, { start: from, end: to }: Span): string =>
      text.slice(0, from) + '\0'.repeat(to - from) + text.slice(to);
    const text = this.#newLines
      .slice(columns.start, columns.end)
      .filter(belongsElsewhere)
      .reduce(
        (rest, line) => blank(rest, { start: line.start - stretch.start, end: line.end - stretch.start }),
        this.#after.slice(stretch.start, stretch.end),
      );

    const [best] = search(text, exact, Math.floor(exact.length * (1 - FUZZY_FLOOR)));
    if (!best || search(blank(text, best), exact, best.errors + Math.ceil(exact.length * MARGIN)).length > 0)
      return undefined;
    return { start: stretch.start + best.start, end: stretch.start + best.end };
  }
}
