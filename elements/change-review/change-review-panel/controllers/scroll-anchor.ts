import { toOwnPixels } from '../../../foundation/placement.js';

/** Keeps a list's view in place while items above it change height. WebKit does not do that by itself. */
export class ScrollAnchor {
  readonly #heights = new WeakMap<Element, number>();
  readonly #resizing = new ResizeObserver((entries) => this.settle(entries.map(({ target }) => target)));

  constructor(
    private readonly scroller: HTMLElement,
    private readonly scrollBy: (pixels: number) => void,
  ) {}

  observe(item: Element): void {
    this.#resizing.observe(item);
  }

  disconnect(): void {
    this.#resizing.disconnect();
  }

  /** Items shrink for a moment as they are drawn. At its end, the list would scroll back and stay there. */
  async holdEnd(drawn: Promise<void>): Promise<void> {
    const { scroller } = this;
    const { scrollTop, scrollHeight, clientHeight } = scroller;
    if (scrollTop + clientHeight < scrollHeight - 1) return;
    await drawn;
    if (scroller.scrollTop < scrollTop) scroller.scrollTop = scrollTop;
  }

  /** Makes up for what these items have gained or lost. Call it before scrolling to a place that was just measured. */
  settle(items: readonly Element[]): void {
    const { scroller } = this;
    const edge = scroller.getBoundingClientRect().top;
    const boxes = items.map((item) => ({ item, box: item.getBoundingClientRect() }));
    let shift = 0;
    for (const { item, box } of boxes.sort((one, other) => one.box.top - other.box.top)) {
      // It is hidden or gone.
      if (box.height === 0) continue;
      const formerHeight = this.#heights.get(item) ?? box.height;
      const formerBottom = box.top - shift + formerHeight;
      if (formerBottom <= edge + 1) shift += box.height - formerHeight;
      this.#heights.set(item, box.height);
    }
    if (Math.abs(shift) >= 1) this.scrollBy(toOwnPixels(scroller, shift));
  }
}
