import type { Span } from '../../../host/contract/text.js';
import { sourceSpan, textSpan, type Block } from '../blocks.js';
import { textNodes } from './text-nodes.js';

/** Where a text node begins in a block of the earlier version. */
interface Origin {
  block: Block;
  offset: number;
}

const origins = new WeakMap<Text, Origin>();

/** Notes where an earlier block's text came from, before parts of it are moved into the comparison. */
export function traceText(element: Element, block: Block): void {
  let offset = 0;
  for (const node of textNodes(element)) {
    origins.set(node, { block, offset });
    offset += node.length;
  }
}

/** A copy of a stretch of earlier text nodes, which still knows where it came from. */
export function copyText(nodes: readonly Text[], text: string, start: number): Text {
  const copy = new Text(text);
  const origin = nodes[0] && origins.get(nodes[0]);
  if (origin) origins.set(copy, { block: origin.block, offset: origin.offset + start });
  return copy;
}

function nodesIn(range: Range): Text[] {
  const walker = document.createTreeWalker(range.commonAncestorContainer, NodeFilter.SHOW_TEXT);
  walker.currentNode = range.startContainer;
  const nodes = range.startContainer instanceof Text ? [range.startContainer] : [];
  while (walker.nextNode() && range.comparePoint(walker.currentNode, 0) <= 0)
    if (range.intersectsNode(walker.currentNode)) nodes.push(walker.currentNode as Text);
  return nodes;
}

/** The earlier version's source for the struck words in a range, and the blocks that hold them. */
export function struckIn(range: Range): { span: Span; blocks: Block[] } | undefined {
  const parts = nodesIn(range).flatMap((node) => {
    const origin = origins.get(node);
    if (!origin) return [];
    const from = node === range.startContainer ? range.startOffset : 0;
    const text = node.data.slice(from, node === range.endContainer ? range.endOffset : undefined);
    const span = sourceSpan(origin.block, {
      start: origin.offset + from + text.length - text.trimStart().length,
      end: origin.offset + from + text.trimEnd().length,
    });
    return span ? [{ span, block: origin.block }] : [];
  });
  const first = parts[0];
  const last = parts.at(-1);
  if (!first || !last) return undefined;
  return {
    span: { start: first.span.start, end: last.span.end },
    blocks: [...new Set(parts.map(({ block }) => block))],
  };
}

/** The first struck words in an element that show any of a stretch of the earlier version's source. */
export function struckRange(element: Element, span: Span): Range | undefined {
  for (const node of [...element.querySelectorAll('del.change')].flatMap((mark) => [...mark.childNodes])) {
    const origin = node instanceof Text ? origins.get(node) : undefined;
    const shown = origin && textSpan(origin.block, span);
    if (!origin || !shown) continue;
    const start = Math.max(0, shown.start - origin.offset);
    const end = Math.min((node as Text).length, shown.end - origin.offset);
    if (start >= end) continue;
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    return range;
  }
  return undefined;
}
