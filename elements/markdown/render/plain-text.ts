import { wholeCharacterCut, type Span } from '../../../host/contract/text.js';
import type { Block, Limit } from '../blocks.js';
import { BlockWriter } from './block-writer.js';
import { CHUNK_LENGTH } from './limits.js';

const OPENING_FENCE = /\s*?^ {0,3}(`{3,}(?=[^`\n]*$)|~{3,})/my;

/** Where the first block after `offset` probably starts, if no fence is open. */
export function guessBlockStart(source: string, offset: number): number {
  const gap = /\n[ \t]*\n(?=\S)|\n(?=#{1,6}\s)/g;
  gap.lastIndex = offset;
  return gap.test(source) ? gap.lastIndex : source.length;
}

/** Where the block at `start` probably ends. For text that the parser gave up on. */
export function guessBlockEnd(source: string, start: number): number {
  OPENING_FENCE.lastIndex = start;
  const fence = OPENING_FENCE.exec(source)?.[1];
  if (!fence) return guessBlockStart(source, start);
  const end = new RegExp(`\\n {0,3}${fence.charAt(0)}{${fence.length},}[ \\t]*(?:\\n|$)`, 'g');
  end.lastIndex = OPENING_FENCE.lastIndex;
  return end.test(source) ? end.lastIndex : source.length;
}

/** Shows source as it is, in pieces small enough to lay out one at a time. */
export function* plainBlocks(source: string, span: Span, limit: Limit): Generator<Block> {
  for (let start = span.start; start < span.end;) {
    let end = Math.min(span.end, wholeCharacterCut(source, start + CHUNK_LENGTH));
    if (end < span.end) end = start + (source.slice(start, end).lastIndexOf('\n') + 1 || end - start);
    const piece = { start, end };
    const out = new BlockWriter(source, 0);
    out.element('p', { class: 'plain' }, () => {
      out.leaf(() => out.verbatim(piece));
    });
    yield { ...out.finish('plain', piece), ...(start === span.start ? { limit } : {}) };
    start = end;
  }
}
