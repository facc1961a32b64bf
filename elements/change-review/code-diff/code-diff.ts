import { html, nothing, type CSSResultGroup, type PropertyValues, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { HunkRange } from '../../../host/contract/change-review/index.js';
import type { FileContent } from '../../../host/contract/checkpoints/states.js';
import { KitElement } from '../../foundation/kit-element.js';
import { codeColourStyles, invisibleStyles } from '../../markdown/styles/code.js';
import { isConversion, type BySide } from '../compare/text-comparison.js';
import { ColourController } from './colour-controller.js';
import { ComparisonController, isSameTexts } from './comparison-controller.js';
import { Pictures } from './pictures.js';
import { RowsController } from './rows-controller.js';
import { rowStyles } from './row-styles.js';
import { hasSameBytes, invalidProperty, isLoading, isTextOnBothSides, sidesOf, textsOf, type Sides } from './sides.js';
import { codeDiffStrings, type CodeDiffStrings } from './strings.js';
import { frameStyles } from './styles.js';
import { notesOf, type Note } from './summary.js';
import type { FileChange, LineMark, LinePick } from './types.js';
import { spelledOut, visibleText } from '../../markdown/code/visible-text.js';
import { WidthController } from './width-controller.js';

/** A parent may make these anew at each of its renders, as it does for each key typed in a comment. */
const differs = (value: unknown, old: unknown): boolean => JSON.stringify(value) !== JSON.stringify(old);

/**
 * Shows one file's change: its lines, coloured and with changed words marked, or its pictures, and a summary of
 * whatever else changed. It grows to its full height, and of a long diff draws only the rows near the screen.
 *
 * @tag code-diff
 * @fires {LinePickEvent} line-pick - The person picked other lines, which `picked` now holds.
 * @fires {LineCommentEvent} line-comment - The person wants to comment on the picked lines.
 * @fires {HunkRevertEvent} hunk-revert - The person wants a hunk reverted.
 * @csspart header - The file's path and its counts of lines.
 * @csspart summary - What changed apart from the lines.
 */
export class CodeDiff extends KitElement {
  static override styles: CSSResultGroup = [
    KitElement.styles,
    codeColourStyles,
    invisibleStyles,
    frameStyles,
    rowStyles,
  ];

  /** The file's path. Its extension decides the colours. */
  @property() path = '';

  /** The earlier text or content. Unset, the file is new or, if `change` says that there was one, still loading. */
  @property() original: string | FileContent | undefined;

  /** The later text or content. Unset, the file was deleted or, if `change` says that there is one, still loading. */
  @property() modified: string | FileContent | undefined;

  /** What stood at the path on each side, for modes, links, folders, sizes and renames. */
  @property({ attribute: false }) change: FileChange | undefined;

  /** One column or two. Under 640 px, and for a new or deleted file, there is always one. */
  @property() view: 'unified' | 'split' = 'unified';

  /** Lines that differ only in spaces, tabs or their ending count as unchanged. */
  @property({ type: Boolean, attribute: 'hide-whitespace' }) hideWhitespace = false;

  /** Gives each line a button to comment on it. */
  @property({ type: Boolean }) commentable = false;

  /** Gives each hunk a button to revert it, where both sides are text. */
  @property({ type: Boolean }) revertable = false;

  /** Leaves out the header and the border. */
  @property({ type: Boolean }) bare = false;

  /** The picked lines. */
  @property({ attribute: false, hasChanged: differs }) picked: LinePick | undefined;

  /** Lines to tint and keep unfolded, each with the name of a slot to put under them, if any. */
  @property({ attribute: false, hasChanged: differs }) marks: readonly LineMark[] = [];

  @state() private isGeneratedShown = false;
  @state() private showsConversion = false;

  readonly #comparison = new ComparisonController(this);
  readonly #colours = new ColourController(this);
  readonly #width = new WidthController(this);
  readonly #pictures = new Pictures(this);
  readonly #rows = new RowsController(this);
  /** Absent while a property is invalid. */
  #sides: Sides | undefined;
  #texts: BySide<string> | undefined;

  /** Resolves once the lines are compared and shown. Colours may follow. */
  get renderComplete(): Promise<void> {
    return (async () => {
      do {
        await this.#comparison.settled;
        await this.updateComplete;
      } while (this.#comparison.isBusy);
      await this.updateComplete;
    })();
  }

  /** The changes of the hunks that the picked lines are in. */
  get pickedHunks(): HunkRange[] {
    return (this.picked && this.#rows.layout?.rangesAt(this.picked)) ?? [];
  }

  /** Unfolds a line, counted from 1, and scrolls to it. Resolves to whether there is such a line. */
  async revealLine(side: 'before' | 'after', line: number): Promise<boolean> {
    this.isGeneratedShown = true;
    await this.renderComplete;
    return this.#rows.navigation.reveal({ side, line });
  }

  /** Picks the next or previous line, or with none picked the first or last. Returns false at the file's edge. */
  movePick(step: 1 | -1, extend?: boolean): boolean {
    const { picker } = this.#rows;
    return this.#goToPick(this.#hasPlace() ? picker.move(step, extend ?? false) : picker.enter(step));
  }

  /** The same, from one run of changed lines to the next. */
  moveToChange(step: 1 | -1): boolean {
    return this.#goToPick(this.#rows.picker.moveToChange(step, !this.#hasPlace()));
  }

  /** Focuses the picked line, or the one last visited. */
  override focus(options?: FocusOptions): void {
    void this.#rows.navigation.focusCursor(options);
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('path') && changed.get('path') !== undefined) {
      this.isGeneratedShown = false;
      this.showsConversion = false;
    }
    if (!this.hasUpdated || changed.has('original') || changed.has('modified') || changed.has('change'))
      this.#sides = invalidProperty(this) ? undefined : sidesOf(this);
    const sides = this.#isCollapsed ? undefined : this.#sides;
    const texts = sides && textsOf(sides);
    const isNew = !isSameTexts(texts, this.#texts);
    this.#texts = texts;
    this.#comparison.follow(texts, { hidesWhitespace: this.hideWhitespace, showsConversion: this.showsConversion });
    const hasBothSides = sides !== undefined && isTextOnBothSides(sides);
    this.#rows.follow({
      comparison: this.#comparison.value,
      isNew,
      isSplit: this.view === 'split' && hasBothSides && this.#width.hasRoom(),
      isRevertable: this.revertable && hasBothSides,
      marks: this.#marks,
    });
    const paths = { before: this.change?.formerPath ?? this.#path, after: this.#path };
    const hasRows = Boolean(this.#rows.layout?.rows.length);
    for (const side of ['after', 'before'] as const)
      this.#colours.follow(side, paths[side], hasRows ? texts?.[side] : '');
    this.#pictures.follow(sides, paths);
  }

  protected override render(): TemplateResult {
    const strings = this.translateWith(codeDiffStrings);
    return html`
      <div
        class="frame ${this.bare ? '' : 'framed'}"
        role="group"
        tabindex="-1"
        aria-label=${strings.changesIn(spelledOut(this.#path))}
      >
        ${this.bare ? nothing : this.#renderHeader(strings)} ${this.#renderSummary(strings)}
        ${this.#pictures.render(strings)} ${this.#rows.render(strings, this.#colours.colours)}
      </div>
    `;
  }

  get #path(): string {
    return this.path || (this.change?.path ?? '');
  }

  get #marks(): readonly LineMark[] {
    return Array.isArray(this.marks) ? (this.marks as LineMark[]) : [];
  }

  get #isCollapsed(): boolean {
    const sides = this.#sides;
    if (!sides || !this.change?.isGenerated || this.isGeneratedShown || this.#marks.length > 0) return false;
    return !hasSameBytes(sides) && (isLoading(sides) || textsOf(sides) !== undefined);
  }

  #hasPlace(): boolean {
    return Boolean(this.picked ?? this.shadowRoot?.activeElement?.matches('.gutter'));
  }

  #goToPick(hasMoved: boolean): boolean {
    if (hasMoved) this.focus();
    return hasMoved;
  }

  #renderHeader(strings: CodeDiffStrings): TemplateResult | typeof nothing {
    const { added = 0, removed = 0 } = this.#comparison.value?.counts ?? {};
    const counts = html`<span class="counts" role="img" aria-label=${strings.counts(added, removed)}>
      <span class="plus">+${added}</span> <span class="minus">−${removed}</span>
    </span>`;
    if (this.#path === '' && added + removed === 0) return nothing;
    return html`<div class="header" part="header">
      <span class="path">${visibleText(this.#path)}</span>${added + removed > 0 ? counts : nothing}
    </div>`;
  }

  #renderSummary(strings: CodeDiffStrings): TemplateResult | typeof nothing {
    const sides = this.#sides;
    if (!sides) {
      const invalid = invalidProperty(this) ?? 'change';
      const problem = invalid === 'change' ? strings.invalidChange : strings.invalidContent(invalid);
      return html`<p class="notice error" role="alert">${problem}</p>`;
    }
    const notes = notesOf({ sides, formerPath: this.change?.formerPath, comparison: this.#comparison.value }, strings);
    const lines = [...notes.map((note) => this.#renderNote(note, strings)), ...this.#renderProgress(sides, strings)];
    return lines.length > 0 ? html`<div class="summary" part="summary">${lines}</div>` : nothing;
  }

  #renderNote({ sentences, name, isAboutEndings }: Note, strings: CodeDiffStrings): TemplateResult {
    const comparison = this.#comparison.value;
    const canToggle = isAboutEndings && comparison && isConversion(comparison.endings) && !this.hideWhitespace;
    const toggle = html`<button class="small" @click=${() => (this.showsConversion = !this.showsConversion)}>
      ${this.showsConversion ? strings.hideEndings : strings.showEndings}
    </button>`;
    const words = sentences.join(this.language === 'zh' ? '' : ' ');
    const path = name === undefined ? nothing : html`<span class="path">${visibleText(name)}</span>`;
    return html`<p><span>${words} ${path}</span>${canToggle ? toggle : nothing}</p>`;
  }

  #renderProgress(sides: Sides, strings: CodeDiffStrings): TemplateResult[] {
    const show = (): void => {
      this.isGeneratedShown = true;
    };
    if (this.#isCollapsed)
      return [html`<p>${strings.generated} <button class="small" @click=${show}>${strings.showGenerated}</button></p>`];
    if (isLoading(sides)) return [html`<p role="status">${strings.loading}</p>`];
    return this.#texts && !this.#comparison.value ? [html`<p role="status">${strings.comparing}</p>`] : [];
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'code-diff': CodeDiff;
  }
}
