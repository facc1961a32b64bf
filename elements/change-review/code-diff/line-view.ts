import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { Span } from '../../../host/contract/text.js';
import type { FileColours } from '../../markdown/render/colour-file.js';
import type { LineRow } from '../compare/rows.js';
import { SIDES, withoutEnding, type BySide, type Side } from '../compare/text-comparison.js';
import { firstWindow, renderCode, windowOf } from '../../markdown/code/code-view.js';
import type { Layout } from './layout.js';
import type { Place } from './picker.js';
import type { CodeDiffStrings } from './strings.js';
import type { LineMark, LinePick } from './types.js';

/** How much more of a long line each press shows. */
const WINDOW_STEP = 20_000;
const MARK_KINDS = ['active', 'own', 'earlier'] as const;

export interface LineContext {
  layout: Layout;
  strings: CodeDiffStrings;
  colours: Partial<BySide<FileColours>>;
  isCommentable: boolean;
  cursor: Place | undefined;
  picked: LinePick | undefined;
  marks: readonly LineMark[];
  /** By line id, what is shown of the long lines that the person has opened further. */
  windows: ReadonlyMap<string, Span>;
  showMore: (id: string, window: Span) => void;
}

const lineId = (side: Side, line: number): string => `${side}-${line}`;

function isCursor(row: LineRow, side: Side, { cursor }: LineContext): boolean {
  return cursor?.side === side && cursor.line === row[side] + 1;
}

function endingBadge(line: string, { layout, strings }: LineContext, isChanged: boolean): string | undefined {
  if (!line.endsWith('\n')) return isChanged ? strings.noNewline : undefined;
  const { endings, hidden } = layout.comparison;
  const hasLf = SIDES.some((side) => endings[side] === 'LF' || endings[side] === 'mixed');
  return isChanged && hasLf && !hidden && line.endsWith('\r\n') ? 'CRLF' : undefined;
}

function renderText(row: LineRow, side: Side, context: LineContext, tabindex: number): TemplateResult {
  const { layout, strings, windows } = context;
  const index = row[side];
  const id = lineId(side, index + 1);
  const line = layout.comparison.lines[side][index] ?? '';
  const text = withoutEnding(line);
  const changed = row.range ? layout.words.in(row.range, side, index) : [];
  const window = windows.get(id) ?? firstWindow(text, changed);
  const { start, end } = window;
  const more = (count: number, wider: () => Span): TemplateResult | typeof nothing =>
    count === 0
      ? nothing
      : html`<button class="more" tabindex=${tabindex} @click=${() => context.showMore(id, wider())}>
          ${strings.moreCharacters(count)}
        </button>`;
  const badge = endingBadge(line, context, row.range !== undefined);
  const code = renderCode({ text, index, window, changed, colours: context.colours[side] });
  return html`${more(start, () => windowOf(text, start - WINDOW_STEP, end))}<span class="text" data-start=${start}
      >${code}</span
    >${more(text.length - end, () => windowOf(text, start, end + WINDOW_STEP))}${badge && html`<span class="badge">${badge}</span>`}`;
}

function renderGutter(row: LineRow, side: Side, context: LineContext): TemplateResult {
  const { layout, strings } = context;
  const line = row[side] + 1;
  const numberOf = (one: Side): number | string => (row.sides.includes(one) ? row[one] + 1 : '');
  const [first, second] = layout.isSplit ? [nothing, line] : [numberOf('before'), numberOf('after')];
  if (!context.isCommentable) return html`<span class="gutter" data-first=${first} data-second=${second}></span>`;
  const oldLabel = row.range ? strings.commentOnRemoved : strings.commentOnOld;
  return html`<button
    class="gutter"
    data-first=${first}
    data-second=${second}
    tabindex=${isCursor(row, side, context) ? 0 : -1}
    aria-label=${side === 'after' ? strings.commentOn(line) : oldLabel(line)}
    aria-describedby=${lineId(side, line)}
  >
    <span></span>
  </button>`;
}

function renderLine(row: LineRow, side: Side, context: LineContext): TemplateResult {
  const { layout, picked, marks, strings, colours, windows } = context;
  const line = row[side] + 1;
  const id = lineId(side, line);
  const covers = (pick: LinePick): boolean =>
    (layout.isSplit ? pick.side === side : row.sides.includes(pick.side)) &&
    pick.first <= row[pick.side] + 1 &&
    row[pick.side] < pick.last;
  const mark = MARK_KINDS.find((kind) => marks.some((one) => (one.kind ?? 'own') === kind && covers(one)));
  const [kind, role] = side === 'before' ? ['removed', 'deletion'] : ['added', 'insertion'];
  const tabindex = !context.isCommentable || isCursor(row, side, context) ? 0 : -1;
  const inputs = [layout, id, colours[side], windows.get(id), strings, tabindex];
  const text = guard(inputs, () => renderText(row, side, context, tabindex));
  return html`<div
    class="line ${row.range ? kind : 'context'}"
    data-side=${side}
    data-line=${line}
    data-mark=${mark ?? nothing}
    ?data-picked=${picked && covers(picked)}
  >
    ${renderGutter(row, side, context)}<code id=${id} role=${row.range ? role : nothing}>${text}</code>
  </div>`;
}

export function renderLineRow(row: LineRow, context: LineContext): TemplateResult {
  if (!context.layout.isSplit) return renderLine(row, row.sides.at(-1) as Side, context);
  const half = (side: Side): TemplateResult =>
    row.sides.includes(side) ? renderLine(row, side, context) : html`<div class="line vacant"></div>`;
  return html`<div class="pair">${half('before')}${half('after')}</div>`;
}
