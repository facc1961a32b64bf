import type * as Md from 'mdast';
import { positionOver, spanOf, type Summary } from '../nodes.js';
import { asideOf, BLOCK_TAGS, pairTags, tagOf, type Element, type Tag } from './tags.js';

type Block = Md.RootContent;
type Item = Block | Element<Block>;

const IS_BLOCK_TAG = new RegExp(`^(?:${BLOCK_TAGS})$`);
const WRAPPER = /^(?:p|div|center)$/;

function blockTagOf(node: Md.Node): Tag | undefined {
  const tag = tagOf(node);
  return tag && IS_BLOCK_TAG.test(tag.name) ? tag : undefined;
}

function paragraphOf(children: Md.PhrasingContent[]): Md.Paragraph[] {
  const [first] = children;
  const isBlank = children.every((node) => node.type === 'break' || (node.type === 'text' && node.value.trim() === ''));
  return first && !isBlank ? [{ type: 'paragraph', children, position: positionOver(first, children.at(-1)) }] : [];
}

/** A paragraph as its block tags and the stretches between them. In prose, only a closing tag at its end counts. */
function cutAtTags(node: Block): Block[] {
  if (node.type !== 'paragraph') return [node];
  const { children } = node;
  if (!node.data?.isTagLine) {
    const last = children.at(-1);
    const tag = last && blockTagOf(last);
    const isOwnPair = children.some((child) => child !== last && blockTagOf(child)?.name === tag?.name);
    return tag?.isClosing && !isOwnPair ? [...paragraphOf(children.slice(0, -1)), tag.node] : [node];
  }
  const blocks: Block[] = [];
  let from = 0;
  children.forEach((child, index) => {
    if (!blockTagOf(child)) return;
    blocks.push(...paragraphOf(children.slice(from, index)), child);
    from = index + 1;
  });
  return [...blocks, ...paragraphOf(children.slice(from))];
}

function isElement(item: Item | undefined, name: RegExp): item is Element<Block> {
  return item?.type === 'element' && name.test(item.opening.name);
}

function positionOf({ opening, closing }: Element<Block>): Md.Node['position'] {
  return positionOver(opening.node, closing?.node);
}

/** The content of an element that can hold only text, or undefined if it holds more. */
function phrasingOf({ opening, children }: Element<Block>): Md.PhrasingContent[] | undefined {
  const blocks = toBlocks(children).flatMap((block) => (block.type === 'group' ? block.children : [block]));
  const lines = blocks.flatMap((block) => (block.type === 'paragraph' || block.type === 'heading' ? [block] : []));
  if (lines.length < blocks.length) return undefined;
  const gap = (line: Md.Node): Md.Break => ({ type: 'break', position: positionOver(line) });
  return [
    ...asideOf(opening),
    ...lines.flatMap((line, index) => (index > 0 ? [gap(line), ...line.children] : line.children)),
  ];
}

/** An element's blocks, after its attributes. */
function contentOf({ opening, children }: Element<Block>): Md.BlockContent[] {
  return [...paragraphOf(asideOf(opening)), ...toBlocks(children)] as Md.BlockContent[];
}

function toTable(table: Element<Block>): Block | undefined {
  const isBare = (item: Item, name: RegExp): item is Element<Block> =>
    isElement(item, name) && item.opening.attributes === '';
  const rows: Md.TableRow[] = [];
  for (const row of table.children.flatMap((item) => (isBare(item, /^t(?:head|body)$/) ? item.children : [item]))) {
    if (!isBare(row, /^tr$/)) return undefined;
    const cells: Md.TableCell[] = [];
    for (const cell of row.children) {
      // Without its `colspan` or `rowspan`, the cells after it would stand in other columns.
      const children = isElement(cell, /^t[hd]$/) && !/span/i.test(cell.opening.attributes) && phrasingOf(cell);
      if (!children) return undefined;
      cells.push({ type: 'tableCell', children, position: positionOf(cell) });
    }
    rows.push({ type: 'tableRow', children: cells, position: positionOf(row) });
  }
  const align = rows[0]?.children.map(() => null);
  if (!align) return undefined;
  const position = positionOf(table);
  const node: Md.Table = { type: 'table', align, children: rows, position };
  const attributes = paragraphOf(asideOf(table.opening));
  return attributes.length > 0 ? { type: 'group', children: [...attributes, node], position } : node;
}

