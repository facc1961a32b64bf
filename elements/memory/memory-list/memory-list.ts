import { html, nothing, type CSSResultGroup, type PropertyValues, type TemplateResult } from 'lit';
import { property, query, queryAll, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import type { Memory, MemoryOverview, MemoryWarning } from '../../../host/contract/memory/index.js';
import { bringForward } from '../../foundation/bring-forward.js';
import { DefaultAction } from '../../foundation/default-action.js';
import { download, markdownBlob } from '../../foundation/download.js';
import { focusAfterUpdate, inRow } from '../../foundation/focus.js';
import { icon } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { listStyles } from '../../foundation/list-styles.js';
import { projectName } from '../../foundation/project-name.js';
import { QueryController } from '../../foundation/query-controller.js';
import { TextBoxSizer } from '../../foundation/text-box-sizer.js';
import { worded } from '../../foundation/worded.js';
import { inlineCodeStyles, withCode } from '../inline-code.js';
import { renderEditor } from './editor-view.js';
import { keepEdits, readEdits, type Edit } from './edits.js';
import { memoriesMarkdown } from './export.js';
import { MemoriesController, type Moved } from './memories-controller.js';
import { leftOutOf, renderBudget, renderMemory } from './memory-view.js';
import { renderMove, sourcesIn, type Move } from './move-view.js';
import { renderGiven, renderWarning } from './standing-view.js';
import { listStrings, type ListStrings } from './strings.js';
import { memoryListStyles } from './styles.js';

/**
 * The approved memories, and how much of the size budget they use: add, edit, move, delete with undo, and export.
 * It marks the memories that a `memory-open` from an element beside it asks for.
 *
 * @tag memory-list
 * @fires {ReviewOpenEvent} review-open - The person chose a memory's source.
 * @fires {MemoriesChangeEvent} memories-change - `memories` was changed.
 */
export class MemoryList extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, listStyles, inlineCodeStyles, memoryListStyles];

  /** The memories, newest first, in place of the host's. */
  @property({ attribute: false }) memories: Memory[] | undefined;

  /** A session. With a provided host, the list also shows what that session was given. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** The ids of memories to mark. The first is scrolled to, and takes focus. */
  @property({ attribute: false }) markedIds: string[] | undefined;

  @state() private moving: Move | undefined;
  @state() private edits = readEdits();
  /** The edit that the person tried to save with no scope. */
  @state() private tried: Edit | undefined;

  @query('.add') private readonly addButton!: HTMLElement | null;
  @query('.marked') private readonly firstMarked!: HTMLElement | null;
  @query('.target') private readonly targetMenu!: HTMLElement | null;
  @query('.undo-move') private readonly latestMoveUndoButton!: HTMLElement | null;
  @query('.undo') private readonly latestUndoButton!: HTMLElement | null;
  @queryAll('.editor textarea') private readonly textFields!: NodeListOf<HTMLElement>;
  @queryAll('.editor select') private readonly scopeMenus!: NodeListOf<HTMLElement>;

  readonly #memories = new MemoriesController(this);
  readonly #given = new QueryController(this, 'memories/given', {
    input: () => (this.sessionId && !this.memories ? { sessionId: this.sessionId } : undefined),
    topic: 'memories-given',
    isVolatile: true,
  });
  #hasToReveal = false;

  constructor() {
    super();
    this.addController(new TextBoxSizer(this));
    new DefaultAction(this, 'memory-open', {
      // A `reviews-page` has to turn to the list first.
      rank: 1,
      act: ({ detail }) => {
        this.markedIds = detail.ids;
        void bringForward(this, () => (this.firstMarked ?? this.addButton)?.focus());
      },
    });
  }

  protected override updated(changed: PropertyValues<this>): void {
    if (changed.has('markedIds')) this.#hasToReveal = true;
    const marked = this.#hasToReveal ? this.firstMarked : undefined;
    if (!marked) return;
    this.#hasToReveal = false;
    marked.focus({ preventScroll: true });
    marked.scrollIntoView({ block: 'center' });
  }

  protected override render(): TemplateResult {
    const strings = this.translateWith(listStrings);
    const { overview, readFailure } = this.#memories;
    const exportAll = (): void =>
      download('memories.md', markdownBlob(memoriesMarkdown(overview?.memories ?? [], strings)));
    const onlyProject = overview?.projects.length === 1 ? overview.projects[0] : undefined;
    const [source] = overview ? sourcesIn(overview) : [];
    const loading = readFailure ? nothing : html`<p class="state" role="status">${strings.loading}</p>`;
    return html`
      <div class="bar">
        <button class="add" ?disabled=${!overview} @click=${() => this.#edit({ text: '', project: onlyProject })}>
          ${icon('plus')}${strings.add}
        </button>
        <button ?disabled=${!overview?.memories.length} @click=${exportAll}>${strings.export}</button>
        ${source ? html`<button @click=${() => this.#startMove(source)}>${strings.startMove}</button>` : nothing}
      </div>
      ${this.#renderFailure(strings)}
      ${overview?.hasProblems ? html`<p class="notice" role="status">${strings.hasProblems}</p>` : nothing}
      ${overview ? this.#renderOverview(overview, strings) : loading}
    `;
  }

  #renderFailure(strings: ListStrings): TemplateResult | typeof nothing {
    const { readFailure } = this.#memories;
    const problem = this.#problem(strings);
    if (!problem) return nothing;
    const retry = html`<button class="small" @click=${() => this.#memories.refresh()}>${strings.tryAgain}</button>`;
    return html`
      <p class="with-action notice error" role="alert"><span>${problem}</span>${readFailure ? retry : nothing}</p>
    `;
  }

  #problem(strings: ListStrings): unknown {
    const { readFailure, failure, openFailure } = this.#memories;
    if (readFailure) return worded(readFailure, strings.loadFailed);
    if (failure) return worded(failure, strings.failed);
    if (openFailure)
      return openFailure.code === 'NOT_FOUND' ? strings.reviewDeleted : worded(openFailure, strings.notOpened);
    return this.#given.failure && worded(this.#given.failure, strings.givenFailed);
  }

  /** Warnings, and the moves that they may lead to. */
  #renderMoves(overview: MemoryOverview, strings: ListStrings): TemplateResult {
    const warning = (each: MemoryWarning): TemplateResult =>
      renderWarning(each, strings, {
        move: () => void this.#startMove(each.project, each.folder),
        acknowledge: () => void this.#thenFocusAdd(this.#memories.acknowledge(each)),
      });
    const receipt = (moved: Moved): TemplateResult => {
      const target = moved.to ? projectName(moved.to, overview.projects) : strings.everywhere;
      const undo = (): Promise<void> => this.#thenFocusAdd(this.#memories.moveBack(moved));
      return html`
        <p class="with-action notice info">
          <span role="status">${strings.moved(moved.ids.length, target)}</span>
          <button class="undo-move small" @click=${undo}>${strings.undo}</button>
        </p>
      `;
    };
    const form = (move: Move): TemplateResult =>
      renderMove(move, {
        overview,
        strings,
        isBusy: this.#memories.isBusy,
        change: (changed) => (this.moving = changed),
        confirm: () => void this.#move(move),
        cancel: () => void this.#endMove(() => this.addButton),
      });
    return html`${overview.warnings?.map(warning)}${this.moving && form(this.moving)}${this.#memories.moved.map(receipt)}`;
  }

  #renderOverview(overview: MemoryOverview, strings: ListStrings): TemplateResult {
    const { memories } = overview;
    const view = {
      overview,
      strings,
      language: this.language,
      leftOut: leftOutOf(overview),
      marked: new Set(this.markedIds),
    };
    const given = this.#given.value?.given ?? [];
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
        <span role="status">${withCode(strings.deleted(memory.text))}</span>
        <button class="undo small" @click=${() => this.#thenFocusAdd(this.#memories.restore(memory))}>
          ${strings.undo}
        </button>
      </li>
    `;
    // An edit outlives its memory, which another tab may have deleted.
    const loose = this.edits.filter((edit) => !memories.some(({ id }) => id === edit.id));
    const isEmpty = memories.length + loose.length === 0 && !overview.hasProblems;
    return html`
      ${overview.isOff ? html`<p class="notice" role="status">${strings.isOff}</p>` : nothing}
      ${this.#renderMoves(overview, strings)} ${memories.length > 0 && !overview.isOff ? renderBudget(view) : nothing}
      ${given.length > 0 && !overview.isOff ? renderGiven(given, strings) : nothing}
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

  #startMove(from: string, to?: string): Promise<void> {
    this.moving = { from, to };
    return focusAfterUpdate(this, () => this.targetMenu);
  }

  #endMove(next: () => HTMLElement | null): Promise<void> {
    this.moving = undefined;
    return focusAfterUpdate(this, next);
  }

  async #move(move: Move): Promise<void> {
    if (move.to === undefined) {
      this.moving = { ...move, wasTried: true };
      await focusAfterUpdate(this, () => this.targetMenu);
      return;
    }
    const isMoved = await this.#memories.move(move.from, move.to);
    if (isMoved) await this.#endMove(() => this.latestMoveUndoButton);
  }

  /** For a change that takes its own button away. */
  async #thenFocusAdd(change: Promise<boolean>): Promise<void> {
    const isMade = await change;
    if (isMade) await focusAfterUpdate(this, () => this.addButton);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'memory-list': MemoryList;
  }
}
