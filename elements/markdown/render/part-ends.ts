// Where a part of a document ends. These are guesses that save work: the parser alone decides which blocks are finished.
import { guessBlockEnd, guessBlockStart } from './plain-text.js';

/** A block that ends this soon after the first screen is worth finishing. */
const OVERSHOOT = 600;
const LETTER = /[A-Za-z\u4e00-\u9fff]/;
const INLINE_PIECE = /\\.|`+|\*+|~~|\$+|[[\]()<>]|[ ，。；]/g;
const OPENERS: Record<string, string> = { ']': '[', ')': '(', '>': '<' };
const DRAWN_FENCE = /^[ \t>]*(`{3,}|~{3,})[ \t]*(?:mermaid|math)\b/gm;

/** The end of the line that holds `offset`. */
export function lineEnd(source: string, offset: number): number {
  return source.indexOf('\n', offset) + 1 || source.length;
}

/** Half a line could pass for a definition that the whole is not. */
function mayDefine(text: string): boolean {
  return text.includes(']:');
}

/** No mark that opens a block holds a letter, so a line up to its first one shows what kind of block begins. */
function pastOpeningMarks(source: string, lineStart: number): number {
  const line = source.slice(lineStart, lineEnd(source, lineStart));
  const length = line.search(LETTER) + 1;
  return lineStart + (length === 0 || mayDefine(line.slice(0, length)) ? line.length : length);
}

/** The first gap between words from `offset` on where no emphasis, code, formula or link is open. */
function quietPoint(line: string, offset: number): number | undefined {
  const open = new Set<string>();
  let code: string | undefined;
  for (const { 0: piece, index } of line.matchAll(INLINE_PIECE)) {
    if (code) code = piece === code ? undefined : code;
    else if (piece.startsWith('`')) code = piece;
    else if (piece in OPENERS) open.delete(OPENERS[piece] as string);
    else if (/^[[(<*~$]/.test(piece)) {
      const closes = /^[*~$]/.test(piece) && open.delete(piece);
      if (!closes && /\S/.test(line.charAt(index + piece.length))) open.add(piece);
    } else if (index >= offset && open.size === 0) return index + piece.length;
  }
  return undefined;
}

/** Half a diagram or formula would be drawn as a broken one. */
function beforeOpenDrawing(head: string, end: number): number {
  const last = [...head.slice(0, end).matchAll(DRAWN_FENCE)].at(-1);
  if (!last) return end;
  const closing = head.indexOf(last[1] as string, last.index + last[0].length);
  return closing >= 0 && closing < end ? end : last.index;
}

/** Where to stop in a line that goes on far past `offset`, if anywhere. */
function pointInLine(head: string, offset: number): number | undefined {
  const start = head.lastIndexOf('\n', offset) + 1;
  const line = head.slice(start, lineEnd(head, start));
  const point = quietPoint(line, Math.max(offset, pastOpeningMarks(head, start)) - start);
  if (point === undefined) return undefined;
  const lineBefore = head.lastIndexOf('\n', Math.max(0, start - 2)) + 1;
  return mayDefine(head.slice(lineBefore, start + point)) ? undefined : start + point;
}

/** The end of the part from `start` that lets the source up to `wanted` be shown. It is never past `reach`. */
export function openingEnd(source: string, start: number, wanted: number, reach: number): number {
  const head = source.slice(start, reach);
  const last = Math.min(wanted, reach) - start - 1;
  const nextBlock = guessBlockStart(head, Math.max(0, last - 1));
  let length = lineEnd(head, last);
  if (nextBlock <= last + OVERSHOOT) length = pastOpeningMarks(head, nextBlock);
  else if (length > last + OVERSHOOT) length = pointInLine(head, last) ?? length;
  if (start + length === source.length) return source.length;
  // The reach ends anywhere in a line.
  if (length === head.length) length = pointInLine(head, Math.max(0, length - OVERSHOOT)) ?? head.lastIndexOf('\n') + 1;
  return start + beforeOpenDrawing(head, length);
}

function hashAt(source: string, offset: number): number {
  let hash = 0;
  for (const character of source.slice(offset, offset + 24))
    hash = Math.imul(hash ^ character.charCodeAt(0), 0x9e3779b1) >>> 0;
  return hash;
}

/**
 * The end of a part of about `length` characters. The text there chooses it, so that two passes which began at
 * different places, or over two rounds of a plan, soon ask for the same parts.
 */
export function partEnd(source: string, start: number, length: number): number {
  const firstEnd = guessBlockEnd(source, start);
  if (firstEnd >= start + length) return pastOpeningMarks(source, firstEnd);
  const window = source.slice(0, start + length + (length >> 1));
  if (window.length === source.length) return source.length;
  let best = guessBlockStart(window, start + (length >> 1));
  if (best === window.length) return lineEnd(source, start + length);
  for (let next = best; next < window.length; next = guessBlockStart(window, next)) {
    if (hashAt(source, next) < hashAt(source, best)) best = next;
  }
  return pastOpeningMarks(source, best);
}
