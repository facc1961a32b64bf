import type * as Md from 'mdast';
import { normalizeUri } from 'micromark-util-sanitize-uri';
import { isAllowedLink, isFileAddress } from '../../../host/contract/links.js';
import { spanOf } from '../../../host/contract/markdown/nodes.js';
import type { Span } from '../../../host/contract/text.js';
import type { Attributes, BlockWriter } from './block-writer.js';
import { tailStartOf } from './link-tails.js';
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

type Linking = Md.Link | Md.LinkReference | Md.Image | Md.ImageReference;

/** A file gets no `href`, which would lead to the page's own server. */
function addressOf(url: string): Attributes | undefined {
  if (/^www\./i.test(url)) return { href: normalizeUri(`https://${url}`) };
  if (isFileAddress(url)) return { 'data-file': url };
  return isAllowedLink(url) ? { href: normalizeUri(url) } : undefined;
}

/** Writes the text of a block's paragraphs, headings and cells, with their links and pictures. */
export class InlineWriter {
  /** The addresses and labels that were written after links, as stretches of the whole source. */
  readonly tails: Span[] = [];
  readonly #out: BlockWriter;
  readonly #context: RenderContext;
  #inLink = false;

  constructor(out: BlockWriter, context: RenderContext) {
    this.#out = out;
    this.#context = context;
  }

  footnoteLabel(node: Md.FootnoteDefinition | Md.FootnoteReference): Span {
    const { source } = this.#context;
    const opening = source.indexOf('[^', spanOf(node).start);
    FOOTNOTE_LABEL.lastIndex = opening;
    return { start: opening + 2, end: opening + (FOOTNOTE_LABEL.exec(source)?.[0].length ?? 2) };
  }

  write(parent: { children: Md.PhrasingContent[] } | undefined): void {
    for (const node of parent?.children ?? []) this.#inline(node);
  }

  #inline(node: Md.PhrasingContent): void {
    const out = this.#out;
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
        out.element(WRAPPERS[node.type], {}, () => this.write(node));
        break;
      case 'styled':
        out.element(node.tag, {}, () => this.write(node));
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
        this.#link(this.#context.targetOf(node.identifier), {}, () => this.write(node));
        this.#tail(node);
        break;
      case 'image':
      case 'imageReference':
        this.#image(node);
        break;
      case 'footnoteReference':
        out.element('sup', {}, () => {
          const label = this.footnoteLabel(node);
          this.#link({ url: '#' }, { 'data-footnote-ref': node.identifier }, () => out.verbatim(label));
        });
        break;
    }
  }

  #inlineLink(node: Md.Link): void {
    if (node.data?.attributes) {
      this.#inline(node.data.attributes);
      this.#link(node, {}, () => this.write(node));
      return;
    }
    const { start, end } = spanOf(node);
    const written = this.#context.source.slice(start, end);
    const cut = /^[[<]/.test(written) ? -1 : written.search(CJK_PUNCTUATION);
    if (cut <= 0) {
      // The text of a bare address has no escapes or entities.
      const address = written.startsWith('[') ? undefined : node.children[0];
      this.#link(node, {}, () => (address ? this.#out.verbatim(spanOf(address)) : this.write(node)));
      return;
    }
    const url = node.url.slice(0, node.url.search(CJK_PUNCTUATION));
    this.#link({ url }, {}, () => this.#out.verbatim({ start, end: start + cut }));
    this.#out.verbatim({ start: start + cut, end });
  }

  #image(node: Md.Image | Md.ImageReference): void {
    const target = node.type === 'image' ? node : this.#context.targetOf(node.identifier);
    const { start, end } = spanOf(node);
    // As it is written, since the tree's own description drops the addresses of any links in it.
    const attributes = node.type === 'image' ? node.data?.attributes : undefined;
    const description = attributes ? spanOf(attributes) : { start: start + 2, end: (tailStartOf(node) ?? end) - 1 };
    const isDescribed = description.start < description.end;
    const content = (): void => (isDescribed ? this.#out.verbatim(description) : this.#tail(node));
    const picture = target && isFileAddress(target.url) ? target.url : undefined;
    if (picture && this.#inLink) this.#out.element('span', { 'data-picture': picture }, content);
    else this.#link(target, { class: 'image', 'data-picture': picture }, content);
    if (isDescribed) this.#tail(node);
  }

  /** What follows the text of a link: its address and title, or its label. */
  #tail(node: Linking): void {
    const out = this.#out;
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
    this.#out.element('a', { ...address, title, ...attributes }, content);
    this.#inLink = false;
  }
}
