import type { ReactiveController, ReactiveElement } from 'lit';
import { isComposing } from '../../foundation/focus.js';
import type { Row } from '../compare/rows.js';
import type { Side } from '../compare/text-comparison.js';
import type { Picker, Place } from './picker.js';

const PAGE = 20;
const DISTANCES = new Map([
  ['ArrowDown', 1],
  ['ArrowUp', -1],
  ['PageDown', PAGE],
  ['PageUp', -PAGE],
  ['End', Infinity],
  ['Home', -Infinity],
]);
const SIDE_KEYS = new Map<string, Side>([
  ['ArrowLeft', 'before'],
  ['ArrowRight', 'after'],
]);

/** The line of the gutter or code that a node is in. */
export function placeOf(node: EventTarget | null): Place | undefined {
  const element = node instanceof Text ? node.parentElement : node;
  const line = element instanceof Element ? element.closest<HTMLElement>('.line[data-side]') : null;
  return line ? { side: line.dataset.side as Side, line: Number(line.dataset.line) } : undefined;
}

function buttonPlaceOf(event: Event): Place | undefined {
  const [target] = event.composedPath();
  return target instanceof Element && target.closest('button.gutter') ? placeOf(target) : undefined;
}

/** Turns the pointer and the keys on the lines' buttons into picks. Listens on the element that holds the rows. */
export class Gestures implements ReactiveController {
  #drag: { start: Place; hasMoved: boolean; listening: AbortController } | undefined;

  constructor(
    host: ReactiveElement,
    private readonly picker: Picker,
    private readonly focusCursor: () => void,
  ) {
    host.addController(this);
  }

  hostDisconnected(): void {
    this.#endDrag();
  }

  readonly onPointerDown = (event: PointerEvent): void => {
    const start = buttonPlaceOf(event);
    if (!start || event.button !== 0 || event.shiftKey || event.pointerType === 'touch') return;
    this.#endDrag();
    const listening = new AbortController();
    this.#drag = { start, hasMoved: false, listening };
    const options = { signal: listening.signal, capture: true };
    addEventListener('pointerup', (release) => this.#onRelease(release), options);
    addEventListener('pointercancel', () => this.#endDrag(), options);
  };

  readonly onPointerOver = ({ target }: PointerEvent): void => {
    const drag = this.#drag;
    const row = drag && this.#rowOf(placeOf(target));
    if (!drag || !row || (!drag.hasMoved && row === this.#rowOf(drag.start))) return;
    if (!drag.hasMoved) this.picker.pick(drag.start);
    drag.hasMoved = true;
    this.picker.extendTo(row);
  };

  readonly onClick = (event: MouseEvent): void => {
    const place = buttonPlaceOf(event);
    if (!place) return;
    const isByKey = event.detail === 0;
    const keepsRange = isByKey ? this.picker.endsAt(place) : event.shiftKey && this.picker.extendTo(this.#rowOf(place));
    if (!keepsRange) this.picker.pick(place);
    this.picker.comment();
  };

  readonly onKeyDown = (event: KeyboardEvent): void => {
    const place = buttonPlaceOf(event);
    const distance = DISTANCES.get(event.key);
    const side = this.picker.layout?.isSplit ? SIDE_KEYS.get(event.key) : undefined;
    if (!place || !(distance ?? side) || event.ctrlKey || event.metaKey || event.altKey || isComposing(event)) return;
    event.preventDefault();
    event.stopPropagation();
    if (!this.picker.endsAt(place)) this.picker.pick(place);
    if (distance) this.picker.move(distance, event.shiftKey);
    if (side) this.picker.switchSide(side);
    this.focusCursor();
  };

  #rowOf(place: Place | undefined): Row | undefined {
    return place && this.picker.layout?.rowOf(place.side, place.line);
  }

  #onRelease(event: PointerEvent): void {
    const drag = this.#drag;
    this.#endDrag();
    const end = buttonPlaceOf(event);
    // On the button where it began, a click follows.
    if (!drag?.hasMoved || (end?.side === drag.start.side && end.line === drag.start.line)) return;
    this.picker.comment();
  }

  #endDrag(): void {
    this.#drag?.listening.abort();
    this.#drag = undefined;
  }
}
