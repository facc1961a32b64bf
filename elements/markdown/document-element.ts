import type { CSSResultGroup, PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import type { Span } from '../../host/contract/text.js';
import { failureOf } from '../foundation/failure.js';
import { KitElement } from '../foundation/kit-element.js';
import { headingForFragment, type Block } from './blocks.js';
import { decorate, uncover } from './dom/decorate.js';
import { Highlights, type Layer } from './dom/highlights.js';
import { Labels } from './dom/labels.js';
import { scrollTo } from './dom/scroll.js';
import { selectedRange } from './dom/selection.js';
import { BlockMap } from './dom/block-map.js';
import { chromeElement } from './dom/text-nodes.js';
import { FileLinks } from './files/file-links.js';
import { fileStrings } from './files/strings.js';
import { markdownStrings } from './strings.js';
import { documentStyles } from './styles/index.js';

/** A rough height for text that is not laid out yet, so that the scrollbar starts out near the truth. */
const PIXELS_PER_CHARACTER = 0.45;

/** Selected words of an earlier version. `span` and `blocks` belong to that version's source. */
export interface Removal {
  span: Span;
  blocks: Block[];
  range: Range;
}

/** What the elements that show a whole document share: it is addressed by source offsets throughout. */
export abstract class DocumentElement extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, documentStyles];

  /** The session whose workspace holds the files and pictures that the document links to. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** The document's own file. Its relative links start from that folder, and then from the session's. */
  @property() path = '';

  /** @internal */
  readonly blockMap = new BlockMap();
  protected readonly labels = new Labels(() => this.translateWith(markdownStrings));
  protected readonly container = document.createElement('div');

  readonly #files = new FileLinks(this, this.container, () => this.translateWith(fileStrings));
  readonly #highlights = new Highlights();
  readonly #marks = new Map<Layer, readonly Span[]>();
  #ranges = new Map<string, Range | undefined>();
  #rendering = new AbortController();
  #scrolling = new AbortController();
  #rendered: Promise<void> = Promise.resolve();
  #labelLanguage: string | undefined;

  constructor() {
    super();
    this.container.classList.add('document');
    this.container.addEventListener('click', (event) => this.#followFragment(event));
  }

  /** Resolves once the whole of the current document is in the DOM. */
  get renderComplete(): Promise<void> {
    return (async () => {
      let awaited: Promise<void>;
      do {
        await this.updateComplete;
        awaited = this.#rendered;
        await awaited;
      } while (this.isUpdatePending || awaited !== this.#rendered);
    })();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (this.#rendering.signal.aborted) this.rebuild();
    else this.repaint();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    if (this.container.ariaBusy === 'true') this.#rendering.abort();
    this.#scrolling.abort();
    this.#highlights.clear();
  }

  /** The source offsets of the text selected in this document. */
  selectedSpan(): Span | undefined {
    const range = this.shadowRoot ? selectedRange(this.shadowRoot) : undefined;
    return range && this.blockMap.spanOf(range);
  }

  /** @internal */
  selectedRemoval?(): Removal | undefined;

  /** Paints stretches of the source, in place of the layer's earlier ones. The DOM is not changed. */
  highlight(layer: Layer, spans: readonly Span[]): void {
    this.#marks.set(layer, spans);
    if (this.isConnected)
      this.#highlights.paint(
        layer,
        spans.flatMap((span) => this.rangeOf(span) ?? []),
      );
  }

  /** Scrolls to a stretch of the source, also one that is folded, not laid out or not rendered yet. */
  async reveal(span: Span, position: 'top' | 'visible' = 'visible'): Promise<void> {
    if (!this.blockMap.rangeOf(span)) await this.renderComplete;
    this.unfold(span);
    const range = this.blockMap.rangeOf(span);
    if (range) uncover(range.startContainer);
    const nearest = this.blockMap.blocks.find((block) => block.end > span.start) ?? this.blockMap.blocks.at(-1);
    const target = range ?? (nearest && this.blockMap.elementOf(nearest));
    if (target) await this.scrollToTarget(target, position);
  }

  /** @internal */
  rangeOf(span: Span): Range | undefined {
    const key = `${span.start}-${span.end}`;
    const range = this.#ranges.get(key) ?? this.blockMap.rangeOf(span);
    this.#ranges.set(key, range);
    return range;
  }

  /** Fills {@link container}. Must stop once `signal` aborts. */
  protected abstract build(signal: AbortSignal): Promise<void>;

  /** Brings hidden blocks into the DOM. */
  protected abstract unfold(span: Span): void;

  protected rebuild(): void {
    this.#rendering.abort();
    this.#rendering = new AbortController();
    const { signal } = this.#rendering;
    this.container.replaceChildren();
    this.container.ariaBusy = 'true';
    this.blockMap.clear();
    this.labels.clear();
    this.#files.clear();
    this.repaint();
    this.#rendered = this.build(signal)
      .catch((error: unknown) => {
        if (signal.aborted) return;
        const notice = this.container.appendChild(chromeElement('p', 'notice'));
        notice.role = 'alert';
        this.labels.bind(notice, 'textContent', (strings) => strings.failed(failureOf(error)));
      })
      .then(() => {
        if (signal.aborted) return;
        this.container.ariaBusy = null;
        this.repaint();
      });
  }

  /** Highlights vanish with the nodes under them, so they are made again after the DOM changes. */
  protected repaint(): void {
    this.#ranges = new Map();
    for (const [layer, spans] of this.#marks) this.highlight(layer, spans);
    this.dispatchEvent(new Event('document-render'));
  }

  /** Groups elements so that the browser can put off their layout. Find-in-page still reaches them. */
  protected createChunk(elements: readonly HTMLElement[], length: number, isDeferred: boolean): HTMLElement {
    const chunk = document.createElement('div');
    chunk.className = isDeferred ? 'chunk deferred' : 'chunk';
    if (isDeferred) chunk.style.containIntrinsicBlockSize = `auto ${Math.ceil(length * PIXELS_PER_CHARACTER)}px`;
    chunk.append(...elements);
    return chunk;
  }

  /** Gives rendered blocks their controls and pictures. */
  protected decorate(blocks: readonly Block[], elements: readonly HTMLElement[]): void {
    blocks.forEach((block, index) => decorate(elements[index] as HTMLElement, block, this.labels));
    for (const element of elements) this.#files.connect(element);
  }

  /** Makes rendered blocks part of the document. */
  protected adopt(blocks: readonly Block[], elements: readonly HTMLElement[]): void {
    this.decorate(blocks, elements);
    this.blockMap.add(blocks, elements);
  }

  protected scrollToTarget(target: Range | Element, position: 'top' | 'visible'): Promise<void> {
    this.#scrolling.abort();
    this.#scrolling = new AbortController();
    return scrollTo(this, target, position, this.#scrolling.signal);
  }

  protected override updated(changed: PropertyValues): void {
    super.updated(changed);
    if (this.#labelLanguage !== this.language) this.labels.refresh();
    this.#labelLanguage = this.language;
  }

  protected override render(): Node {
    return this.container;
  }

  /** A fragment cannot reach into a shadow root, and would change the address of the page around it. */
  #followFragment(event: MouseEvent): void {
    const link = (event.target as Element).closest<HTMLElement>('a[href^="#"]');
    if (!link) return;
    event.preventDefault();
    const { footnoteRef } = link.dataset;
    const fragment = new URLSearchParams(`name=${link.getAttribute('href')?.slice(1)}`).get('name') ?? '';
    const heading = footnoteRef === undefined && headingForFragment(this.blockMap.blocks, fragment);
    const footnote =
      footnoteRef !== undefined && this.container.querySelector(`[data-footnote="${CSS.escape(footnoteRef)}"]`);
    if (heading) void this.reveal(heading, 'top');
    else if (footnote) void this.scrollToTarget(footnote, 'visible');
  }
}
