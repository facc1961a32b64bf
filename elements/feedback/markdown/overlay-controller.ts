import type { ReactiveController, ReactiveElement } from 'lit';
import type { Span } from '../../../host/contract/text.js';
import { toOwnPixels } from '../../foundation/placement.js';
import { blockIndexAt, renderedText } from '../../markdown/blocks.js';
import type { DocumentElement } from '../../markdown/document-element.js';
import { topOf } from '../../markdown/dom/line-boxes.js';
import type { PickController } from './pick-controller.js';

const MARKER_HEIGHT = 22;
/** From the edge of a line to the middle of the gap beside it. */
const HALF_GAP = 5;
/** A heading this far below the top edge already counts as the current section. */
const READING_LINE = 24;

/** Struck text stands between blocks, so it may be in sight while the source next to it is this far from that. */
const STRUCK_MARGIN = 2000;

/** Where a marker belongs. `isSeam` if that is between two blocks, where its passage was removed. */
interface Level {
  top: number | undefined;
  isSeam?: boolean;
}

function isBetweenBlocks({ blockMap: { blocks } }: DocumentElement, offset: number): boolean {
  const leaf = blocks[blockIndexAt(blocks, offset)]?.leaves.find(({ end }) => end >= offset);
  return !leaf || leaf.start >= offset || renderedText(blocks, { start: leaf.start, end: offset }).trim() === '';
}

export interface OverlayOptions {
  /** The struck words that a comment was about, where a comparison shows them. */
  struckRangeOf: (commentId: string) => Range | undefined;
  onScrolled: () => void;
}

/**
 * Positions what floats over the text: the block handle and the margin markers. They sit
 * outside the rendered document, and only those in sight are measured.
 */
export class OverlayController implements ReactiveController {
  /** The stretch of source in sight. */
  visible: Span = { start: 0, end: 0 };
  #frame = 0;
  #resizing: ResizeObserver | undefined;

  constructor(
    private readonly host: ReactiveElement,
    private readonly view: () => DocumentElement | undefined,
    private readonly picks: PickController,
    private readonly options: OverlayOptions,
  ) {
    host.addController(this);
  }

  hostUpdated(): void {
    this.schedule();
    if (this.#resizing || !this.host.isConnected) return;
    this.#resizing = new ResizeObserver(() => this.schedule());
    for (const part of this.host.renderRoot.querySelectorAll('.scroller, .sheet')) this.#resizing.observe(part);
  }

  hostDisconnected(): void {
    this.#resizing?.disconnect();
    this.#resizing = undefined;
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
  }

  schedule(): void {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#layOut();
    });
  }

  #find(selector: string): HTMLElement | null {
    return this.host.renderRoot.querySelector(selector);
  }

  #layOut(): void {
    const view = this.view();
    const scroller = this.#find('.scroller');
    const sheet = this.#find('.sheet');
    if (!view || !scroller || !sheet) return;
    const port = scroller.getBoundingClientRect();
    const first = view.blockMap.blockAtHeight(port.top + READING_LINE);
    const last = view.blockMap.blockAtHeight(port.bottom);
    this.visible = { start: first?.start ?? 0, end: last?.end ?? 0 };
    const sheetTop = sheet.getBoundingClientRect().top;
    const inSheet = (top: number): number => toOwnPixels(sheet, top - sheetTop);
    this.#placeMarkers(view, inSheet);
    this.#placeHandle(view, inSheet);
    this.options.onScrolled();
  }

  /** The top of the line that shows an offset, or else of the block nearest to it. */
  #topAt(view: DocumentElement, offset: number): number | undefined {
    const { blocks } = view.blockMap;
    const block = blocks[blockIndexAt(blocks, offset)];
    if (!block) return undefined;
    const top = topOf(view.rangeOf({ start: offset, end: Math.max(block.end, offset + 1) }));
    return top ?? view.blockMap.elementOf(block)?.getBoundingClientRect()[offset < block.end ? 'top' : 'bottom'];
  }

  /** It has no `top` if its passage is out of sight. */
  #levelOf(view: DocumentElement, { dataset }: HTMLElement): Level {
    const offset = Number(dataset.offset);
    const { start, end } = this.visible;
    const isLastInSight = end === view.blockMap.blocks.at(-1)?.end;
    const isFirstInSight = start === view.blockMap.blocks[0]?.start;
    const isNear =
      (isFirstInSight || offset >= start - STRUCK_MARGIN) && (isLastInSight || offset <= end + STRUCK_MARGIN);
    const struck =
      dataset.gone && (isNear || Number.isNaN(offset)) ? this.options.struckRangeOf(dataset.gone) : undefined;
    if (struck) return { top: topOf(struck) };
    if (!(offset >= start && (offset <= end || isLastInSight))) return { top: undefined };
    const top = this.#topAt(view, offset);
    if (top === undefined || dataset.gone === undefined || !isBetweenBlocks(view, offset)) return { top };
    const { blocks } = view.blockMap;
    const isBelowBlock = offset >= (blocks[blockIndexAt(blocks, offset)]?.end ?? 0);
    return { top: isBelowBlock ? top + HALF_GAP : top - HALF_GAP, isSeam: true };
  }

  #placeMarkers(view: DocumentElement, inSheet: (top: number) => number): void {
    const markers = [...this.host.renderRoot.querySelectorAll<HTMLElement>('.marker')];
    const measured = markers.map((marker) => {
      const { top, isSeam = false } = this.#levelOf(view, marker);
      return { marker, isSeam, top: top === undefined ? undefined : inSheet(top) };
    });
    let free = 0;
    for (const { marker, top, isSeam } of measured.sort((a, b) => (a.top ?? 0) - (b.top ?? 0))) {
      marker.hidden = top === undefined;
      if (top === undefined) continue;
      free = Math.max(free, isSeam ? top - MARKER_HEIGHT / 2 : top);
      marker.style.top = `${free}px`;
      marker.toggleAttribute('data-seam', isSeam);
      marker.style.setProperty('--_seam', `${top - free}px`);
      free += MARKER_HEIGHT;
    }
  }

  #placeHandle(view: DocumentElement, inSheet: (top: number) => number): void {
    const handle = this.#find('.handle');
    const top = this.picks.hovered && this.#topAt(view, this.picks.hovered.start);
    if (!handle) return;
    handle.hidden = !top;
    if (top) handle.style.top = `${inSheet(top) - 3}px`;
  }
}
