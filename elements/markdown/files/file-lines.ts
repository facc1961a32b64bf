import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { LineRange } from '../../../host/contract/plans/linked-files.js';
import { LINE_WINDOW, renderCode, windowOf } from '../code/code-view.js';
import type { FileColours } from '../render/colour-file.js';
import type { FileStrings } from './strings.js';

/** So many lines are shown on each side of the one that the link names, and added by each press. */
const PAGE_LINES = 500;
const LINE_STEP = 20_000;

/** The lines of a text file: those around the linked ones at first, and more on request. */
export class FileLines {
  colours: FileColours | undefined;

  readonly #lines: string[];
  readonly #linked: LineRange | undefined;
  readonly #onChange: () => void;
  /** By index, how much is shown of the long lines that the person has opened further. */
  readonly #widths = new Map<number, number>();
  #start: number;
  #end: number;

  constructor(text: string, linked: LineRange | undefined, onChange: () => void) {
    this.#lines = text === '' ? [] : text.replace(/\n$/, '').split('\n');
    this.#linked = linked;
    this.#onChange = onChange;
    const centre = Math.min(linked?.[0] ?? 0, this.#lines.length);
    this.#start = Math.max(0, centre - PAGE_LINES);
    this.#end = centre + PAGE_LINES;
  }

  /** What the header says of the linked lines. */
  caption(strings: FileStrings): string | undefined {
    if (!this.#linked) return undefined;
    const [first, last] = this.#linked;
    const count = this.#lines.length;
    return first > count ? strings.pastEnd(first, count) : strings.lines(first, Math.min(last, count));
  }

  render(strings: FileStrings): TemplateResult {
    const count = this.#lines.length;
    if (count === 0) return html`<p class="state muted">${strings.empty}</p>`;
    const earlier = (): void => void (this.#start = Math.max(0, this.#start - PAGE_LINES));
    const later = (): void => void (this.#end += PAGE_LINES);
    const shown = this.#lines.slice(this.#start, this.#end);
    return html`
      ${this.#start > 0 ? this.#renderMore(strings.earlier, earlier) : nothing}
      <div class="lines" style="--_digits: ${String(count).length}ch">
        ${repeat(
          shown,
          (_, offset) => this.#start + offset,
          (text, offset) => this.#renderLine(text, this.#start + offset, strings),
        )}
      </div>
      ${this.#end < count ? this.#renderMore(strings.later, later) : nothing}
    `;
  }

  #renderMore(label: string, widen: () => void): TemplateResult {
    const onClick = (): void => {
      widen();
      this.#onChange();
    };
    return html`<button class="quiet more" @click=${onClick}>${label}</button>`;
  }

  #renderLine(text: string, index: number, strings: FileStrings): TemplateResult {
    const [first, last] = this.#linked ?? [0, 0];
    const number = index + 1;
    const width = this.#widths.get(index) ?? LINE_WINDOW;
    const window = windowOf(text, 0, width);
    const code = renderCode({ text, index, window, changed: [], colours: this.colours });
    const widen = (): void => void this.#widths.set(index, width + LINE_STEP);
    const more = window.end < text.length ? this.#renderMore(strings.restOfLine, widen) : nothing;
    const current = number >= first && number <= last ? 'location' : nothing;
    return html`<div class="line" data-line=${number} aria-current=${current}><code>${code}${more}</code></div>`;
  }
}
