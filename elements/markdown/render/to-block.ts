import type * as Md from 'mdast';
import { spanOf } from '../../../host/contract/markdown/nodes.js';
import { textOf } from '../../../host/contract/markdown/shown-text.js';
import type { Span } from '../../../host/contract/text.js';
import { textSpan, type Block } from '../blocks.js';
import { BlockWriter } from './block-writer.js';
import { InlineWriter, type RenderContext } from './inline-writer.js';
import { writeCode } from './write-code.js';
import { writeFormula } from './write-formula.js';

const ITEM_NUMBER = /\d{1,9}[.)]/g;

/**
 * Writes Markdown nodes as the HTML that CommonMark specifies, but with raw HTML as text and images as links.
 * What CommonMark reads and does not print is written too, as an `aside`: a reviewer must see all of a plan.
 */
class NodeRenderer {
  readonly out: BlockWriter;
  readonly inlines: InlineWriter;
  readonly headings: Md.Heading[] = [];
  readonly #context: RenderContext;
  #isInOutline = true;

  constructor(context: RenderContext) {
    this.#context = context;
    this.out = new BlockWriter(context.source, context.base, context.maxHtmlLength);
    this.inlines = new InlineWriter(this.out, context);
  }

  block(node: Md.RootContent, tight = false): void {
    const { out } = this;
    switch (node.type) {
      case 'paragraph':
        if (tight) this.#leaf(node);
        else out.element('p', { class: node.data?.isAlertTitle ? 'alert-title' : undefined }, () => this.#leaf(node));
        break;
      case 'heading':
        out.element(`h${node.depth}`, {}, () => this.#leaf(node));
        if (this.#isInOutline) this.headings.push(node);
        break;
      case 'thematicBreak':
        out.element('hr', {});
        break;
      case 'blockquote':
        out.element('blockquote', { 'data-alert': node.data?.alert }, () => this.#nested(node.children));
        break;
      case 'details':
        this.#details(node.children);
        break;
      case 'summary':
        out.element('p', { class: 'summary' }, () => this.#leaf(node));
        break;
      case 'group':
        out.element('div', {}, () => this.#blocks(node.children));
        break;
      case 'math':
        out.leaf(() => writeFormula(out, node));
        break;
      case 'list':
        this.#list(node);
        break;
      case 'code':
        writeCode(out, node, this.#context.source, spanOf(node));
        break;
      case 'table':
        this.#table(node);
        break;
      case 'html':
        out.element('p', { class: 'raw' }, () => out.leaf(() => out.text(node.value, spanOf(node))));
        break;
      case 'definition':
        out.element('p', { class: 'aside definition' }, () => out.leaf(() => out.verbatim(spanOf(node))));
        break;
      case 'footnoteDefinition':
        this.#footnote(node);
        break;
      default:
    }
  }

  #blocks(nodes: readonly Md.RootContent[], tight = false): void {
    nodes.forEach((node, index) => {
      if (index > 0) this.out.write('\n');
      this.block(node, tight);
    });
  }

  /** The blocks of a quote, an item or a footnote, whose headings are no sections of the document. */
  #nested(nodes: readonly Md.RootContent[], tight = false): void {
    const wasInOutline = this.#isInOutline;
    this.#isInOutline = false;
    this.#blocks(nodes, tight);
    this.#isInOutline = wasInOutline;
  }

  #leaf(node: { children: Md.PhrasingContent[] }): void {
    this.out.leaf(() => this.inlines.write(node));
  }

  /** It starts open, whatever its source says. */
  #details(nodes: readonly Md.RootContent[]): void {
    const { out } = this;
    const summary = nodes[0]?.type === 'summary' ? nodes[0] : undefined;
    out.element('details', { open: '' }, () => {
      if (summary) out.element('summary', {}, () => this.#leaf(summary));
      if (summary) out.write('\n');
      this.#blocks(nodes.slice(summary ? 1 : 0));
    });
  }

  /** Shown where it is written, and even if nothing refers to it. */
  #footnote(node: Md.FootnoteDefinition): void {
    const { out } = this;
    out.element('div', { class: 'footnote', 'data-footnote': node.identifier }, () => {
      out.element('p', { class: 'footnote-label' }, () => {
        out.leaf(() => out.verbatim(this.inlines.footnoteLabel(node)));
        out.write('\n');
      });
      this.#nested(node.children);
    });
  }

  /** The items' numbers, unless the browser's own 1, 2, 3 say the same. A list of all ones means that too. */
  #writtenNumbers(list: Md.List): Span[] {
    if (!list.ordered || list.data?.isHtml) return [];
    const { source } = this.#context;
    const numbers = list.children.map((item) => {
      ITEM_NUMBER.lastIndex = spanOf(item).start;
      const { 0: marker = '', index = 0 } = ITEM_NUMBER.exec(source) ?? {};
      return { digits: marker.slice(0, -1), start: index, end: index + marker.length };
    });
    const isPlain =
      numbers.every(({ digits }, index) => digits === String(index + 1)) ||
      numbers.every(({ digits }) => digits === '1');
    return isPlain ? [] : numbers;
  }

  #list(list: Md.List): void {
    const { out } = this;
    const tight = !list.spread && !list.children.some((item) => item.spread);
    const numbers = this.#writtenNumbers(list);
    const attributes = {
      start: list.start === 1 ? undefined : (list.start ?? undefined),
      class: numbers.length > 0 ? 'own-numbers' : undefined,
    };
    out.element(list.ordered ? 'ol' : 'ul', attributes, () => {
      list.children.forEach((item, index) => {
        if (index > 0) out.write('\n');
        const task = typeof item.checked === 'boolean' ? String(item.checked) : undefined;
        out.element('li', { 'data-task': task }, () => {
          this.#number(numbers[index]);
          this.#nested(item.children, tight);
        });
      });
    });
  }

  #number(span: Span | undefined): void {
    if (!span) return;
    this.out.element('span', { class: 'number' }, () => {
      this.out.verbatim(span);
      this.out.write(' ');
    });
  }

