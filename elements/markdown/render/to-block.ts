import type * as Md from 'mdast';
import { normalizeUri } from 'micromark-util-sanitize-uri';
import { isAllowedLink } from '../../../host/contract/links.js';
import type { Span } from '../../../host/contract/text.js';
import type { Block } from '../blocks.js';
import { BlockWriter, type Attributes } from './block-writer.js';
import { highlightCode } from './highlight-code.js';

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

export function spanOf(node: Md.Node): Span {
  return { start: node.position?.start.offset ?? 0, end: node.position?.end.offset ?? 0 };
}

/** Writes Markdown nodes as the HTML that CommonMark specifies, but with raw HTML as text and images as links. */
class NodeRenderer {
  readonly out: BlockWriter;
  readonly #context: RenderContext;
  #inLink = false;

  constructor(context: RenderContext) {
    this.#context = context;
    this.out = new BlockWriter(context.source, context.base, context.maxHtmlLength);
  }

  block(node: Md.RootContent, tight = false): void {
    const { out } = this;
    switch (node.type) {
      case 'paragraph':
        if (tight) out.leaf(() => this.#inlines(node));
        else out.element('p', {}, () => out.leaf(() => this.#inlines(node)));
        break;
      case 'heading':
        out.element(`h${node.depth}`, {}, () => out.leaf(() => this.#inlines(node)));
        break;
      case 'thematicBreak':
        out.element('hr', {});
        break;
      case 'blockquote':
        out.element('blockquote', {}, () => this.#blocks(node.children));
        break;
      case 'list':
        this.#list(node);
        break;
      case 'code':
        this.#code(node);
        break;
      case 'table':
        this.#table(node);
        break;
      case 'html':
        out.element('p', { class: 'raw' }, () => out.leaf(() => out.text(node.value, spanOf(node))));
        break;
      case 'footnoteDefinition':
        // Shown where it is written, and even if nothing refers to it: a reviewer must see all of a plan.
        out.element('div', { class: 'footnote', 'data-footnote': node.identifier }, () => {
          out.element('p', { class: 'footnote-label' }, () => out.write(`${node.label ?? node.identifier}\n`));
          this.#blocks(node.children);
        });
        break;
      default:
    }
  }

  #blocks(nodes: readonly Md.RootContent[], tight = false): void {
    nodes
      .filter((node) => node.type !== 'definition')
      .forEach((node, index) => {
        if (index > 0) this.out.write('\n');
        this.block(node, tight);
      });
  }

  #list(list: Md.List): void {
    const tight = !list.spread && !list.children.some((item) => item.spread);
    this.out.element(
      list.ordered ? 'ol' : 'ul',
      { start: list.start === 1 ? undefined : (list.start ?? undefined) },
      () => {
        list.children.forEach((item, index) => {
          if (index > 0) this.out.write('\n');
          const task = typeof item.checked === 'boolean' ? String(item.checked) : undefined;
          this.out.element('li', { 'data-task': task }, () => this.#blocks(item.children, tight));
        });
      },
    );
  }

  #code(node: Md.Code): void {
    const { out } = this;
    const { source } = this.#context;
    const span = spanOf(node);
    const isFenced = /^(?:```|~~~)/.test(source.slice(span.start, span.start + 3));
    const lineBreak = source.indexOf('\n', span.start);
    const start = isFenced && lineBreak >= 0 ? Math.min(lineBreak + 1, span.end) : span.start;
    out.element('pre', {}, () => {
      out.element('code', { class: node.lang ? `language-${node.lang}` : undefined, tabindex: 0 }, () => {
        out.leaf(() => out.map(node.value, { start, end: span.end }));
        for (const { text, kind } of highlightCode(node.value, node.lang ?? '')) {
          if (kind) out.element('span', { class: `code-${kind}` }, () => out.write(text));
          else out.write(text);
        }
        if (node.value !== '' || /\n.*\n/.test(source.slice(span.start, span.end))) out.write('\n');
      });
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
      case 'inlineCode':
        out.element('code', {}, () => {
          out.map(node.value, {
            start: span.start + this.#context.source.slice(span.start, span.end).search(/[^`]/),
            end: span.end,
          });
          out.write(node.value.replaceAll('\n', ' '));
        });
        break;
      case 'break':
        out.element('br', {});
        out.write('\n');
        break;
      case 'link':
        this.#inlineLink(node);
        break;
      case 'linkReference':
        this.#link(this.#context.targetOf(node.identifier), {}, () => this.#inlines(node));
        break;
      case 'image':
      case 'imageReference':
        this.#image(node);
        break;
      case 'footnoteReference':
        out.element('sup', {}, () => {
          const label = node.label ?? node.identifier;
          this.#link({ url: '#' }, { 'data-footnote-ref': node.identifier }, () => out.text(label, span, true));
        });
        break;
    }
  }

  #inlineLink(node: Md.Link): void {
    const { start, end } = spanOf(node);
    const written = this.#context.source.slice(start, end);
    const cut = /^[[<]/.test(written) ? -1 : written.search(CJK_PUNCTUATION);
    if (cut <= 0) {
      this.#link(node, {}, () => this.#inlines(node));
      return;
    }
    const url = node.url.slice(0, node.url.search(CJK_PUNCTUATION));
    this.#link({ url }, {}, () => this.out.text(written.slice(0, cut), { start, end: start + cut }));
    this.out.text(written.slice(cut), { start: start + cut, end });
  }

  #image(node: Md.Image | Md.ImageReference): void {
    const target = node.type === 'image' ? node : this.#context.targetOf(node.identifier);
    const { start, end } = spanOf(node);
    const label = node.alt === '' ? target?.url.slice(0, 200) : node.alt;
    this.#link(target, { class: 'image' }, () => this.out.text(label ?? '', { start: start + 2, end }, true));
  }

  #link(target: Target | undefined, attributes: Attributes, content: () => void): void {
    // An HTML parser would pull a link out of a link.
    if (!target || this.#inLink || !isAllowedLink(target.url)) {
      content();
      return;
    }
    this.#inLink = true;
    const title = target.title === '' ? undefined : (target.title ?? undefined);
    this.out.element('a', { href: normalizeUri(target.url), title, ...attributes }, content);
    this.#inLink = false;
  }
}

export function toBlock(node: Md.RootContent, context: RenderContext): Block {
  const renderer = new NodeRenderer(context);
  renderer.block(node);
  const block = renderer.out.finish(node.type, spanOf(node));
  return node.type === 'heading' ? { ...block, headingLevel: node.depth } : block;
}
