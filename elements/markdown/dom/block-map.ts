import { indexAt, type Span } from '../../../host/contract/text.js';
import { blocksWithin, sourceSpan, textSpan, type Block } from '../blocks.js';
import { aroundFormulas } from './formula.js';
import { lengthBefore, pointAt, textNodes } from './text-nodes.js';

/** The blocks on screen and their elements. Translates between DOM ranges and source offsets. */
export class BlockMap {
  #blocks: Block[] = [];
  #elements = new WeakMap<Block, HTMLElement>();
  #blockOf = new WeakMap<Node, Block>();

  get blocks(): readonly Block[] {
    return this.#blocks;
  }

  clear(): void {
    this.#blocks = [];
    this.#elements = new WeakMap();
    this.#blockOf = new WeakMap();
  }

  /** Adds consecutive blocks, in place of any that covered the same source. */
  add(blocks: readonly Block[], elements: readonly HTMLElement[]): void {
    const first = blocks[0];
    const last = blocks.at(-1);
    if (!first || !last) return;
    const from = indexAt(this.#blocks, first.start - 1, (block) => block.start) + 1;
    const to = indexAt(this.#blocks, last.start, (block) => block.start) + 1;
    this.#blocks.splice(from, to - from, ...blocks);
    blocks.forEach((block, index) => {
      const element = elements[index] as HTMLElement;
      this.#elements.set(block, element);
      this.#blockOf.set(element, block);
    });
  }

  elementOf(block: Block): HTMLElement | undefined {
    return this.#elements.get(block);
  }

  blockAround(node: Node | null): Block | undefined {
    return node ? (this.#blockOf.get(node) ?? this.blockAround(node.parentNode)) : undefined;
  }

  /** The DOM range that shows a stretch of source, or undefined if none of it is on screen. */
  rangeOf(span: Span): Range | undefined {
    const blocks = blocksWithin(this.#blocks, span);
    const point = (block: Block | undefined, side: 'start' | 'end'): [Text, number] | undefined => {
      const shown = block && textSpan(block, span);
      const element = block && this.#elements.get(block);
      return shown && element && pointAt(textNodes(element), shown[side], side);
    };
    const shows = (block: Block): boolean => textSpan(block, span) !== undefined;
    const start = point(blocks.find(shows), 'start');
    const end = point(blocks.findLast(shows), 'end');
    if (!start || !end) return undefined;
    const range = new Range();
    range.setStart(...start);
    range.setEnd(...end);
    return aroundFormulas(range);
  }

  /** The source that a DOM range covers, less white space at its ends. What lies outside the document is ignored. */
  spanOf(selected: Range): Span | undefined {
    const range = aroundFormulas(selected);
    const isBefore = (block: Block, end: 'start' | 'end'): boolean => {
      const element = this.#elements.get(block) as HTMLElement;
      return end === 'start'
        ? range.comparePoint(element, element.childNodes.length) < 0
        : range.comparePoint(element, 0) <= 0;
    };
    const count = (end: 'start' | 'end'): number =>
      indexAt(this.#blocks, 0, (block) => (isBefore(block, end) ? 0 : 1)) + 1;
    const touched = this.#blocks.slice(count('start'), count('end'));

    const covered = (block: Block): Span | undefined => {
      const nodes = textNodes(this.#elements.get(block) as HTMLElement);
      const start = lengthBefore(nodes, range.startContainer, range.startOffset);
      const text = block.text.slice(start, lengthBefore(nodes, range.endContainer, range.endOffset));
      return sourceSpan(block, {
        start: start + text.length - text.trimStart().length,
        end: start + text.trimEnd().length,
      });
    };
    const first = touched.find(covered);
    const last = touched.findLast(covered);
    const start = first && covered(first)?.start;
    const end = last && covered(last)?.end;
    return start === undefined || end === undefined ? undefined : { start, end };
  }

  /** The paragraph, heading, row or code block that an element is, or begins with. */
  leafOf(element: Element): Span | undefined {
    const block = this.blockAround(element);
    if (!block) return undefined;
    const range = new Range();
    range.selectNodeContents(element);
    const start = this.spanOf(range)?.start;
    return start === undefined ? undefined : block.leaves.find((leaf) => leaf.end > start);
  }

  /** The first block that reaches below a line across the viewport. */
  blockAtHeight(y: number): Block | undefined {
    const endsAbove = (block: Block): boolean => {
      const element = this.#elements.get(block) as HTMLElement;
      // Measuring inside a chunk that is not laid out would force its layout.
      const chunk = (element.closest('.chunk') ?? element).getBoundingClientRect();
      return chunk.top <= y && (chunk.bottom <= y || element.getBoundingClientRect().bottom <= y);
    };
    return this.#blocks[indexAt(this.#blocks, 0, (block) => (endsAbove(block) ? 0 : 1)) + 1] ?? this.#blocks.at(-1);
  }
}
