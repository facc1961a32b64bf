import { html, nothing, type ReactiveElement, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { repeat } from 'lit/directives/repeat.js';
import { styleMap } from 'lit/directives/style-map.js';
import type { Span } from '../../../host/contract/text.js';
import { ActionController } from '../../foundation/action-controller.js';
import { dispatchAndWait } from '../../foundation/kit-event.js';
import { headingOf, type Hunk } from '../compare/hunks.js';
import type { Row } from '../compare/rows.js';
import type { TextComparison } from '../compare/text-comparison.js';
import { renderBar, type BarContext } from './bar-view.js';
import { plainTextOf, type Block } from './blocks.js';
import { copySelection, keepToOneSide } from './copying.js';
import { HunkRevertEvent } from './events.js';
import { Gestures } from './gestures.js';
import { Layout } from './layout.js';
import { renderLineRow, type LineContext } from './line-view.js';
import { Navigation } from './navigation.js';
import { Picker } from './picker.js';
import type { CodeDiffStrings } from './strings.js';
import type { LineMark, LinePick } from './types.js';
import { ViewportController } from './viewport-controller.js';

/** Up to so many rows, the undrawn ones hold their text for the browser's Find. */
const MAX_FINDABLE_ROWS = 30_000;

interface Host extends ReactiveElement {
  path: string;
  picked: LinePick | undefined;
  commentable: boolean;
}

interface RowsInput {
  comparison: TextComparison | undefined;
  /** The texts are not those of the last call. */
  isNew: boolean;
  isSplit: boolean;
  isRevertable: boolean;
  marks: readonly LineMark[];
}

const keyOf = (row: Row): string => `${row.kind} ${row.before} ${row.after}`;
const renderSlot = (name: string): TemplateResult => html`<slot name=${name}></slot>`;

/** Shows the rows of a comparison, and what stands between them. */
export class RowsController {
  readonly picker: Picker;
  readonly navigation: Navigation;
  layout: Layout | undefined;
  readonly #host: Host;
  readonly #viewport: ViewportController;
  readonly #gestures: Gestures;
  readonly #reverts: ActionController;
  readonly #windows = new Map<string, Span>();
  /** By the index of a row, the slots under it. At -1, those whose line is not shown. */
  #slots = new Map<number, string[]>();
  #marks: readonly LineMark[] = [];
  #isRevertable = false;
  #version = 0;

  constructor(host: Host) {
    this.#host = host;
    this.picker = new Picker(host);
    this.navigation = new Navigation(host, this.picker);
    this.#viewport = new ViewportController(host);
    this.#gestures = new Gestures(host, this.picker, () => void this.navigation.focusCursor());
    this.#reverts = new ActionController(host, { scope: () => String(this.#version) });
  }

  /** Call before each render. */
  follow({ comparison, isNew, isSplit, isRevertable, marks }: RowsInput): void {
    if (isNew) {
      this.#version++;
      this.#windows.clear();
    }
    if (isNew || comparison !== this.layout?.comparison)
      this.layout = comparison && new Layout(comparison, isNew ? undefined : this.layout);
    this.#marks = marks;
    this.#isRevertable = isRevertable;
    this.layout?.update({ isSplit, headsEveryHunk: isRevertable, kept: marks });
    this.picker.follow(this.layout);
    this.#slots = this.#placeSlots();
    this.#viewport.follow(this.layout, [...this.#slots.keys(), ...this.navigation.neededRows()]);
  }

  render(strings: CodeDiffStrings, colours: LineContext['colours']): TemplateResult {
    const { layout } = this;
    const rows =
      layout && layout.rows.length > 0 ? this.#renderRows(this.#contextFor(layout, strings, colours)) : nothing;
    return html`${rows}${this.#slots.get(-1)?.map(renderSlot)}`;
  }

  #placeSlots(): Map<number, string[]> {
    const slots = new Map<number, string[]>();
    for (const { side, last, slot } of this.#marks) {
      if (slot === undefined) continue;
      const index = this.layout?.indexOf(side, last) ?? -1;
      slots.set(index, [...(slots.get(index) ?? []), slot]);
    }
    return slots;
  }

  #contextFor(layout: Layout, strings: CodeDiffStrings, colours: LineContext['colours']): LineContext & BarContext {
    const { commentable, picked } = this.#host;
    return {
      layout,
      strings,
      colours,
      picked,
      isCommentable: commentable,
      cursor: this.picker.cursor,
      marks: this.#marks,
      windows: this.#windows,
      reverts: this.#isRevertable ? this.#reverts : undefined,
      isTabStop: this.navigation.barStops(),
      unfold: (bar, lines, button) => void this.navigation.unfold(bar, lines, button),
      revert: (hunk) => this.#revert(hunk),
      showMore: (id, window) => {
        this.#windows.set(id, window);
        this.#host.requestUpdate();
      },
    };
  }

  #renderRows(context: LineContext & BarContext): TemplateResult {
    const { layout, picked, strings } = context;
    const { before, after } = layout.comparison.lines;
    const digits = Math.max(2, String(Math.max(before.length, after.length)).length);
    const gestures = this.#gestures;
    const onPointerDown = (event: PointerEvent): void => {
      keepToOneSide(event);
      this.#viewport.notePress(event);
      gestures.onPointerDown(event);
    };
    const onKeyDown = (event: KeyboardEvent): void => {
      gestures.onKeyDown(event);
      this.navigation.onBarKey(event);
    };
    return html`
      <div
        class="rows ${layout.isSplit ? 'split' : 'unified'}"
        style=${styleMap({ '--_digits': digits })}
        @pointerdown=${onPointerDown}
        @pointerover=${gestures.onPointerOver}
        @click=${gestures.onClick}
        @keydown=${onKeyDown}
        @copy=${(event: ClipboardEvent) => copySelection(event, layout)}
      >
        ${repeat(
          this.#viewport.blocks,
          ({ key }) => key,
          (block) => this.#renderBlock(block, context),
        )}
      </div>
      <span class="visually-hidden" aria-live="polite"
        >${picked && picked.last > picked.first ? strings.pickedLines(picked.first, picked.last) : nothing}</span
      >
    `;
  }

  #renderBlock(block: Block, context: LineContext & BarContext): TemplateResult {
    const { layout } = context;
    const isDrawn = this.#viewport.isDrawn(block);
    const renderRow = (row: Row, index: number): unknown[] => [
      row.kind === 'bar' ? renderBar(row, context) : renderLineRow(row, context),
      this.#slots.get(block.start + index)?.map(renderSlot),
    ];
    const findable = (): unknown =>
      layout.rows.length > MAX_FINDABLE_ROWS
        ? nothing
        : html`<pre class="findable">${plainTextOf(block, layout)}</pre>`;
    return html`<div
      class=${isDrawn ? 'block drawn' : 'block'}
      data-key=${block.key}
      data-rows=${block.rows.length}
      style=${styleMap({ height: isDrawn ? undefined : `${this.#viewport.heightOf(block)}px` })}
    >
      ${isDrawn ? repeat(block.rows, keyOf, renderRow) : guard([block], findable)}
    </div>`;
  }

  #revert(hunk: Hunk): void {
    // The button will go with its hunk, and the focus to the cursor.
    this.picker.visit({ side: 'after', line: hunk.after.start + 1 });
    const event = new HunkRevertEvent({ path: this.#host.path, hunks: structuredClone(hunk.ranges) });
    void this.#reverts.run(() => dispatchAndWait(this.#host, event), headingOf(hunk));
  }
}
