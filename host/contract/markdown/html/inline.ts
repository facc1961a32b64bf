import type { PhrasingContent } from 'mdast';
import { positionOver, type Styled } from '../nodes.js';
import { asideOf, attributeOf, pairTags, tagOf, type Element } from './tags.js';

type Item = PhrasingContent | Element<PhrasingContent>;

/** What the items stand in, where that matters: only a table's cell can hold a list, and only a list an item. */
type Holder = 'cell' | 'list' | 'other';

const AS_MARKDOWN: Record<string, 'strong' | 'emphasis' | 'delete' | undefined> = {
  b: 'strong',
  strong: 'strong',
  i: 'emphasis',
  em: 'emphasis',
  var: 'emphasis',
  s: 'delete',
  strike: 'delete',
  del: 'delete',
};
const AS_STYLE: Record<string, Styled['tag'] | undefined> = {
  code: 'code',
  samp: 'code',
  tt: 'code',
  ins: 'u',
  u: 'u',
  kbd: 'kbd',
  mark: 'mark',
  sub: 'sub',
  sup: 'sup',
};

function isSpace(item: Item): boolean {
  return item.type === 'text' && item.value.trim() === '';
}

function isListItem(item: Item): boolean {
  return item.type === 'element' && item.opening.name === 'li' && item.opening.attributes === '';
}

const textOf = (item: Item | undefined): string => (item?.type === 'text' ? item.value : '');

/** Whether the sentence is about the tags, as in `use a <br> here` or `between <b> and </b>`. */
function isTalkedAbout({ opening, children }: Element<PhrasingContent>, before?: Item, after?: Item): boolean {
  if (opening.name !== 'br')
    return children.length === 1 && /^\s*(?:and|or|to|[和与或、,…]|\.{3})\s*$/.test(textOf(children[0]));
  return (
    /(?:\b(?:an?|the|uses?|using|with|no|of|as|inserts?|literal) |(?:使用|改用|插入|换成|替换为) ?)$/i.test(
      textOf(before).slice(-12),
    ) || /^(?: tags?\b| ?标签)/.test(textOf(after))
  );
}

/** The nodes for an element, or undefined if it is to be shown as it is written. */
function applied(
  { opening, closing, children: items }: Element<PhrasingContent>,
  holder: Holder,
): PhrasingContent[] | undefined {
  const { name } = opening;
  const position = positionOver(opening.node, closing?.node);
  const [attributes] = asideOf(opening);
  // A tag with a script in it is not harmless, though the script would never run.
  if (/\bon[a-z]+\s*=/i.test(opening.attributes)) return undefined;
  const url = attributeOf(opening, name === 'img' ? 'src' : 'href');
  if (name === 'img' && url)
    return [{ type: 'image', url, alt: attributeOf(opening, 'alt') ?? '', data: { attributes }, position }];
  if (name === 'a' && url) return [{ type: 'link', url, children: toNodes(items), data: { attributes }, position }];
  if (attributes) return undefined;
  if (name === 'br') return [{ type: 'break', position }];
  // With nothing between them, the tags are what is being talked about.
  if (items.every(isSpace)) return undefined;
  const type = AS_MARKDOWN[name];
  const tag = AS_STYLE[name];
  if (type) return [{ type, children: toNodes(items), position }];
  if (tag) return [{ type: 'styled', tag, children: toNodes(items), position }];
  if (name === 'small') return toNodes(items);
  if (name === 'li' && holder === 'list')
    return [{ type: 'styled', tag: name, children: toNodes(items, 'cell'), position }];
  if ((name === 'ul' || name === 'ol') && holder === 'cell' && items.every((item) => isSpace(item) || isListItem(item)))
    return [{ type: 'styled', tag: name, children: toNodes(items.filter(isListItem), 'list'), position }];
  return undefined;
}

function toNodes(items: readonly Item[], holder: Holder = 'other'): PhrasingContent[] {
  return items.flatMap((item, index): PhrasingContent[] => {
    if (item.type !== 'element') return [item];
    const closing = item.closing ? [item.closing.node] : [];
    const nodes = isTalkedAbout(item, items[index - 1], items[index + 1]) ? undefined : applied(item, holder);
    return nodes ?? [item.opening.node, ...toNodes(item.children), ...closing];
  });
}

/** Inline nodes, with each pair of harmless tags among them applied. */
export function withInlineHtml(nodes: PhrasingContent[], holder: Holder = 'other'): PhrasingContent[] {
  for (const node of nodes) if ('children' in node) node.children = withInlineHtml(node.children);
  return nodes.some((node) => node.type === 'html') ? toNodes(pairTags(nodes, tagOf).paired, holder) : nodes;
}
