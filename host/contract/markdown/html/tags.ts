import type { Html, Node } from 'mdast';
import { pointAfter, positionOver, spanOf, type Aside } from '../nodes.js';

/** Tags that make or divide blocks. A line that begins with one is read as Markdown, not as raw HTML. */
export const BLOCK_TAGS = 'details|summary|p|div|center|hr|blockquote|h[1-6]|[uo]l|li|table|thead|tbody|t[rhd]';
export const INLINE_TAGS = 'a|b|br|code|del|em|i|img|ins|kbd|mark|s|samp|small|strike|strong|sub|sup|tt|u|var';

const TAG = new RegExp(`^<(/?)(${BLOCK_TAGS}|${INLINE_TAGS})(?=[\\s/>])((?:[^<>"']|"[^"]*"|'[^']*')*?)/?>$`, 'i');
const VOID = /^(?:br|hr|img)$/;
const ATTRIBUTE = /([^\s=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?/g;
/** How far a closing tag may stand from its opening one. A document is parsed in parts, and one part must hold both. */
export const MAX_ELEMENT_LENGTH = 40_000;
const MAX_DEPTH = 24;

export interface Tag {
  node: Html;
  name: string;
  isClosing: boolean;
  attributes: string;
}

/** An opening tag with its content. A void element has no closing tag. */
export interface Element<Content> {
  type: 'element';
  opening: Tag;
  closing?: Tag;
  children: (Content | Element<Content>)[];
}

/** The harmless tag that a node is, if any. */
export function tagOf(node: Node): Tag | undefined {
  if (node.type !== 'html') return undefined;
  const [, slash, name, attributes = ''] = TAG.exec((node as Html).value) ?? [];
  if (!name || (slash && attributes.trim() !== '')) return undefined;
  return { node: node as Html, name: name.toLowerCase(), isClosing: slash === '/', attributes: attributes.trim() };
}

export function attributeOf({ attributes }: Tag, wanted: string): string | undefined {
  const found = [...attributes.matchAll(ATTRIBUTE)].find(([, name]) => name?.toLowerCase() === wanted);
  return (found?.[2] ?? found?.[3] ?? found?.[4])?.replaceAll('&amp;', '&');
}

/** A tag's attributes, to be shown. `open` says only what is so anyway. */
export function asideOf({ node, name, attributes }: Tag): Aside[] {
  if (attributes === '' || (name === 'details' && /^open(?:=(["']?)(?:open|true)?\1)?$/i.test(attributes))) return [];
  const { start, end } = positionOver(node);
  const [opening = ''] = /^<\w+[ \t]*/.exec(node.value) ?? [];
  const closing = node.value.length - node.value.replace(/ ?\/?>$/, '').length;
  const position = {
    start: pointAfter(start, opening),
    end: { ...end, column: end.column - closing, offset: spanOf(node).end - closing },
  };
  return [{ type: 'aside', value: attributes, position }];
}

/**
 * Puts what stands between each pair of tags into an element. A tag without a partner stays the node that it was.
 * `unclosed` holds the opening tags that more nodes could still close.
 */
export function pairTags<Content extends Node>(
  nodes: readonly Content[],
  read: (node: Content) => Tag | undefined,
): { paired: (Content | Element<Content>)[]; unclosed: Tag[] } {
  const paired: (Content | Element<Content>)[] = [];
  const open: { tag: Tag; index: number }[] = [];
  for (const node of nodes) {
    const tag = read(node);
    while (open[0] && spanOf(node).end - spanOf(open[0].tag.node).start > MAX_ELEMENT_LENGTH) open.shift();
    const depth = tag?.isClosing ? open.findLastIndex((candidate) => candidate.tag.name === tag.name) : -1;
    const [partner] = depth < 0 ? [] : open.splice(depth);
    if (partner) {
      const children = paired.splice(partner.index).slice(1);
      paired.push({ type: 'element', opening: partner.tag, closing: tag, children });
    } else if (tag && VOID.test(tag.name) && (!tag.isClosing || tag.name === 'br')) {
      paired.push({ type: 'element', opening: tag, children: [] });
    } else {
      if (tag && !tag.isClosing && open.length < MAX_DEPTH) open.push({ tag, index: paired.length });
      paired.push(node);
    }
  }
  return { paired, unclosed: open.map(({ tag }) => tag) };
}
