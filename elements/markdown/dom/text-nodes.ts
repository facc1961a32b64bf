/** Marks an element whose content is not the document's own text: a button, a notice, removed words. */
export const CHROME = 'data-chrome';

export function chromeElement<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.className = className;
  element.setAttribute(CHROME, '');
  return element;
}

/** The text nodes that make up a block's `text`, in order. */
export function textNodes(root: Node): Text[] {
  if (root instanceof Text) return [root];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT, (node) => {
    if (!(node instanceof Element)) return NodeFilter.FILTER_ACCEPT;
    return node.hasAttribute(CHROME) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_SKIP;
  });
  const nodes: Text[] = [];
  while (walker.nextNode()) nodes.push(walker.currentNode as Text);
  return nodes;
}

/** The node and offset of a text position. Between two nodes, a start takes the later and an end the earlier. */
export function pointAt(nodes: readonly Text[], position: number, side: 'start' | 'end'): [Text, number] | undefined {
  let offset = position;
  for (const node of nodes) {
    if (offset < node.length || (offset === node.length && (side === 'end' || node === nodes.at(-1))))
      return [node, offset];
    offset -= node.length;
  }
  return undefined;
}

/** How much of the nodes' text lies before a DOM position. */
export function lengthBefore(nodes: readonly Text[], container: Node, offset: number): number {
  const point = new Range();
  point.setStart(container, offset);
  let length = 0;
  for (const node of nodes) {
    if (node === container) return length + offset;
    if (point.comparePoint(node, 0) >= 0) break;
    length += node.length;
  }
  return length;
}
