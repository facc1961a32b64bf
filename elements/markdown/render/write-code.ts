import type { Code } from 'mdast';
import type { Span } from '../../../host/contract/text.js';
import type { BlockWriter } from './block-writer.js';
import { highlightCode, isKnownLanguage } from './highlight-code.js';

const FENCE = /^(?:`{3,}|~{3,})[ \t]*/;

/** The words after the opening fence. A language alone is not worth a stop for the keyboard. */
function writeInfo(out: BlockWriter, info: string, start: number): void {
  const write = (): void => out.verbatim({ start, end: start + info.length });
  out.element('div', { class: 'aside info' }, () => {
    if (isKnownLanguage(info)) write();
    else out.leaf(write);
    out.write('\n');
  });
}

function writeColoured(out: BlockWriter, { value, lang }: Code): void {
  for (const { text, kind } of highlightCode(value, lang ?? '')) {
    if (kind) out.element('span', { class: `code-${kind}` }, () => out.write(text));
    else out.write(text);
  }
}

/** Line by line, so that those which the picture leaves out can be shown below it. */
function writeDiagramSource(out: BlockWriter, { value }: Code): void {
  for (const line of value.split(/(?<=\n)/)) out.element('span', { class: 'line' }, () => out.write(line));
}

export function writeCode(out: BlockWriter, node: Code, source: string, span: Span): void {
  const written = source.slice(span.start, span.end);
  const [firstLine = ''] = written.split('\n', 1);
  const fence = FENCE.exec(firstLine)?.[0];
  const info = fence ? firstLine.slice(fence.length).replace(/(?<![ \t])[ \t]+$/, '') : '';
  const start = fence ? Math.min(span.start + firstLine.length + 1, span.end) : span.start;
  const isDiagram = node.lang === 'mermaid';
  out.element('pre', {}, () => {
    if (fence && info) writeInfo(out, info, span.start + fence.length);
    out.element('code', { class: isDiagram ? 'mermaid' : undefined }, () => {
      out.leaf(() => out.map(node.value, { start, end: span.end }));
      if (isDiagram) writeDiagramSource(out, node);
      else writeColoured(out, node);
      if (node.value !== '' || /\n.*\n/.test(written)) out.write('\n');
    });
  });
}
