import type { ReactiveElement } from 'lit';
import { hasLine, rowIndexOf, type LineRow, type Row } from '../compare/rows.js';
import type { Side } from '../compare/text-comparison.js';
import { LineCommentEvent, LinePickEvent } from './events.js';
import type { Layout } from './layout.js';
import type { LinePick } from './types.js';

/** One line, counted from 1. */
export interface Place {
  side: Side;
  line: number;
}

interface Host extends ReactiveElement {
  path: string;
  picked: LinePick | undefined;
}

function isSamePick(a: LinePick | undefined, b: LinePick | undefined): boolean {
  return a?.side === b?.side && a?.first === b?.first && a?.last === b?.last;
}

/** Holds the line that the person is at, and picks lines from there. */
export class Picker {
  layout: Layout | undefined;
  #cursor: Place | undefined;
  /** Where a range began, on the cursor's side. */
  #anchor = 0;
  /** The side of the split view that the person chose. The cursor returns to it after a row that lacks it. */
  #column: Side = 'after';

  constructor(private readonly host: Host) {}

  /** The line that is the tab stop: the last one visited, or the nearest to it that is shown. */
  get cursor(): Place | undefined {
    const { side, line } = this.#cursor ?? { side: 'after', line: 0 };
    const index = rowIndexOf(this.layout?.rows ?? [], side, line - 1);
    const row = this.#findRow(Math.max(index, 0) - 1, 1) ?? this.#findRow(index, -1);
    return row && this.#placeIn(row, side);
  }

  get cursorIndex(): number {
    const { cursor } = this;
    return cursor && this.layout ? this.layout.indexOf(cursor.side, cursor.line) : -1;
  }

  /** Call before each render. A pick that came from outside takes the cursor with it. */
  follow(layout: Layout | undefined): void {
    this.layout = layout;
    const { picked } = this.host;
    if (!picked || isSamePick(picked, this.#range)) return;
    this.#cursor = { side: picked.side, line: picked.last };
    this.#anchor = picked.first;
  }

  /** Moves the cursor, unless lines are picked. */
  visit(place: Place): void {
    if (this.host.picked) return;
    this.#cursor = place;
    this.#anchor = place.line;
    this.host.requestUpdate();
  }

  pick(place: Place): void {
    this.#column = place.side;
    this.#anchor = place.line;
    this.#moveTo(place);
  }

  /** Whether the picked lines end at this line's button. */
  endsAt(place: Place): boolean {
    const row = this.host.picked && this.#cursor && this.layout?.rowOf(this.#cursor.side, this.#cursor.line);
    const end = row && this.#placeIn(row, this.#cursor?.side);
    return end?.side === place.side && end.line === place.line;
  }

  /** Stretches the range to a row. Returns false if the row has no line on the range's side. */
  extendTo(row: Row | undefined): boolean {
    const side = this.#cursor?.side;
    if (!side || !hasLine(row, side) || !this.layout?.hasLine(side, this.#anchor)) return false;
    this.#moveTo({ side, line: row[side] + 1 });
    return true;
  }

  /** Picks the first line that is `distance` rows away or further. Returns false if there is none. */
  move(distance: number, extend: boolean): boolean {
    const { cursor } = this;
    if (!cursor) return false;
    if (extend && !this.host.picked) this.visit(cursor);
    const side = this.#cursor?.side ?? cursor.side;
    const row = this.#findRow(this.cursorIndex, distance, (one) => !extend || hasLine(one, side));
    return extend ? this.extendTo(row) : this.#pickRow(row);
  }

  /** Picks the first line, or with -1 the last. */
  enter(step: 1 | -1): boolean {
    return this.#pickRow(this.#findRow(this.#edge(step), step));
  }

  /** Picks the first line of the next or previous run of changed lines, from the cursor or from the file's edge. */
  moveToChange(step: 1 | -1, isFromEdge: boolean): boolean {
    const isFirst = ({ range, before, after }: LineRow): boolean =>
      range?.before.start === before && range.after.start === after;
    return this.#pickRow(this.#findRow(isFromEdge ? this.#edge(step) : this.cursorIndex, step, isFirst));
  }

  switchSide(side: Side): void {
    const row = this.layout?.rows[this.cursorIndex];
    if (hasLine(row, side)) this.pick({ side, line: row[side] + 1 });
  }

  comment(): void {
    const { picked, path } = this.host;
    if (!picked || !this.layout) return;
    const { side, first, last } = picked;
    this.host.dispatchEvent(new LineCommentEvent({ path, side, first, last, text: this.layout.textOf(picked) }));
  }

  get #range(): LinePick | undefined {
    if (!this.#cursor) return undefined;
    const { side, line } = this.#cursor;
    return { side, first: Math.min(line, this.#anchor), last: Math.max(line, this.#anchor) };
  }

  #pickRow(row: LineRow | undefined): boolean {
    if (!row) return false;
    const place = this.#placeIn(row, this.#column);
    this.#anchor = place.line;
    this.#moveTo(place);
    return true;
  }

  #moveTo(place: Place): void {
    this.#cursor = place;
    const pick = this.#range;
    this.host.requestUpdate();
    if (isSamePick(pick, this.host.picked)) return;
    this.host.picked = pick;
    this.host.dispatchEvent(new LinePickEvent({ path: this.host.path, pick }));
  }

  #edge(step: 1 | -1): number {
    return step > 0 ? -1 : (this.layout?.rows.length ?? 0);
  }

  /** The first fitting row at that distance or beyond. Failing that, the furthest one on the way. */
  #findRow(from: number, distance: number, fits?: (row: LineRow) => boolean): LineRow | undefined {
    const rows = this.layout?.rows ?? [];
    const step = Math.sign(distance);
    let found: LineRow | undefined;
    for (let index = from + step; index >= 0 && index < rows.length; index += step) {
      const row = rows[index];
      if (row?.kind !== 'line' || fits?.(row) === false) continue;
      found = row;
      if (Math.abs(index - from) >= Math.abs(distance)) break;
    }
    return found;
  }

  /** A row of the unified view has one button, which for context is the later side's. */
  #placeIn(row: LineRow, preferred: Side = 'after'): Place {
    const side = this.layout?.isSplit && row.sides.includes(preferred) ? preferred : (row.sides.at(-1) as Side);
    return { side, line: row[side] + 1 };
  }
}
