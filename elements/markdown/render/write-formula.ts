import { spanOf, type InlineMath, type MathBlock } from '../../../host/contract/markdown/nodes.js';
import type { BlockWriter } from './block-writer.js';

/** A formula's text is its source, so it is quoted and compared as that. The page lays MathML over it. */
export function writeFormula(out: BlockWriter, node: MathBlock | InlineMath): void {
  const attributes = { class: node.isDisplay ? 'formula display' : 'formula', 'data-tex': node.value };
  out.element(node.type === 'math' ? 'p' : 'span', attributes, () => {
    out.element('span', { class: 'tex' }, () => out.text(node.written, spanOf(node)));
  });
}
