import type { ReactiveController, ReactiveElement } from 'lit';
import { indexAt } from '../../../../host/contract/text.js';
import type { MarkdownSurface } from '../../../feedback/markdown/surface.js';
import { toOwnPixels } from '../../../foundation/placement.js';
import { headingsOf, type Heading } from '../../../markdown/blocks.js';

/** From this width the outline has a column of its own. Matches the container query in the styles. */
const WIDE = 1100;

/** The plan's headings, the section in sight, and whether the outline shows. */
export class OutlineController implements ReactiveController {
  headings: Heading[] = [];
  current: Heading | undefined;

  #isWide = false;
  /** Undefined until the person chooses; the outline then shows where there is room. */
  #isWanted: boolean | undefined;
  #resizing: ResizeObserver | undefined;
  #entryInSight: Element | undefined;

  constructor(
    private readonly host: ReactiveElement,
    private readonly surface: MarkdownSurface,
  ) {
    host.addController(this);
  }

  get isShown(): boolean {
    return this.#isWanted ?? this.#isWide;
  }

  get isOverText(): boolean {
    return this.isShown && !this.#isWide;
  }

  hostUpdated(): void {
    if (!this.host.isConnected) return;
    this.#watchWidth();
    this.#keepSectionInSight();
  }

  hostDisconnected(): void {
    this.#resizing?.disconnect();
    this.#resizing = undefined;
  }

  readHeadings(): void {
    this.headings = headingsOf(this.surface.blocks);
    // The views render inside the panel's own update.
    queueMicrotask(() => this.host.requestUpdate());
  }

  followScroll(): void {
    const heading = this.headings[indexAt(this.headings, this.surface.visible.start, ({ start }) => start)];
    if (heading === this.current) return;
    this.current = heading;
    this.host.requestUpdate();
  }

  async toggle(): Promise<void> {
    this.#isWanted = !this.isShown;
    await this.#rerender();
    const entry = this.#find('.outline [tabindex="0"]');
    if (entry) entry.focus({ preventScroll: true });
    else this.surface.focus();
  }

  async jumpTo(heading: Heading): Promise<void> {
    if (!this.#isWide) this.#isWanted = undefined;
    this.surface.picks.resumeAt(heading.start);
    const revealed = this.surface.view?.reveal(heading, 'top');
    await this.#rerender();
    this.surface.focus();
    await revealed;
  }

  async #rerender(): Promise<void> {
    this.host.requestUpdate();
    await this.host.updateComplete;
  }

  #find(selector: string): HTMLElement | undefined {
    return this.host.renderRoot.querySelector<HTMLElement>(selector) ?? undefined;
  }

  #watchWidth(): void {
    const frame = this.#resizing ? undefined : this.#find('.frame');
    if (!frame) return;
    this.#resizing = new ResizeObserver(() => {
      const isWide = frame.clientWidth >= WIDE;
      if (isWide === this.#isWide) return;
      this.#isWide = isWide;
      this.host.requestUpdate();
    });
    this.#resizing.observe(frame);
  }

  #keepSectionInSight(): void {
    const entry = this.#find('.outline [aria-current]');
    const outline = entry?.closest('.outline');
    if (entry && outline && entry !== this.#entryInSight) {
      const port = outline.getBoundingClientRect();
      const box = entry.getBoundingClientRect();
      if (box.top < port.top || box.bottom > port.bottom)
        outline.scrollTop += toOwnPixels(outline, box.top - port.top - port.height / 2);
    }
    this.#entryInSight = entry;
  }
}
