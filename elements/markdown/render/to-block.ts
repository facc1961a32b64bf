import type * as Md from 'mdast';
import { normalizeUri } from 'micromark-util-sanitize-uri';
import { isAllowedLink, isFileAddress } from '../../../host/contract/links.js';
import { spanOf } from '../../../host/contract/markdown/nodes.js';
import { textOf } from '../../../host/contract/markdown/shown-text.js';
import type { Span } from '../../../host/contract/text.js';
import { textSpan, type Block } from '../blocks.js';
import { BlockWriter, type Attributes } from './block-writer.js';
import { tailStartOf } from './link-tails.js';
import { writeCode } from './write-code.js';
import { writeFormula } from './write-formula.js';

export interface Target {
  url: string;
  title?: string | null | undefined;
}

export interface RenderContext {
  source: string;
  /** Where `source` begins in the whole document. */
  base: number;
  maxHtmlLength: number;
  targetOf(label: string): Target | undefined;
}

const WRAPPERS = { emphasis: 'em', strong: 'strong', delete: 'del' } as const;
/** Chinese text puts no space after a bare address, so its punctuation ends one. */
const CJK_PUNCTUATION = /[，。；：！？、（）「」『』【】《》“”]/;
/** The opening of a code span that has a space at each end, which the parser drops. */
const PADDED_CODE = /^`+[ \n](?=[^]*[ \n]`+$)/;
const FOOTNOTE_LABEL = /\[\^((?:\\.|[^\]])*)/y;
const ITEM_NUMBER = /\d{1,9}[.)]/g;

type Linking = Md.Link | Md.LinkReference | Md.Image | Md.ImageReference;

/** A file gets no `href`, which would lead to the page's own server. */
function addressOf(url: string): Attributes | undefined {
  if (isFileAddress(url)) return { 'data-file': url };
  return isAllowedLink(url) ? { href: normalizeUri(url) } : undefined;
}

/**
 * Writes Markdown nodes as the HTML that CommonMark specifies, but with raw HTML as text and images as links.
 * What CommonMark reads and does not print is written too, as an `aside`: a reviewer must see all of a plan.
 */
class NodeRenderer {
  readonly out: BlockWriter;
  /** The addresses and labels that were written after links, as stretches of the whole source. */
  readonly tails: Span[] = [];
  readonly headings: Md.Heading[] = [];
  readonly #context: RenderContext;
  #inLink = false;
  #isInOutline = true;

