import type { Nodes } from 'mdast';
import { parseMarkdown, type ParseOptions } from './parse.js';

const OF_BLOCKS = /^(?:root|blockquote|list|listItem|table|details|group|footnoteDefinition)$/;

/** A node's words as they are shown, without Markdown's marks. A formula is its source, and a link only its text. */
export function textOf(node: Nodes): string {
  if (node.type === 'break') return '\n';
  if (node.type === 'math' || node.type === 'inlineMath') return node.written;
  if (node.type === 'image' || node.type === 'imageReference') return node.alt ?? '';
  if (node.type === 'definition') return [node.label, node.url, node.title].filter(Boolean).join(' ');
  if ('value' in node) return node.value;
  if (!('children' in node)) return '';
  const isOfLines = OF_BLOCKS.test(node.type) || (node.type === 'styled' && /^[uo]l$/.test(node.tag));
  return node.children.map(textOf).join(isOfLines ? '\n' : node.type === 'tableRow' ? '\t' : '');
}

/** The words of a normalised document as they are shown. */
export function shownText(markdown: string, options?: ParseOptions): string {
  return textOf(parseMarkdown(markdown, options));
}
