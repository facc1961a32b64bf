import { css, html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import { messageOf } from '../../../host/contract/errors.js';
import {
  DEFAULT_MEMORY_BUDGET,
  overviewOf,
  type Memory,
  type MemoryOverview,
} from '../../../host/contract/memory/index.js';
import { download, markdownBlob } from '../../foundation/download.js';
import { isComposing } from '../../foundation/focus.js';
import { icon, iconButton } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { LiveController } from '../../foundation/live-controller.js';
import { MemoriesChangeEvent, ReviewOpenEvent } from '../../reviews/events.js';
import { swallowRestOfGesture } from '../../reviews/gesture.js';
import { listStyles, projectName } from '../../reviews/lists.js';
import { memoryStrings, problemOf, type MemoryStrings } from '../strings.js';
import { scopeOptions } from '../scope-options.js';
import { keepEdits, readEdits, type Edit } from './edits.js';
import { memoriesMarkdown } from './export.js';

/**
 * The approved memories, and how much of the size budget they use: add, edit, delete with undo, and export.
 *
 * @tag memory-list
 * @fires {ReviewOpenEvent} review-open - The person chose a memory's source.
 * @fires {MemoriesChangeEvent} memories-change - `memories` was changed.
 */
export class MemoryList extends KitElement {
  static override styles: CSSResultGroup = [
    KitElement.styles,
    listStyles,
    css`
      .text {
        white-space: pre-wrap;
      }
      .row {
        padding-right: 8px;
      }
      .row .actions {
        margin-left: auto;
      }
      .source {
        min-height: 24px;
        padding: 0;
        border: 0;
        border-radius: 4px;
        font-size: inherit;
        text-align: start;
        text-decoration: underline;
      }
      .left-out {
        color: var(--_warning-text);
        font-size: 12px;
      }
      .editor {
        gap: 8px;
        padding: 12px;
      }
      .editor .actions {
        gap: 6px;
        margin: 0;
      }
      .editor select {
        margin-right: auto;
      }
      textarea {
        min-height: 56px;
        field-sizing: content;
      }
      .budget {
        display: grid;
        grid-template-columns: minmax(0, auto) minmax(40px, 160px) auto;
        justify-content: start;
        align-items: center;
        gap: 2px 12px;
        margin-bottom: 14px;
        font-size: 12px;
      }
      .budget h2 {
        grid-column: 1 / -1;
      }
      .meter {
        height: 6px;
        border-radius: 3px;
        background: linear-gradient(to right, var(--_accent) var(--used), var(--_inline-code) 0);
      }
      .meter.full {
        background: var(--_warning);
      }
      .rows > .notice {
        padding: 4px 4px 4px 12px;
      }
    `,
  ];

  /** The memories, newest first, in place of the host's. */
  @property({ attribute: false }) memories: Memory[] | undefined;

  /** Each stays until the page is left, so that deleting several loses none. */
  @state() private deleted: Memory[] = [];
  @state() private failure: string | undefined;
  @state() private isBusy = false;
  /** The edit that the person tried to save with no scope. */
  @state() private tried: Edit | undefined;

  readonly #live = new LiveController(this, 'memories', () => (this.memories ? undefined : {}));
  #edits = readEdits();

  protected override render(): TemplateResult {
    const strings = this.translateWith(memoryStrings);
    const { value, error } = this.#live.reading;
    const overview = this.#live.client ? value : overviewOf(this.memories ?? [], DEFAULT_MEMORY_BUDGET, []);
    const problem = error === undefined ? this.failure && strings.failed(this.failure) : strings.loadFailed(error);
    const exportAll = (): void =>
      download('memories.md', markdownBlob(memoriesMarkdown(overview?.memories ?? [], strings)));
    const onlyProject = overview?.projects.length === 1 ? overview.projects[0] : undefined;
    return html`
      <div class="bar">
        <button class="add" ?disabled=${!overview} @click=${() => this.#edit({ text: '', project: onlyProject })}>
          ${icon('plus')}${strings.add}
        </button>
        <button ?disabled=${!overview?.memories.length} @click=${exportAll}>${strings.export}</button>
      </div>
      ${problem ? html`<p class="with-action notice error" role="alert"><span>${problem}</span>${error === undefined ? nothing : html`<button class="small" @click=${() => this.#live.refresh()}>${strings.tryAgain}</button>`}</p>` : nothing}
      ${overview?.hasProblems ? html`<p class="notice" role="status">${strings.hasProblems}</p>` : nothing}
      ${overview ? this.#renderOverview(overview, strings) : error === undefined ? html`<p class="state" role="status">${strings.loading}</p>` : nothing}
    `;
  }

  #renderOverview(overview: MemoryOverview, strings: MemoryStrings): TemplateResult {
    const { memories, budget, usage, projects } = overview;
    const placeOf = (project: string): string =>
      project ? projectName(project, projects) : usage.length > 1 ? strings.otherProjects : strings.everywhere;
    const number = (count: number): string => count.toLocaleString(this.language);
    const meters = usage.map(
      ({ project, used, leftOut }) => html`
        <span title=${project || nothing}>${placeOf(project)}</span>
        <span class="meter ${leftOut.length > 0 ? 'full' : ''}" .style=${`--used: ${(100 * used) / budget}%`}></span>
        <span class="muted">${strings.used(number(used), number(budget))}</span>
      `,
    );
    const row = (memory: Memory): TemplateResult => {
      const edit = this.#edits.find(({ id }) => id === memory.id);
      const leftOutIn = usage
        .filter(({ leftOut }) => leftOut.includes(memory.id))
        .map(({ project }) => placeOf(project));
      return edit
        ? this.#renderEditor(edit, overview, strings)
        : this.#renderMemory(memory, leftOutIn, projects, strings);
    };
    // An edit outlives its memory, which another tab may have deleted.
    const loose = this.#edits.filter((edit) => !memories.some(({ id }) => id === edit.id));
    const undo = (memory: Memory): TemplateResult =>
      html`<li class="with-action notice info">
        <span role="status">${strings.deleted(memory.text)}</span
        ><button class="undo small" @click=${() => this.#restore(memory)}>${strings.undo}</button>
      </li>`;
    return html`
      ${
        memories.length > 0
          ? html`<div class="budget">
              <h2>${strings.budget}</h2>
              ${meters}
            </div>`
          : nothing
      }
      <ul class="rows">
        ${this.deleted.map(undo)} ${loose.map((edit) => this.#renderEditor(edit, overview, strings))}
        ${repeat(memories, ({ id, project }) => id + project, row)}
      </ul>
      ${memories.length + loose.length === 0 && !overview.hasProblems ? html`<p class="state">${strings.empty}</p>` : nothing}
    `;
  }

  #renderMemory(memory: Memory, leftOutIn: string[], projects: string[], strings: MemoryStrings): TemplateResult {
    const { id, text, project, source, updatedAt } = memory;
    const openSource = (reviewId: string): Promise<unknown> => {
      const event = new ReviewOpenEvent({ id: reviewId });
      this.dispatchEvent(event);
      return event.settled();
    };
    return html`
      <li class="row">
        <p class="text">${text}</p>
        ${leftOutIn.length > 0 ? html`<p class="left-out">${strings.leftOutIn(leftOutIn)}</p>` : nothing}
        <div class="facts">
          <span class="tag" title=${project || nothing}
            >${project ? projectName(project, projects) : strings.everywhere}</span
          >
          <span>${new Date(updatedAt).toLocaleDateString(this.language, { dateStyle: 'medium' })}</span>
          ${source ? html`<button class="source" @click=${() => this.#attempt(() => openSource(source.reviewId))}>${strings.from(source.title)}</button>` : html`<span>${strings.addedByYou}</span>`}
          <span class="actions"
            >${iconButton('edit', strings.edit, () => void this.#edit({ id, text, project }))}
            ${iconButton('trash', strings.delete, () => void this.#delete(memory))}</span
          >
        </div>
      </li>
    `;
  }

  #renderEditor(edit: Edit, overview: MemoryOverview, strings: MemoryStrings): TemplateResult {
    const problem = problemOf(edit.text, strings);
    const projects = [...new Set([...overview.projects, edit.project ?? ''])].filter(Boolean);
    const scopes = [
      ...projects.map((path) => ({ scope: path, value: path, label: projectName(path, projects) })),
      { scope: '', value: '', label: strings.everywhere },
    ];
    const lacksScope = this.tried === edit && edit.project === undefined;
    const isNarrowed =
      Boolean(edit.project) && overview.memories.some(({ id, project }) => id === edit.id && project === '');
    const change =
      (field: 'text' | 'project') =>
      ({ target }: Event) => {
        edit[field] = (target as HTMLInputElement).value;
        this.#setEdits(this.#edits);
      };
    const save = (): void => void (problem ?? this.#save(edit, overview));
    const onKey = (event: KeyboardEvent): void => {
      if (event.key === 'Enter' && (event.ctrlKey || event.metaKey) && !isComposing(event)) save();
    };
    return html`
      <li class="row editor" data-id=${edit.id ?? ''}>
        <textarea
          aria-label=${strings.memory}
          .value=${live(edit.text)}
          @input=${change('text')}
          @keydown=${onKey}
        ></textarea>
        ${problem && edit.text.trim() ? html`<p class="notice error" role="alert">${problem}</p>` : nothing}
        ${lacksScope ? html`<p class="notice error" role="alert">${strings.noScope}</p>` : nothing}
        ${isNarrowed ? html`<p class="notice" role="status">${strings.narrowed}</p>` : nothing}
        <div class="actions">
          <select aria-label=${strings.scope} aria-invalid=${lacksScope} @change=${change('project')}>
            ${scopeOptions(scopes, edit.project, strings)}
          </select>
          <button @click=${() => this.#endEdit(edit)}>${strings.cancel}</button>
          <button class="primary" aria-disabled=${problem !== undefined || this.isBusy} @click=${save}>
            ${strings.save}
          </button>
        </div>
      </li>
    `;
  }

  #setEdits(edits: Edit[]): void {
    this.#edits = edits;
    keepEdits(edits);
    this.requestUpdate();
  }

  async #focus(selector: string): Promise<void> {
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>(selector)?.focus();
  }

  #focusEditor({ id = '' }: Edit, field: 'textarea' | 'select'): Promise<void> {
    return this.#focus(`[data-id="${CSS.escape(id)}"] ${field}`);
  }

  #edit(edit: Edit): Promise<void> {
    if (!this.#edits.some(({ id }) => id === edit.id)) this.#setEdits([...this.#edits, edit]);
    return this.#focusEditor(edit, 'textarea');
  }

  #endEdit(edit: Edit): Promise<void> {
    this.#setEdits(this.#edits.filter((other) => other !== edit));
    return this.#focus('.add');
  }

  async #attempt(work: () => Promise<unknown>): Promise<void> {
    if (this.isBusy) return;
    // The rows move, so the rest of a double click would land on another memory.
    swallowRestOfGesture();
    this.isBusy = true;
    this.failure = await work().then(() => undefined, messageOf);
    this.isBusy = false;
  }

  /** Changes the host's memories or, with no host, the property. */
  async #write(onHost: Promise<unknown> | undefined, id: string, replacement?: Memory): Promise<void> {
    if (onHost) return onHost.then(() => this.#live.refresh());
    this.memories = [
      ...(replacement ? [replacement] : []),
      ...(this.memories ?? []).filter((memory) => memory.id !== id),
    ];
    this.dispatchEvent(new MemoriesChangeEvent(this.memories));
  }

  #save(edit: Edit, { memories }: MemoryOverview): Promise<void> {
    if (edit.project === undefined) {
      this.tried = edit;
      return this.#focusEditor(edit, 'select');
    }
    const known = memories.find(({ id }) => id === edit.id);
    const fields = { text: edit.text.trim(), project: edit.project };
    const now = Date.now();
    const saved = { id: String(now), createdAt: now, ...known, ...fields, updatedAt: now };
    return this.#attempt(async () => {
      await this.#write(this.#live.client?.post('memories/save', { id: known?.id, ...fields }), saved.id, saved);
      await this.#endEdit(edit);
    });
  }

  #delete(memory: Memory): Promise<void> {
    return this.#attempt(async () => {
      await this.#write(this.#live.client?.post('memories/delete', { id: memory.id }), memory.id);
      this.deleted = [memory, ...this.deleted];
      await this.#focus('.undo');
    });
  }

  #restore(memory: Memory): Promise<void> {
    return this.#attempt(async () => {
      await this.#write(this.#live.client?.post('memories/restore', memory), memory.id, memory);
      this.deleted = this.deleted.filter((other) => other !== memory);
      await this.#focus('.add');
    });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'memory-list': MemoryList;
  }
}
