import type { Span } from '../../../host/contract/text.js';
import { textSpan } from '../blocks.js';
import type { BlockMap } from './block-map.js';
import { lengthBefore, textNodes } from './text-nodes.js';

/** The paragraph, item, row or code block in which a change is marked. For one that was removed, the next. */
export function leafAtMark(blockMap: BlockMap, mark: Element): Span | undefined {
  const block = blockMap.blockAround(mark);
  const element = block && blockMap.elementOf(block);
  if (!block || !element) return undefined;
  const position = lengthBefore(textNodes(element), mark, 0);
  return block.leaves.find((leaf) => (textSpan(block, leaf)?.end ?? -1) >= position) ?? block.leaves.at(-1) ?? block;
}
