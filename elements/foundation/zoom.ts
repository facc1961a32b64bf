/* Where WebKit has no `currentCSSZoom`, its boxes leave CSS `zoom` out, while the pointer and the window do not. */
import type { Coords, Rect } from '@floating-ui/dom';
import { layoutParentOf } from './layout-parent.js';

function zoomLeftOutOf(element: Element): number {
  if ('currentCSSZoom' in Element.prototype) return 1;
  let zoom = 1;
  for (let each: Element | undefined = element; each; each = layoutParentOf(each))
    zoom *= Number(getComputedStyle(each).zoom) || 1;
  return zoom;
}

/** The zoom is left out of the whole distance from the page's corner, the scrolled part too. */
function withoutZoom(zoom: number, x: number, y: number): Coords {
  return { x: (x + scrollX) / zoom - scrollX, y: (y + scrollY) / zoom - scrollY };
}

/** Where the pointer is, as `getBoundingClientRect` measures within an element. */
export function pointerIn(element: Element, { clientX, clientY }: MouseEvent): Coords {
  return withoutZoom(zoomLeftOutOf(element), clientX, clientY);
}

/** The window, measured in the same way. Undefined where that makes no difference. */
export function zoomedWindowOf(element: Element): Rect | undefined {
  const zoom = zoomLeftOutOf(element);
  if (zoom === 1) return undefined;
  return { ...withoutZoom(zoom, 0, 0), width: innerWidth / zoom, height: innerHeight / zoom };
}
