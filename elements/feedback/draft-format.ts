import { COMMENT_KINDS } from '../../host/contract/feedback/comments.js';
import { withEmptiedWordsRestored, type DraftEntry } from '../../host/contract/feedback/drafts.js';

/** The format this release writes. A row with none is in format 1. */
const FORMAT = 2;

type Fields = Record<string, unknown>;

/** An entry as the browser stores it. It is flat, so that a tab of an older release can still read it. */
export type DraftRow = DraftEntry & { format: number };

export type RowReading = { kind: 'current' | 'migrated'; entry: DraftEntry } | { kind: 'newer' | 'damaged' };

function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null;
}

/** By the format that each one reads: the same entry in the next format. It must not change its input. */
const MIGRATIONS: Record<number, (older: DraftEntry) => DraftEntry> = { 1: withEmptiedWordsRestored };

const isText = (value: unknown): boolean => typeof value === 'string';
const isId = (value: unknown): boolean => typeof value === 'string' && value !== '';
const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) >= 0;

function isDocument(ref: unknown): boolean {
  return isObject(ref) && isId(ref.path) && [undefined, 'before', 'after'].some((side) => side === ref.side);
}

function isAnchor(anchor: unknown): boolean {
  if (!isObject(anchor) || !Array.isArray(anchor.lines) || anchor.lines.length !== 2) return false;
  return (
    [anchor.version, anchor.quote, anchor.exact, anchor.prefix, anchor.suffix].every(isText) &&
    [anchor.start, anchor.end, anchor.occurrence ?? 0, ...(anchor.lines as unknown[])].every(isCount) &&
    typeof anchor.repeated === 'boolean' &&
    (anchor.document === undefined || isDocument(anchor.document)) &&
    (anchor.whole === undefined || anchor.whole === true)
  );
}

function isExchange(exchange: unknown): boolean {
  return isObject(exchange) && isId(exchange.id) && isText(exchange.asked) && isText(exchange.answer);
}

function isComment(value: unknown): boolean {
  return (
    isObject(value) &&
    isId(value.id) &&
    COMMENT_KINDS.some((kind) => kind === value.kind) &&
    isText(value.text) &&
    (value.typing === undefined || isText(value.typing)) &&
    typeof value.saved === 'boolean' &&
    (value.replyTo === undefined || isExchange(value.replyTo)) &&
    isAnchor(value.anchor)
  );
}

function toEntry({ plan, id, at, value }: Fields): DraftEntry | undefined {
  const isWhole = isText(plan) && isId(id) && isCount(at) && (value === null || isText(value) || isComment(value));
  return isWhole ? ({ plan, id, at, value } as DraftEntry) : undefined;
}

function migrate(entry: DraftEntry, format: number): DraftEntry | undefined {
  if (format === FORMAT) return entry;
  const next = MIGRATIONS[format]?.(entry);
  return next && migrate(next, format + 1);
}

export function toRow(entry: DraftEntry): DraftRow {
  return { ...entry, format: FORMAT };
}

/** Reads a row of any format. One that no migration can bring up to date counts as damaged. */
export function readRow(row: unknown): RowReading {
  if (!isObject(row)) return { kind: 'damaged' };
  const { format = 1 } = row;
  if (typeof format !== 'number') return { kind: 'damaged' };
  if (format > FORMAT) return { kind: 'newer' };
  const stored = toEntry(row);
  const entry = stored && migrate(stored, format);
  return entry ? { kind: format === FORMAT ? 'current' : 'migrated', entry } : { kind: 'damaged' };
}

/** The entries of those rows that can be read. */
export function entriesOf(rows: readonly unknown[]): DraftEntry[] {
  return rows.map(readRow).flatMap((reading) => ('entry' in reading ? [reading.entry] : []));
}
