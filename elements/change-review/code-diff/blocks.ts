import { LINE_WINDOW } from '../../markdown/code/code-view.js';
import type { Row } from '../compare/rows.js';
import { withoutEnding } from '../compare/text-comparison.js';
import type { Layout } from './layout.js';

/** Rows that are drawn together. */
export interface Block {
  /** Goes by the place in the file, so that unfolding leaves other blocks as they are. */
  key: string;
  /** The index of its first row. */
  start: number;
  rows: Row[];
  characters: number;
}

/** Counting both sides. */
const LINES_PER_BLOCK = 96;
const CHARACTERS_PER_BLOCK = 8000;

function charactersIn(row: Row, { comparison }: Layout): number {
  if (row.kind === 'bar') return 0;
  let longest = 0;
  for (const side of row.sides) longest = Math.max(longest, comparison.lines[side][row[side]]?.length ?? 0);
  return Math.min(longest, LINE_WINDOW);
}

export function blocksOf(layout: Layout): Block[] {
  const blocks: Block[] = [];
  let block: Block | undefined;
  let lastStretch = -1;
  let part = 0;
  for (const [index, row] of layout.rows.entries()) {
    const stretch = Math.floor((row.before + row.after) / LINES_PER_BLOCK);
    if (!block || stretch !== lastStretch || block.characters > CHARACTERS_PER_BLOCK) {
      part = stretch === lastStretch ? part + 1 : 0;
      lastStretch = stretch;
      block = { key: `${stretch}.${part}`, start: index, rows: [], characters: 0 };
      blocks.push(block);
    }
    block.rows.push(row);
    block.characters += charactersIn(row, layout);
  }
  return blocks;
}

/** A block's code, with a line of text for each row. */
export function plainTextOf({ rows }: Block, { comparison }: Layout): string {
  const textOf = (row: Row): string => {
    if (row.kind === 'bar') return '';
    const sides = row.range ? row.sides : (['after'] as const);
    return sides.map((side) => withoutEnding(comparison.lines[side][row[side]] ?? '').slice(0, LINE_WINDOW)).join('\t');
  };
  return rows.map(textOf).join('\n');
}
