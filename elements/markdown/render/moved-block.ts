import type { Span } from '../../../host/contract/text.js';
import type { Block } from '../blocks.js';

/** A block as it would be rendered `distance` characters further down its document. */
export function movedBlock(block: Block, distance: number): Block {
  if (distance === 0) return block;
  const moved = <Part extends Span>(part: Part): Part => ({
    ...part,
    start: part.start + distance,
    end: part.end + distance,
  });
  const { runs, leaves, innerHeadings } = block;
  return {
    ...moved(block),
    runs: runs.map(moved),
    leaves: leaves.map(moved),
    ...(innerHeadings && { innerHeadings: innerHeadings.map(moved) }),
  };
}
