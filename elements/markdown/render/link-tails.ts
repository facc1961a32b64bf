import type { Node } from 'mdast';
import type { CompileContext, Extension, Token } from 'mdast-util-from-markdown';

const tailStarts = new WeakMap<object, number>();

function noteTail(this: CompileContext, token: Token): undefined {
  const link = this.stack.at(-1);
  if (link && !tailStarts.has(link)) tailStarts.set(link, token.start.offset);
}

/** The tree does not say where the text of a link or an image ends, so this notes it while the tree is built. */
export const linkTails: Extension = { enter: { resource: noteTail, referenceMarker: noteTail } };

/** Where the `(address "title")` or `[label]` of a link or an image begins, if it has one. */
export function tailStartOf(link: Node): number | undefined {
  return tailStarts.get(link);
}
