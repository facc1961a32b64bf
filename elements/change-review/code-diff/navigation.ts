import type { ReactiveController, ReactiveElement } from 'lit';
import type { LineRange } from '../../../host/contract/change-review/index.js';
import { indexAt } from '../../../host/contract/text.js';
import { scrollTo } from '../../markdown/dom/scroll.js';
import { rowIndexOf, type BarRow, type Row } from '../compare/rows.js';
import type { Picker, Place } from './picker.js';

/** With more bars than these, only the two around the cursor are tab stops, and the arrow keys lead to the rest. */
const MAX_BAR_STOPS = 12;
const BAR_STEPS = new Map([
  ['ArrowDown', 1],
  ['ArrowUp', -1],
]);

/** Moves the focus and the scroll position among rows, which may have to be drawn first. */
export class Navigation implements ReactiveController {
  /** A line that stays drawn, since the page was last sent to it. */
  #goal: Place | undefined;
  /** The bar last reached by the arrow keys, by its first line of the later text. */
  #bar: number | undefined;
  #scrolling: AbortController | undefined;
  #focused: Element | null | undefined;

  constructor(
    private readonly host: ReactiveElement,
    private readonly picker: Picker,
  ) {
    host.addController(this);
  }

  hostUpdate(): void {
    this.#focused = this.host.shadowRoot?.activeElement;
  }

  /** If the render took away the focused button, the focus stays in the element. */
  hostUpdated(): void {
    if (this.#focused && !this.#focused.isConnected) this.#focusLine(this.picker.cursor);
    this.#focused = undefined;
  }

  /** The indexes of the rows that hold a tab stop or the goal. */
  neededRows(): number[] {
    const { layout, cursorIndex } = this.picker;
    const goal = this.#goal && layout ? layout.indexOf(this.#goal.side, this.#goal.line) : -1;
    return [cursorIndex, goal, ...this.#nearestBars()];
  }

  barStops(): (bar: Row) => boolean {
    const { layout } = this.picker;
    if (!layout || layout.bars.length <= MAX_BAR_STOPS) return () => true;
    const stops = this.#nearestBars().map((index) => layout.rows[index]);
    return (bar) => stops.includes(bar);
  }

  async focusCursor(options?: FocusOptions): Promise<void> {
    this.#bar = undefined;
    this.#scrolling?.abort();
    await this.#update();
    const line = this.#focusLine(this.picker.cursor);
    if (!options?.preventScroll) line?.firstElementChild?.scrollIntoView({ block: 'nearest' });
  }

  async reveal(place: Place): Promise<boolean> {
    const { layout } = this.picker;
    if (!layout?.hasLine(place.side, place.line)) return false;
    layout.unfoldAround(place.side, place.line);
    this.#goal = place;
    this.picker.visit(place);
    this.#scrolling?.abort();
    this.#scrolling = new AbortController();
    const { signal } = this.#scrolling;
    await this.#update();
    const line = this.#elementOf(place);
    if (line) await scrollTo(this.host, line, 'visible', signal);
    return line !== undefined;
  }

  /** The focus stays on the same button of what is left of the bar, or else goes to the first line shown. */
  async unfold(bar: BarRow, lines: LineRange, button: string): Promise<void> {
    this.picker.layout?.unfold(bar, lines);
    const isWhole = lines.end - lines.start === bar.folded;
    const rest = bar.after + (lines.start === 0 ? lines.end : 0);
    const firstShown: Place = { side: 'after', line: bar.after + lines.start + 1 };
    this.#bar = isWhole ? undefined : rest;
    this.#goal = firstShown;
    this.picker.visit(firstShown);
    await this.#update();
    if (isWhole) this.#focusLine(firstShown);
    else this.#buttonOf(rest, button)?.focus({ preventScroll: true });
  }

  onBarKey(event: KeyboardEvent): void {
    const { layout } = this.picker;
    const button = event.target as HTMLElement;
    const from = button.getRootNode() === this.host.shadowRoot ? button.closest<HTMLElement>('.bar') : null;
    const step = BAR_STEPS.get(event.key);
    if (!layout || !from || !step) return;
    event.preventDefault();
    event.stopPropagation();
    const next = layout.rows[layout.bars[this.#barAt(Number(from.dataset.after)) + step] ?? -1];
    if (next) void this.#focusBar(next.after, button.classList.item(button.classList.length - 1) ?? '');
  }

  /** Focuses the line's button, or the whole where lines have none. */
  #focusLine(place: Place | undefined): HTMLElement | undefined {
    const line = this.#elementOf(place);
    const target = line?.querySelector<HTMLElement>('button.gutter') ?? this.host.renderRoot.querySelector('.frame');
    target?.focus({ preventScroll: true });
    return line;
  }

  async #focusBar(after: number, button: string): Promise<void> {
    this.#bar = after;
    await this.#update();
    this.#buttonOf(after, button)?.focus();
  }

  /** Which bar is the last at or above a line of the later text. */
  #barAt(after: number): number {
    const { rows = [], bars = [] } = this.picker.layout ?? {};
    return indexAt(bars, rowIndexOf(rows, 'after', after), (index) => index);
  }

  #nearestBars(): number[] {
    const { layout, cursorIndex } = this.picker;
    const bars = layout?.bars ?? [];
    const above = this.#bar === undefined ? indexAt(bars, cursorIndex, (index) => index) : this.#barAt(this.#bar);
    return bars.slice(Math.max(0, above), above + 2);
  }

  #buttonOf(after: number, button: string): HTMLElement | null | undefined {
    const bar = this.host.renderRoot.querySelector(`.bar[data-after="${after}"]`);
    return bar?.querySelector<HTMLElement>(`.${button}`) ?? bar?.querySelector('button');
  }

  #elementOf(place: Place | undefined): HTMLElement | undefined {
    const { layout } = this.picker;
    const row = place && layout?.rowOf(place.side, place.line);
    if (!place || !row) return undefined;
    const side = layout?.isSplit ? place.side : (row.sides.at(-1) ?? place.side);
    const selector = `.line[data-side="${side}"][data-line="${row[side] + 1}"]`;
    return this.host.renderRoot.querySelector<HTMLElement>(selector) ?? undefined;
  }

  #update(): Promise<unknown> {
    this.host.requestUpdate();
    return this.host.updateComplete;
  }
}
