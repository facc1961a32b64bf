import type { HunkRange, LineCounts } from '../../contract/change-review/index.js';
import { compareLines, countLines, splitLines } from '../../contract/change-review/lines.js';
import { textContentOf } from '../../contract/checkpoints/text.js';
import { hasGeneratedMark } from '../generated.js';
import { bytesOf, linesOf, type FileLines } from './file-lines.js';
import { pairAlike, sketchOf, type Sketch } from './likeness.js';
import { withOwnEdits } from './own-edits.js';
import { findInChange, type QuoteMatch } from './quotes.js';
import { withoutHunks } from './splice.js';

export interface Measure extends LineCounts {
  hasGeneratedMark: boolean;
}

function textOf(bytes: Uint8Array): string | undefined {
  const content = textContentOf(bytes);
  return content.kind === 'text' ? content.text : undefined;
}

/** Undefined unless all are text, and their lines can stand in one file. */
function alikeTexts<Files extends Uint8Array[]>(...files: Files): { [Index in keyof Files]: FileLines } | undefined {
  if (!files.every((bytes) => textOf(bytes) !== undefined)) return undefined;
  const texts = files.map(linesOf);
  const encodings = new Set(texts.filter(({ lines }) => lines.length > 0).map(({ encoding }) => encoding));
  return encodings.size > 1 ? undefined : (texts as { [Index in keyof Files]: FileLines });
}

/** All that reads a file's lines, and so runs in another thread. An absent file is given as no bytes. */
export const lineWork = {
  measure(before: Uint8Array, after: Uint8Array): Measure {
    const oldText = textOf(before);
    const newText = textOf(after);
    if (oldText === undefined || newText === undefined) return { added: 0, removed: 0, hasGeneratedMark: false };
    // An agent cannot fold its change of a written file away by adding the mark.
    const isMarked = [oldText, newText].every((text) => text === '' || hasGeneratedMark(text));
    const counts = countLines(compareLines(oldText, newText).ranges);
    return { ...counts, hasGeneratedMark: isMarked && oldText + newText !== '' };
  },

  findQuote(before: Uint8Array, after: Uint8Array, readings: string[]): QuoteMatch | undefined {
    return findInChange(textOf(before) ?? '', textOf(after) ?? '', readings);
  },

  sketch: (bytes: Uint8Array): Sketch => sketchOf(splitLines(textOf(bytes) ?? '')),

  pairAlike,

  withOwnEdits(baseBytes: Uint8Array, leftBytes: Uint8Array, foundBytes: Uint8Array): Uint8Array | undefined {
    const texts = alikeTexts(baseBytes, leftBytes, foundBytes);
    if (!texts) return undefined;
    const [base, left, found] = texts;
    const lines = withOwnEdits(base.lines, left.lines, found.lines);
    const isMarkTheirs = !left.mark.equals(found.mark) || base.lines.length === 0;
    return bytesOf({ ...(isMarkTheirs && found.lines.length > 0 ? found : base), lines });
  },

  withoutHunks(beforeBytes: Uint8Array, afterBytes: Uint8Array, hunks: HunkRange[]): Uint8Array | undefined {
    const texts = alikeTexts(beforeBytes, afterBytes);
    if (!texts) return undefined;
    const [before, after] = texts;
    const lines = withoutHunks(before.lines, after.lines, hunks);
    const isOneSided = before.lines.length === 0 || after.lines.length === 0;
    if (isOneSided && lines.length === before.lines.length) return beforeBytes;
    return bytesOf({ ...(after.lines.length > 0 ? after : before), lines });
  },
};