  constructor(context: RenderContext) {
    this.#context = context;
    this.out = new BlockWriter(context.source, context.base, context.maxHtmlLength);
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
    this.out.leaf(() => this.#inlines(node));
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
        out.leaf(() => out.verbatim(this.#footnoteLabel(node)));
        out.write('\n');
      });
      this.#nested(node.children);
    });
  }

  #footnoteLabel(node: Md.FootnoteDefinition | Md.FootnoteReference): Span {
    const { source } = this.#context;
    const opening = source.indexOf('[^', spanOf(node).start);
    FOOTNOTE_LABEL.lastIndex = opening;
    return { start: opening + 2, end: opening + (FOOTNOTE_LABEL.exec(source)?.[0].length ?? 2) };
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
              this.#inlines(cells[index]);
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

  #inlines(parent: { children: Md.PhrasingContent[] } | undefined): void {
    for (const node of parent?.children ?? []) this.#inline(node);
  }

  #inline(node: Md.PhrasingContent): void {
    const { out } = this;
    const span = spanOf(node);
    switch (node.type) {
      case 'text':
        out.text(node.value, span, true);
        break;
      case 'html':
        out.text(node.value, span);
        break;
      case 'emphasis':
      case 'strong':
      case 'delete':
        out.element(WRAPPERS[node.type], {}, () => this.#inlines(node));
        break;
      case 'styled':
        out.element(node.tag, {}, () => this.#inlines(node));
        if (node.tag === 'li') out.write('\n');
        break;
      case 'aside':
        out.element('span', { class: 'aside' }, () => {
          out.text(node.value, span);
          out.write(' ');
        });
        break;
      case 'inlineMath':
        writeFormula(out, node);
        break;
      case 'inlineCode':
        out.element('code', {}, () => {
          const written = this.#context.source.slice(span.start, span.end);
          const opening = (PADDED_CODE.exec(written) ?? /^`+/.exec(written))?.[0] ?? '';
          out.map(node.value, { start: span.start + opening.length, end: span.end });
          out.write(node.value.replaceAll('\n', ' '));
        });
        break;
      case 'break':
        out.element('br', {});
        out.write('\n');
        break;
      case 'link':
        this.#inlineLink(node);
        this.#tail(node);
        break;
      case 'linkReference':
        this.#link(this.#context.targetOf(node.identifier), {}, () => this.#inlines(node));
        this.#tail(node);
        break;
      case 'image':
      case 'imageReference':
        this.#image(node);
        break;
      case 'footnoteReference':
        out.element('sup', {}, () => {
          const label = this.#footnoteLabel(node);
          this.#link({ url: '#' }, { 'data-footnote-ref': node.identifier }, () => out.verbatim(label));
        });
        break;
    }
  }

  #inlineLink(node: Md.Link): void {
    if (node.data?.attributes) {
      this.#inline(node.data.attributes);
      this.#link(node, {}, () => this.#inlines(node));
      return;
    }
    const { start, end } = spanOf(node);
    const written = this.#context.source.slice(start, end);
    const cut = /^[[<]/.test(written) ? -1 : written.search(CJK_PUNCTUATION);
    if (cut <= 0) {
      // The text of a bare address has no escapes or entities.
      const address = written.startsWith('[') ? undefined : node.children[0];
      this.#link(node, {}, () => (address ? this.out.verbatim(spanOf(address)) : this.#inlines(node)));
      return;
    }
    const url = node.url.slice(0, node.url.search(CJK_PUNCTUATION));
    this.#link({ url }, {}, () => this.out.verbatim({ start, end: start + cut }));
    this.out.verbatim({ start: start + cut, end });
  }

  #image(node: Md.Image | Md.ImageReference): void {
    const target = node.type === 'image' ? node : this.#context.targetOf(node.identifier);
    const { start, end } = spanOf(node);
    // As it is written, since the tree's own description drops the addresses of any links in it.
    const attributes = node.type === 'image' ? node.data?.attributes : undefined;
    const description = attributes ? spanOf(attributes) : { start: start + 2, end: (tailStartOf(node) ?? end) - 1 };
    const isDescribed = description.start < description.end;
    const content = (): void => (isDescribed ? this.out.verbatim(description) : this.#tail(node));
    const picture = target && isFileAddress(target.url) ? target.url : undefined;
    if (picture && this.#inLink) this.out.element('span', { 'data-picture': picture }, content);
    else this.#link(target, { class: 'image', 'data-picture': picture }, content);
    if (isDescribed) this.#tail(node);
  }

  /** What follows the text of a link: its address and title, or its label. */
  #tail(node: Linking): void {
    const { out } = this;
    const { source, base } = this.#context;
    const { start, end } = spanOf(node);
    const tailStart = tailStartOf(node);
    if (tailStart === undefined) return;
    const written = source.slice(tailStart + 1, end - 1);
    const text = source.slice(source.indexOf('[', start) + 1, tailStart - 1);
    if (written.trim() === '' || text === written || text === `\`${written}\``) return;
    this.tails.push({ start: base + tailStart, end: base + end });
    out.element('span', { class: source[tailStart] === '(' ? 'aside destination' : 'aside' }, () => {
      out.write(' ');
      out.verbatim({ start: tailStart, end });
    });
  }

  #link(target: Target | undefined, attributes: Attributes, content: () => void): void {
    const address = target && addressOf(target.url);
    // An HTML parser would pull a link out of a link.
    if (!target || !address || this.#inLink) {
      content();
      return;
    }
    this.#inLink = true;
    const title = target.title === '' ? undefined : (target.title ?? undefined);
    this.out.element('a', { ...address, title, ...attributes }, content);
    this.#inLink = false;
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
  return { ...block, start, headingLevel: node.depth, title: titleOf(block, renderer.tails) };
}
