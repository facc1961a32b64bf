import type * as Md from 'mdast';
import { spanOf } from '../../../host/contract/markdown/nodes.js';
import type { Block, Limit } from '../blocks.js';
import type { Definition } from './definitions.js';
import { htmlAllowance, LimitReached, MAX_NESTING } from './limits.js';
import { parse } from './parse.js';
import { toBlock } from './to-block.js';

export interface PartRequest {
  /** Begins where no block is open. Its last line may break off, once it shows what kind of block it belongs to. */
  text: string;
  /** Where `text` begins in the document. */
  base: number;
  /** Whether the last block ends with `text`. If not, it is left for the next part. */
  isComplete: boolean;
  definitions: Definition[];
  milliseconds: number;
  /** Asks for a preview of the unfinished blocks that begin before this much of `text`. */
  previewLength?: number | undefined;
}

export interface Part {
  blocks: Block[];
  definitions: Definition[];
  /** How much of the text was rendered: 0 if it holds no finished block. */
  length: number;
  /** The blocks after those, as far as the text goes. */
  preview?: Block[];
}

export type PartResult = Part | { limit: Limit };

const NESTING_TYPES = new Set([
  'blockquote',
  'listItem',
  'footnoteDefinition',
  'emphasis',
  'strong',
  'delete',
  'details',
  'styled',
]);

/**
 * The last place where parsing can start afresh: a top-level block after a blank line, or a `#` heading.
 * The parser's own tree decides, so fences, lists, formulas and HTML are never cut.
 */
function lastCut(text: string, { children: nodes, data }: Md.Root): number {
  for (let index = nodes.length - 1; index > 0; index--) {
    const previous = nodes[index - 1] as Md.RootContent;
    const node = nodes[index] as Md.RootContent;
    const { start } = spanOf(node);
    if (start > (data?.unsettledFrom ?? Infinity)) continue;
    const isHeading = node.type === 'heading' && /^#{1,6}\s/.test(text.slice(start, start + 7));
    const followsBlank = /\n[ \t]*\n$/.test(text.slice(Math.max(0, start - 80), start));
    // micromark carries state past indented code, and drops a byte order mark from the start of its input.
    const carriesState = previous.type === 'code' && /[ \t]/.test(text.charAt(spanOf(previous).start));
    if (
      text[start - 1] === '\n' &&
      !/[\s\uFEFF]/.test(text.charAt(start)) &&
      (isHeading || (followsBlank && !carriesState))
    )
      return start;
  }
  return 0;
}

/** Collects definitions, and refuses nesting too deep to render. */
function survey(nodes: readonly Md.RootContent[], base: number, found: Definition[], depth = 0): void {
  if (depth > MAX_NESTING) throw new LimitReached('nesting');
  for (const node of nodes) {
    const start = base + spanOf(node).start;
    if (node.type === 'definition')
      found.push({ label: node.identifier, isFootnote: false, url: node.url, title: node.title ?? '', start });
    if (node.type === 'footnoteDefinition')
      found.push({ label: node.identifier, isFootnote: true, url: '', title: '', start });
    if ('children' in node) survey(node.children, base, found, depth + (NESTING_TYPES.has(node.type) ? 1 : 0));
  }
}

/** Renders the finished blocks of one stretch of a document. Needs no DOM, so it also runs in a Worker. */
export function renderPart(request: PartRequest): PartResult {
  const { text, base, isComplete, definitions: outside, milliseconds, previewLength = 0 } = request;
  try {
    const root = parse(text, outside, milliseconds);
    const length = isComplete ? text.length : lastCut(text, root);
    const nodes = root.children.filter((node) => spanOf(node).start < length);
    const definitions: Definition[] = [];
    survey(nodes, base, definitions);
    const begun = root.children.slice(nodes.length).filter((node) => {
      const { start, end } = spanOf(node);
      return start < previewLength && end <= (root.data?.unsettledFrom ?? Infinity);
    });
    survey(begun, base, []);

    const links = [...outside, ...definitions]
      .filter((definition) => !definition.isFootnote)
      .sort((a, b) => b.start - a.start);
    const targets = new Map(links.map((definition) => [definition.label, definition]));
    const targetOf = (label: string): Definition | undefined => targets.get(label);
    const blocks: Block[] = [];
    let maxHtmlLength = htmlAllowance(text.length);
    for (const node of [...nodes, ...begun]) {
      const block = toBlock(node, { source: text, base, maxHtmlLength, targetOf });
      maxHtmlLength -= block.html.length;
      blocks.push(block);
    }
    const preview = blocks.splice(nodes.length);
    return { length, definitions, blocks, ...(preview.length > 0 && { preview }) };
  } catch (error) {
    if (error instanceof LimitReached) return { limit: error.limit };
    // A stack overflow: RangeError in most engines, InternalError in Firefox.
    if (error instanceof RangeError || (error instanceof Error && error.name === 'InternalError'))
      return { limit: 'nesting' };
    throw error;
  }
}