  #table({ children: [head, ...body], align }: Md.Table): void {
    const { out } = this;
    const row = ({ children: cells }: Md.TableRow, tag: string): void => {
      out.element('tr', {}, () => {
        // GFM drops cells past the header's. They are kept, since a reviewer must see all of a plan.
        const count = Math.max(cells.length, align?.length ?? 0);
        out.leaf(() => {
          for (let index = 0; index < count; index++) {
            out.element(tag, { align: align?.[index] ?? undefined }, () => {
              this.inlines.write(cells[index]);
              out.write(index === count - 1 ? '\n' : '\t');
            });
          }
        });
      });
    };
    out.element('div', { class: 'table', tabindex: 0 }, () => {
      out.element('table', {}, () => {
        if (head) out.element('thead', {}, () => row(head, 'th'));
        if (body.length > 0) out.element('tbody', {}, () => body.forEach((cells) => row(cells, 'td')));
      });
    });
  }
}

/** A heading's text without what was written after its links, each with a space before it. */
function titleOf(block: Block, tails: readonly Span[]): string {
  let title = '';
  let position = 0;
  for (const { start, end } of tails.flatMap((tail) => textSpan(block, tail) ?? [])) {
    title += block.text.slice(position, start - 1);
    position = end;
  }
  return (title + block.text.slice(position)).trim();
}

function withInnerHeadings(block: Block, nodes: readonly Md.Heading[], base: number): Block {
  const innerHeadings = nodes.map((node) => {
    const { start, end } = spanOf(node);
    return { start: base + start, end: base + end, level: node.depth, text: textOf(node).trim() };
  });
  return nodes.length > 0 ? { ...block, innerHeadings: innerHeadings.filter(({ text }) => text !== '') } : block;
}

export function toBlock(node: Md.RootContent, context: RenderContext): Block {
  const renderer = new NodeRenderer(context);
  renderer.block(node);
  const block = renderer.out.finish(node.type, spanOf(node));
  if (node.type !== 'heading') return withInnerHeadings(block, renderer.headings, context.base);
  // The parser lets an underlined heading begin with any definitions right above it, which are blocks of their own.
  const [first] = node.children;
  const isUnderlined = !/[#<]/.test(context.source.charAt(spanOf(node).start));
  const start = first && isUnderlined ? context.base + spanOf(first).start : block.start;
  return { ...block, start, headingLevel: node.depth, title: titleOf(block, renderer.inlines.tails) };
}
