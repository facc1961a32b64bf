import type { ReactiveController, ReactiveElement } from 'lit';
import { indexAt } from '../../../host/contract/text.js';
import { nextFrame } from '../../foundation/scheduling.js';
import { selectedRange } from '../../markdown/dom/selection.js';
import type { Row } from '../compare/rows.js';
import { blocksOf, type Block } from './blocks.js';
import type { Layout } from './layout.js';

export const ROW_HEIGHT = 24;
/** Drawn before anything is known of what is in sight. */
const FIRST_SCREEN = { rows: 60, characters: 12_000 };
/** A diff up to this size is drawn whole, a block at a time. */
const DRAWN_WHOLE = { rows: 1000, characters: 100_000 };
const CHARACTERS_PER_WRAP = 200;
const MARGIN = '600px 0px';

/** Decides which blocks are drawn: all of a short diff, and of a long one those that are near the screen or in use. */
export class ViewportController implements ReactiveController {
  blocks: Block[] = [];
  #rows: readonly Row[] | undefined;
  #isShort = true;
  /** So many blocks from the top are drawn wherever they are. */
  #leading = 0;
  #isGrowing = false;
  #drawn = new Set<Block>();
  readonly #near = new Set<string>();
  /** By key and number of rows, as last drawn. */
  readonly #heights = new Map<string, number>();
  readonly #observed = new Set<HTMLElement>();
  #observer: IntersectionObserver | undefined;
  /** Where a selection may begin, though nothing is selected yet. */
  #pressed: Node | undefined;

  constructor(private readonly host: ReactiveElement) {
    host.addController(this);
  }

  /** Call before each render, with the indexes of rows that must be drawn. */
  follow(layout: Layout | undefined, needed: readonly number[]): void {
    if (layout?.rows !== this.#rows) this.#divide(layout);
    const { blocks } = this;
    const inUse = this.#keysInUse();
    // A margin does not reach into a nested scroller in every browser, so the neighbours are drawn too.
    const isNear = (index: number): boolean =>
      [-1, 0, 1].some((step) => this.#near.has(blocks[index + step]?.key ?? ''));
    this.#drawn = new Set(blocks.filter(({ key }, index) => index < this.#leading || inUse.has(key) || isNear(index)));
    for (const row of needed) {
      const block = blocks[indexAt(blocks, row, ({ start }) => start)];
      if (block) this.#drawn.add(block);
    }
  }

  isDrawn(block: Block): boolean {
    return this.#drawn.has(block);
  }

  notePress({ target, shiftKey }: PointerEvent): void {
    if (!shiftKey) this.#pressed = target as Node;
  }

  heightOf({ key, rows, characters }: Block): number {
    const wraps = Math.max(0, Math.floor(characters / CHARACTERS_PER_WRAP) - rows.length);
    return this.#heights.get(`${key} ${rows.length}`) ?? (rows.length + wraps) * ROW_HEIGHT;
  }

  hostConnected(): void {
    this.host.requestUpdate();
  }

  hostUpdated(): void {
    if (!this.host.isConnected) return;
    if (this.#isShort && this.#leading < this.blocks.length) void this.#grow();
    this.#observe();
  }

  hostDisconnected(): void {
    this.#observer?.disconnect();
    this.#observed.clear();
  }

  #divide(layout: Layout | undefined): void {
    const lastLeading = this.#isShort ? this.blocks[this.#leading - 1] : undefined;
    this.#rows = layout?.rows;
    this.blocks = layout ? blocksOf(layout) : [];
    const blocksWithin = (limit: typeof FIRST_SCREEN): number => {
      let characters = 0;
      const index = this.blocks.findIndex((block) => {
        characters += block.characters;
        return block.start + block.rows.length > limit.rows || characters > limit.characters;
      });
      return index < 0 ? this.blocks.length : index + 1;
    };
    this.#isShort = blocksWithin(DRAWN_WHOLE) === this.blocks.length;
    const alreadyDrawn = this.#isShort ? this.blocks.findIndex(({ key }) => key === lastLeading?.key) + 1 : 0;
    this.#leading = Math.max(blocksWithin(FIRST_SCREEN), alreadyDrawn);
  }

  async #grow(): Promise<void> {
    if (this.#isGrowing) return;
    this.#isGrowing = true;
    await nextFrame();
    this.#isGrowing = false;
    if (this.#isShort) this.#leading++;
    this.host.requestUpdate();
  }

  /** The blocks with the focus and the ends of the selection, which would be lost with their rows. */
  #keysInUse(): Set<string | undefined> {
    const root = this.host.shadowRoot;
    if (!root || this.blocks.length <= this.#leading) return new Set();
    const selection = this.#isShort ? undefined : selectedRange(root);
    const keyOf = (node: Node | null | undefined): string | undefined =>
      (node instanceof Element ? node : node?.parentElement)?.closest<HTMLElement>('.block.drawn')?.dataset.key;
    return new Set([root.activeElement, this.#pressed, selection?.startContainer, selection?.endContainer].map(keyOf));
  }

  #observe(): void {
    for (const element of this.#observed) {
      if (element.isConnected) continue;
      this.#observer?.unobserve(element);
      this.#observed.delete(element);
      this.#near.delete(element.dataset.key ?? '');
    }
    if (this.#observed.size === this.blocks.length || this.blocks.length <= 1) return;
    const options = { rootMargin: MARGIN, scrollMargin: MARGIN };
    this.#observer ??= new IntersectionObserver((entries) => this.#onIntersection(entries), options);
    for (const element of this.host.renderRoot.querySelectorAll<HTMLElement>('.block')) {
      this.#observer.observe(element);
      this.#observed.add(element);
    }
  }

  #onIntersection(entries: IntersectionObserverEntry[]): void {
    for (const { target, isIntersecting } of entries) {
      const key = (target as HTMLElement).dataset.key ?? '';
      if (isIntersecting) this.#near.add(key);
      else this.#near.delete(key);
    }
    if (this.#leading >= this.blocks.length) return;
    for (const { dataset, offsetHeight } of this.host.renderRoot.querySelectorAll<HTMLElement>('.block.drawn'))
      if (offsetHeight > 0) this.#heights.set(`${dataset.key} ${dataset.rows}`, offsetHeight);
    this.host.requestUpdate();
  }
}
