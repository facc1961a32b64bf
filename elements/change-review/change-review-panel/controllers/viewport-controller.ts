import type { ReactiveController, ReactiveElement } from 'lit';
import type { ChangedFile } from '../../../../host/contract/change-review/index.js';
import { toOwnPixels } from '../../../foundation/placement.js';
import { nextFrame } from '../../../foundation/scheduling.js';
import { indexAt } from '../../../../host/contract/text.js';
import type { Section } from '../sections.js';
import { ScrollAnchor } from './scroll-anchor.js';

const LINE_HEIGHT = 20;
/** A file's header, and the unchanged lines around its changes. */
const EXTRA_LINES = 9;
const LONGEST_GUESS_LINES = 400;
/** How many files, and rows of the tree, the first screen has and each later frame adds. */
const FIRST_ROWS = 30;
const ROWS_PER_FRAME = 250;
/** A change of up to this many pixels is read whole, so that the browser's Find sees all of it. */
const EAGER_HEIGHT = 20_000;
const EAGER_FILES = 30;
const NEAR_MARGIN = '1200px';
/** A file counts as the current one once its top is this near the top of the list. */
const READING_LINE = 48;

export function guessHeight({ added, removed }: ChangedFile): number {
  return Math.min(added + removed + EXTRA_LINES, LONGEST_GUESS_LINES) * LINE_HEIGHT;
}

export interface ViewportOptions {
  sections: () => readonly Section[];
  isOpen: (section: Section) => boolean;
  /** Resolves once the files that are near have been read and drawn. */
  drawn: () => Promise<void>;
}

/** Decides which files are drawn: first a screenful, then a place for each, and their code as they come near. */
export class ViewportController implements ReactiveController {
  /** How many files and rows of the tree are in the DOM. */
  limit = FIRST_ROWS;
  isPastFirstScreen = false;
  /** The file at the top of the list. */
  currentPath: string | undefined;
  /** Settles once every file has its place. */
  filled = Promise.resolve();

  #near = new Set<string>();
  #view: string | undefined;
  #filling = new AbortController();
  #observer: IntersectionObserver | undefined;
  #anchor: ScrollAnchor | undefined;
  #observed = new WeakSet<Element>();
  /** Where a jump to a file ended. The last files cannot reach the top, and are current all the same. */
  #jumpedTo: number | undefined;

  constructor(
    private readonly host: ReactiveElement,
    private readonly options: ViewportOptions,
  ) {
    host.addController(this);
  }

  get scroller(): HTMLElement | undefined {
    return this.host.shadowRoot?.querySelector<HTMLElement>('.scroller') ?? undefined;
  }