function toList(list: Element<Block>): Md.List | undefined {
  const items = list.children.filter((item) => isElement(item, /^li$/));
  if (items.length === 0 || items.length < list.children.length || list.opening.attributes !== '') return undefined;
  const children = items.map((item): Md.ListItem => ({
    type: 'listItem',
    children: contentOf(item),
    position: positionOf(item),
  }));
  return {
    type: 'list',
    ordered: list.opening.name === 'ol',
    data: { isHtml: true },
    children,
    position: positionOf(list),
  };
}

function toDetails(details: Element<Block>): Block {
  const [first, ...rest] = toBlocks(details.children);
  const attributes = asideOf(details.opening);
  const children: Block[] =
    first?.type === 'summary'
      ? [{ ...first, children: [...attributes, ...first.children] }, ...rest]
      : [...paragraphOf(attributes), ...(first ? [first] : []), ...rest];
  return { type: 'details', children, position: positionOf(details) };
}

/** The blocks for an element, or undefined if its tags are to be shown as they are written. */
function applied(element: Element<Block>): Block | undefined {
  const { name, attributes } = element.opening;
  const position = positionOf(element);
  if (name === 'hr') return attributes === '' ? { type: 'thematicBreak', position } : undefined;
  if (element.children.length === 0) return undefined;
  if (name === 'details') return toDetails(element);
  if (name === 'table') return toTable(element);
  if (name === 'ul' || name === 'ol') return toList(element);
  if (name === 'blockquote') return { type: 'blockquote', children: contentOf(element), position };
  if (WRAPPER.test(name) && /^(?:align=\S+)?$/i.test(attributes))
    return { type: 'group', children: contentOf(element), position };
  const children = /^(?:summary|h\d)$/.test(name) && phrasingOf(element);
  if (!children) return undefined;
  if (name === 'summary') return { type: 'summary', children, position } satisfies Summary;
  return { type: 'heading', depth: Number(name[1]) as Md.Heading['depth'], children, position };
}

/** The tags of a section that is too long to hold together, or that has no end. Its summary stays as a title. */
function loneTag(tag: Tag, next: Item | undefined): Block[] {
  if (tag.name !== 'details') return [tag.node];
  const position = positionOver(tag.node);
  // After other words, the tag is what they are about.
  if (tag.isClosing) return [position.start.column === 1 ? { type: 'thematicBreak', position } : tag.node];
  return isElement(next, /^summary$/) ? paragraphOf(asideOf(tag)) : [tag.node];
}

function asWritten(element: Element<Block>): Block {
  const { opening, closing, children } = element;
  if (!closing) return opening.node;
  return {
    type: 'group',
    children: [opening.node, ...toBlocks(children), closing.node],
    position: positionOf(element),
  };
}

/** A tag that is shown as text, as in `<table>: its name`, goes back before the words on its line. */
function withPlaceholdersInLine(blocks: readonly Block[]): Block[] {
  const joined: Block[] = [];
  for (const block of blocks) {
    const last = joined.at(-1);
    if (last?.type === 'html' && block.type === 'paragraph' && spanOf(last).end === spanOf(block).start)
      joined[joined.length - 1] = {
        ...block,
        children: [last, ...block.children],
        position: positionOver(last, block),
      };
    else joined.push(block);
  }
  return joined;
}

/** Each element is converted once, though a parent that turns out unfit asks for its content again. */
const converted = new WeakMap<Element<Block>, Block>();

function toBlocks(items: readonly Item[]): Block[] {
  const blocks = items.flatMap((item, index): Block[] => {
    if (item.type !== 'element') {
      const tag = blockTagOf(item);
      return tag ? loneTag(tag, items[index + 1]) : [item];
    }
    const block = converted.get(item) ?? applied(item) ?? asWritten(item);
    converted.set(item, block);
    return [block];
  });
  return withPlaceholdersInLine(blocks);
}

export interface Siblings {
  blocks: Block[];
  /** The offsets of the opening tags that are still open. */
  openAt: number[];
  /** A `</details>` that is indented into the last item of a list, and closes something outside it. */
  strayEnd?: Md.Html;
}

/** Sibling blocks, with each pair of harmless tags among them applied. */
export function withBlockHtml(nodes: readonly Block[], isNested: boolean): Siblings {
  const { paired, unclosed } = pairTags(nodes.flatMap(cutAtTags), blockTagOf);
  const last = isNested && paired.length > 1 ? paired.at(-1) : undefined;
  const tag = last && blockTagOf(last);
  const strayEnd = tag?.isClosing && tag.name === 'details' ? tag.node : undefined;
  const openAt = unclosed.map(({ node }) => spanOf(node).start);
  return { blocks: toBlocks(strayEnd ? paired.slice(0, -1) : paired), openAt, strayEnd };
}
