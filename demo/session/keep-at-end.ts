const NEAR_END_PX = 24;

/** Keeps a scroller at its end while it and its one child change size, unless the visitor has scrolled back. */
export class KeepAtEnd {
  readonly #observer = new ResizeObserver(() => this.#follow());
  #scroller: Element | undefined;
  #isFollowing = true;
  #lastTop = 0;
  #mark = '';

  /** For Lit's `ref`. */
  readonly attach = (scroller: Element | undefined): void => {
    this.#observer.disconnect();
    this.#scroller = scroller;
    if (!scroller) return;
    for (const watched of [scroller, ...scroller.children]) this.#observer.observe(watched);
    scroller.addEventListener('scroll', this.#onScroll);
  };

  readonly #onScroll = ({ target }: Event): void => {
    const { scrollTop, scrollHeight, clientHeight } = target as Element;
    if (scrollHeight - scrollTop - clientHeight < NEAR_END_PX) this.#isFollowing = true;
    else if (scrollTop < this.#lastTop) this.#isFollowing = false;
    this.#lastTop = scrollTop;
  };

  /** Goes to the end again whenever `mark` is another than the last time. */
  followFrom(mark: string): void {
    if (mark !== this.#mark) this.#isFollowing = true;
    this.#mark = mark;
  }

  #follow(): void {
    if (this.#isFollowing) this.#scroller?.scrollTo(0, this.#scroller.scrollHeight);
  }
}