  get #elements(): HTMLElement[] {
    return [...(this.scroller?.querySelectorAll<HTMLElement>('.file') ?? [])];
  }

  /** Runs before each render. `view` names the list on screen, or is undefined while that is loading. */
  follow(view: string | undefined): void {
    if (view === this.#view) return;
    this.#view = view;
    this.#filling.abort();
    this.#stopObserving();
    this.#near = new Set();
    this.limit = FIRST_ROWS;
    this.isPastFirstScreen = false;
    this.currentPath = undefined;
    if (view === undefined) return;
    this.#approachFirst(innerHeight);
    this.#filling = new AbortController();
    this.filled = this.#fill(this.#filling.signal);
  }

  hostUpdated(): void {
    const root = this.scroller;
    if (!this.isPastFirstScreen || !root || !this.host.isConnected) return;
    this.#observer ??= new IntersectionObserver((entries) => this.#onIntersect(entries), {
      root,
      rootMargin: NEAR_MARGIN,
    });
    if (!CSS.supports('overflow-anchor', 'auto'))
      this.#anchor ??= new ScrollAnchor(root, (pixels) => this.#shift(root, pixels));
    for (const element of this.#elements) {
      if (this.#observed.has(element)) continue;
      this.#observer.observe(element);
      this.#anchor?.observe(element);
      this.#observed.add(element);
    }
  }

  hostDisconnected(): void {
    this.#stopObserving();
  }

  isNear({ file, cards }: Section): boolean {
    return cards.length > 0 || this.#near.has(file.path);
  }

  /** Has a file drawn, however far away it is. It stays drawn. */
  approach(path: string): void {
    const index = this.options.sections().findIndex(({ file }) => file.path === path);
    this.#near.add(path);
    this.limit = Math.max(this.limit, index + FIRST_ROWS);
    this.host.requestUpdate();
  }

  elementOf(path: string): HTMLElement | undefined {
    return this.#elements.find(({ dataset }) => dataset.path === path);
  }

  async scrollTo(path: string): Promise<void> {
    this.currentPath = path;
    this.approach(path);
    await this.host.updateComplete;
    this.#alignTop(path);
    // The file, and those around it, now take their real height.
    await nextFrame();
    do {
      await this.options.drawn();
      if (this.currentPath !== path) return;
      this.#alignTop(path);
    } while (this.#approachThoseInSight());
  }

  /** Scrolls to what follows the last file, and again as the files above take their real height, while it has focus. */
  async scrollPastFiles(element: HTMLElement): Promise<void> {
    let count: number;
    do {
      count = this.#near.size;
      this.#bringToTop(element);
      // The observer reports after the first of these frames.
      await nextFrame();
      await nextFrame();
      await this.options.drawn();
    } while (this.#near.size > count && element.matches(':focus-within'));
    if (element.matches(':focus-within')) this.#bringToTop(element);
  }

  /** Brings back the header of a file that was collapsed while it stuck to the top. */
  async keepInSight(path: string): Promise<void> {
    await this.host.updateComplete;
    if (this.#distanceTo(this.elementOf(path)) < 0) this.#alignTop(path);
  }

  readonly onScroll = (): void => {
    const { scroller } = this;
    if (!scroller || scroller.scrollTop === this.#jumpedTo) return;
    this.#jumpedTo = undefined;
    const elements = this.#elements;
    const line = scroller.getBoundingClientRect().top + READING_LINE;
    const index = indexAt(elements, line, (element) => element.getBoundingClientRect().top);
    const path = elements[Math.max(0, index)]?.dataset.path;
    if (path === this.currentPath) return;
    this.currentPath = path;
    this.host.requestUpdate();
  };

  #distanceTo(element: HTMLElement | undefined): number {
    const { scroller } = this;
    if (!scroller || !element) return 0;
    return toOwnPixels(scroller, element.getBoundingClientRect().top - scroller.getBoundingClientRect().top);
  }

  /** `scrollIntoView` would also move the page around the panel. */
  #bringToTop(element: HTMLElement | undefined): void {
    const { scroller } = this;
    this.#anchor?.settle(this.#elements);
    if (scroller) scroller.scrollTop += this.#distanceTo(element);
  }

  #alignTop(path: string): void {
    this.#bringToTop(this.elementOf(path));
    this.#jumpedTo = this.scroller?.scrollTop;
  }

  /** Scrolls without the view moving, so a file that was jumped to stays current. */
  #shift(scroller: HTMLElement, pixels: number): void {
    const isAtJump = scroller.scrollTop === this.#jumpedTo;
    scroller.scrollTop += pixels;
    if (isAtJump) this.#jumpedTo = scroller.scrollTop;
  }

  /** The observer may report them too late for a jump. Tells whether any was new. */
  #approachThoseInSight(): boolean {
    const port = this.scroller?.getBoundingClientRect();
    if (!port) return false;
    const elements = this.#elements;
    const indexOf = (edge: number): number => indexAt(elements, edge, (element) => element.getBoundingClientRect().top);
    return (
      port.height > 0 && this.#approachAll(elements.slice(Math.max(0, indexOf(port.top)), indexOf(port.bottom) + 1))
    );
  }

  #approachAll(elements: readonly HTMLElement[]): boolean {
    const fresh = elements.filter(({ dataset }) => !this.#near.has(dataset.path ?? ''));
    if (fresh.length === 0) return false;
    for (const { dataset } of fresh) this.#near.add(dataset.path ?? '');
    this.host.requestUpdate();
    void this.#anchor?.holdEnd(this.options.drawn());
    return true;
  }

  #approachFirst(height: number): void {
    let top = 0;
    for (const section of this.options.sections().slice(0, EAGER_FILES)) {
      if (top >= height) return;
      this.#near.add(section.file.path);
      if (this.options.isOpen(section)) top += guessHeight(section.file);
    }
  }

  async #fill(signal: AbortSignal): Promise<void> {
    await this.host.updateComplete;
    this.scroller?.scrollTo({ top: 0 });
    await this.options.drawn();
    await nextFrame();
    while (!signal.aborted) {
      if (!this.isPastFirstScreen) this.#approachFirst(EAGER_HEIGHT);
      this.isPastFirstScreen = true;
      // The tree has a row for each folder too.
      const isLast = this.limit + ROWS_PER_FRAME >= this.options.sections().length;
      this.limit = isLast ? Infinity : this.limit + ROWS_PER_FRAME;
      this.host.requestUpdate();
      if (isLast) return;
      await nextFrame();
    }
  }

  #onIntersect(entries: readonly IntersectionObserverEntry[]): void {
    this.#approachAll(
      entries.filter(({ isIntersecting }) => isIntersecting).map(({ target }) => target as HTMLElement),
    );
  }

  #stopObserving(): void {
    this.#observer?.disconnect();
    this.#observer = undefined;
    this.#anchor?.disconnect();
    this.#anchor = undefined;
    this.#observed = new WeakSet();
  }
}
