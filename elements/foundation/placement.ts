import {
  autoPlacement,
  autoUpdate,
  computePosition,
  flip,
  hide,
  offset,
  platform,
  shift,
  size,
  type Rect,
  type VirtualElement,
} from '@floating-ui/dom';
import { nothing, type ElementPart } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import { layoutParentOf } from './layout-parent.js';
import { zoomedWindowOf } from './zoom.js';

/** Asked each time, because a render or a change of layout may replace what is pointed at. */
type FindAnchor = () => Element | Range | null | undefined;

const GAP = 6;
const WINDOW_MARGIN = 8;

/**
 * Converts a vertical distance on screen, as between two `getBoundingClientRect` results, to the pixels that an
 * element's styles and `scrollTop` use. They differ under `transform` and `zoom`.
 */
export function toOwnPixels(element: Element, distance: number): number {
  const scale = platform.getScale(element as HTMLElement) as { y: number };
  return distance / scale.y;
}

/** Keeps the element that it is written on next to an anchor, between `start` and `stop`. */
abstract class PlacementDirective extends AsyncDirective {
  protected element!: HTMLElement;
  #findAnchor: FindAnchor = () => undefined;
  #stopFollowing: (() => void) | undefined;

  render(_findAnchor: FindAnchor): typeof nothing {
    return nothing;
  }

  override update(part: ElementPart, [findAnchor]: [FindAnchor]): typeof nothing {
    this.element = part.element as HTMLElement;
    this.#findAnchor = findAnchor;
    this.rendered();
    return nothing;
  }

  protected abstract rendered(): void;

  protected abstract place(anchor: VirtualElement): Promise<void>;

  protected override disconnected(): void {
    this.stop();
  }

  protected start(options?: { animationFrame: boolean }): void {
    const findAnchor = (): ReturnType<FindAnchor> => this.#findAnchor();
    const surroundings = this.element.parentElement ?? this.element;
    const anchor: VirtualElement = {
      getBoundingClientRect: () => findAnchor()?.getBoundingClientRect() ?? new DOMRect(),
      get contextElement() {
        const target = findAnchor();
        return target instanceof Element ? target : surroundings;
      },
    };
    const update = (): void => {
      if (findAnchor()) void this.place(anchor);
    };
    this.stop();
    this.#stopFollowing = autoUpdate(anchor, this.element, update, options);
  }

  protected stop(): void {
    this.#stopFollowing?.();
    this.#stopFollowing = undefined;
  }
}

class PopoverPlacement extends PlacementDirective {
  readonly #onToggle = ({ newState }: ToggleEvent): void => {
    // No event announces that an ancestor was scaled, so an open popover looks at its anchor in every frame.
    if (newState === 'open') this.start({ animationFrame: true });
    else this.stop();
  };

  protected rendered(): void {
    this.element.addEventListener('beforetoggle', this.#onToggle);
  }

  protected async place(anchor: VirtualElement): Promise<void> {
    const { style } = this.element;
    const zoomedWindow = zoomedWindowOf(this.element);
    const inWindow = { rootBoundary: zoomedWindow };
    const inMargins = { ...inWindow, padding: WINDOW_MARGIN };
    const { x, y, middlewareData } = await computePosition(anchor, this.element, {
      strategy: 'fixed',
      middleware: [
        offset(GAP),
        autoPlacement({ ...inWindow, allowedPlacements: ['bottom-start', 'top-start'] }),
        shift(inMargins),
        size({
          ...inMargins,
          apply({ availableWidth, availableHeight }) {
            style.maxWidth = `${availableWidth}px`;
            style.maxHeight = `${availableHeight}px`;
          },
        }),
        shift({ ...inMargins, crossAxis: true }),
        hide(inWindow),
      ],
    });
    style.left = `${x - (zoomedWindow?.x ?? 0)}px`;
    style.top = `${y - (zoomedWindow?.y ?? 0)}px`;
    this.element.toggleAttribute('data-anchor-hidden', middlewareData.hide?.referenceHidden === true);
  }
}

/** The part of the window that paint containment leaves to an element. Floating UI itself only follows `overflow`. */
function containedArea(element: Element): Rect | Promise<Rect> {
  const containers: Element[] = [];
  let ancestor: Element | undefined = element;
  while (ancestor && !ancestor.matches(':popover-open, :modal')) {
    ancestor = layoutParentOf(ancestor);
    if (ancestor && /paint|content|strict/.test(getComputedStyle(ancestor).contain)) containers.push(ancestor);
  }
  const rootBoundary = zoomedWindowOf(element) ?? 'viewport';
  return platform.getClippingRect({ element, boundary: containers, rootBoundary, strategy: 'absolute' });
}

class SelectionBarPlacement extends PlacementDirective {
  /** Waits for the rest of the render, which puts the bar in the page and may move the selection. */
  protected rendered(): void {
    queueMicrotask(() => {
      if (this.isConnected) this.start();
    });
  }

  protected override reconnected(): void {
    this.rendered();
  }

  protected async place(anchor: VirtualElement): Promise<void> {
    const { style } = this.element;
    const inSight = { padding: GAP, rootBoundary: await containedArea(this.element) };
    const { x, y } = await computePosition(anchor, this.element, {
      placement: 'bottom-start',
      middleware: [
        offset(GAP),
        flip({ ...inSight, crossAxis: false, flipAlignment: false }),
        shift({ ...inSight, crossAxis: true }),
      ],
    });
    style.left = `${x}px`;
    style.top = `${y}px`;
    style.opacity = '1';
  }
}

/**
 * Keeps an open popover beside an element, on the side with more room and inside the window. Needs `popoverStyles`.
 *
 * @example html`<div popover ${popoverBeside(() => this.button)}>…</div>`
 */
export const popoverBeside = directive(PopoverPlacement);

/**
 * Keeps a bar below a selection, or else above it, and in sight while its scroller is. Style it with
 * `position: absolute; opacity: 0`, inside the content that scrolls.
 *
 * @example html`<div class="bar" ${barBeside(() => this.selectedRange)}>…</div>`
 */
export const barBeside = directive(SelectionBarPlacement);
