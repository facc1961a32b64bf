import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property, query, queryAll, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import type { Memory, MemoryOverview } from '../../../host/contract/memory/index.js';
import { download, markdownBlob } from '../../foundation/download.js';
import { focusAfterUpdate, inRow } from '../../foundation/focus.js';
import { icon } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { listStyles } from '../../foundation/list-styles.js';
import { TextBoxSizer } from '../../foundation/text-box-sizer.js';
import { renderEditor } from './editor-view.js';
import { keepEdits, readEdits, type Edit } from './edits.js';
import { memoriesMarkdown } from './export.js';
import { MemoriesController } from './memories-controller.js';
import { renderBudget, renderMemory } from './memory-view.js';
import { listStrings, type ListStrings } from './strings.js';
import { memoryListStyles } from './styles.js';

/**
 * The approved memories, and how much of the size budget they use: add, edit, delete with undo, and export.
 *
 * @tag memory-list
 * @fires {ReviewOpenEvent} review-open - The person chose a memory's source.
 * @fires {MemoriesChangeEvent} memories-change - `memories` was changed.
 */
export class MemoryList extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, listStyles, memoryListStyles];

  /** The memories, newest first, in place of the host's. */
  @property({ attribute: false }) memories: Memory[] | undefined;

  @state() private edits = readEdits();
  /** The edit that the person tried to save with no scope. */
  @state() private tried: Edit | undefined;

  @query('.add') private readonly addButton!: HTMLElement | null;
  @query('.undo') private readonly latestUndoButton!: HTMLElement | null;
  @queryAll('.editor textarea') private readonly textFields!: NodeListOf<HTMLElement>;
  @queryAll('.editor select') private readonly scopeMenus!: NodeListOf<HTMLElement>;

  readonly #memories = new MemoriesController(this);

  constructor() {
    super();
    this.addController(new TextBoxSizer(this));
  }

  protected override render(): TemplateResult {
    const strings = this.translateWith(listStrings);
    const { overview, readFailure } = this.#memories;
    const exportAll = (): void =>
      download('memories.md', markdownBlob(memoriesMarkdown(overview?.memories ?? [], strings)));
    const onlyProject = overview?.projects.length === 1 ? overview.projects[0] : undefined;
    const loading = readFailure ? nothing : html`<p class="state" role="status">${strings.loading}</p>`;
    return html`
      <div class="bar">
        <button class="add" ?disabled=${!overview} @click=${() => this.#edit({ text: '', project: onlyProject })}>
          ${icon('plus')}${strings.add}
        </button>
        <button ?disabled=${!overview?.memories.length} @click=${exportAll}>${strings.export}</button>
      </div>
      ${this.#renderFailure(strings)}
      ${overview?.hasProblems ? html`<p class="notice" role="status">${strings.hasProblems}</p>` : nothing}
      ${overview ? this.#renderOverview(overview, strings) : loading}
    `;
  }

  #renderFailure(strings: ListStrings): TemplateResult | typeof nothing {
    const { readFailure, failure } = this.#memories;
    const problem = readFailure ? strings.loadFailed(readFailure.message) : failure && strings.failed(failure.message);
    if (!problem) return nothing;
    const retry = html`<button class="small" @click=${() => this.#memories.refresh()}>${strings.tryAgain}</button>`;
    return html`
      <p class="with-action notice error" role="alert"><span>${problem}</span>${readFailure ? retry : nothing}</p>
    `;
  }

  #renderOverview(overview: MemoryOverview, strings: ListStrings): TemplateResult {
    const { memories } = overview;
    const view = { overview, strings, language: this.language };
    const editor = (edit: Edit): TemplateResult => this.#renderEditor(edit, overview, strings);
    const row = (memory: Memory): TemplateResult => {
      const { id, text, project } = memory;
      const edit = this.edits.find((each) => each.id === id);
      if (edit) return editor(edit);
      return renderMemory(memory, view, {
        edit: () => void this.#edit({ id, text, project }),
        delete: () => void this.#delete(memory),
        openSource: (reviewId) => void this.#memories.openSource(reviewId),
      });
    };
    const undo = (memory: Memory): TemplateResult => html`
      <li class="with-action notice info">
        <span role="status">${strings.deleted(memory.text)}</span>
        <button class="undo small" @click=${() => this.#restore(memory)}>${strings.undo}</button>
      </li>
    `;
    // An edit outlives its memory, which another tab may have deleted.
    const loose = this.edits.filter((edit) => !memories.some(({ id }) => id === edit.id));
    const isEmpty = memories.length + loose.length === 0 && !overview.hasProblems;
    return html`
      ${memories.length > 0 ? renderBudget(view) : nothing}
      <ul class="rows">
        ${this.#memories.deleted.map(undo)} ${loose.map(editor)}
        ${repeat(memories, ({ id, project }) => id + project, row)}
      </ul>
      ${isEmpty ? html`<p class="state">${strings.empty}</p>` : nothing}
    `;
  }

  #renderEditor(edit: Edit, overview: MemoryOverview, strings: ListStrings): TemplateResult {
    return renderEditor(edit, {
      overview,
      strings,
      isBusy: this.#memories.isBusy,
      wasTried: this.tried === edit,
      change: (changes) => {
        Object.assign(edit, changes);
        this.#setEdits([...this.edits]);
      },
      save: () => void this.#save(edit),
      cancel: () => void this.#endEdit(edit),
    });
  }

  #setEdits(edits: Edit[]): void {
    this.edits = edits;
    keepEdits(edits);
  }

  #edit(edit: Edit): Promise<void> {
    if (!this.edits.some(({ id }) => id === edit.id)) this.#setEdits([...this.edits, edit]);
    return focusAfterUpdate(this, () => inRow(this.textFields, edit.id ?? ''));
  }

  #endEdit(edit: Edit): Promise<void> {
    this.#setEdits(this.edits.filter((other) => other !== edit));
    return focusAfterUpdate(this, () => this.addButton);
  }

  async #save(edit: Edit): Promise<void> {
    const { id, text, project } = edit;
    if (project === undefined) {
      this.tried = edit;
      await focusAfterUpdate(this, () => inRow(this.scopeMenus, id ?? ''));
      return;
    }
    const isSaved = await this.#memories.save(id, { text: text.trim(), project });
    if (isSaved) await this.#endEdit(edit);
  }

  async #delete(memory: Memory): Promise<void> {
    const isDeleted = await this.#memories.delete(memory);
    if (isDeleted) await focusAfterUpdate(this, () => this.latestUndoButton);
  }

  async #restore(memory: Memory): Promise<void> {
    const isRestored = await this.#memories.restore(memory);
    if (isRestored) await focusAfterUpdate(this, () => this.addButton);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'memory-list': MemoryList;
  }
}
