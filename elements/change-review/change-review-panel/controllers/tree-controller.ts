import type { ReactiveController, ReactiveElement } from 'lit';
import { toOwnPixels } from '../../../foundation/placement.js';
import { isFolder, SKIPPED_ROW, treeRowsOf, type TreeRow } from '../tree-rows.js';
import { Breakpoint } from './breakpoint.js';
import type { FileList } from './file-list.js';

/** From this width on the tree stands beside the files. The styles have the same figure. */
const WIDE = 860;

/** The file tree: whether it is shown, its closed folders and its keys. */
export class TreeController implements ReactiveController {
  rows: TreeRow[] = [];

  readonly #closed = new Set<string>();
  readonly #wide: Breakpoint;
  /** What the person chose at this width. */
  #chosen: boolean | undefined;
  #focusedPath: string | undefined;
  #revealedPath: string | undefined;

  constructor(
    private readonly host: ReactiveElement,
    private readonly list: FileList,
  ) {
    this.#wide = new Breakpoint(host, WIDE, () => (this.#chosen = undefined));
    host.addController(this);
  }

  get isShown(): boolean {
    return this.#chosen ?? this.#wide.isReached;
  }

  get isOverFiles(): boolean {
    return this.isShown && !this.#wide.isReached;
  }

  /** The one row that Tab reaches. */
  get tabStop(): TreeRow | undefined {
    const rowAt = (wanted: string | undefined): TreeRow | undefined => this.rows.find(({ path }) => path === wanted);
    return rowAt(this.#focusedPath) ?? rowAt(this.list.current?.file.path) ?? this.rows[0];
  }

  get #element(): HTMLElement | undefined {
    return this.host.shadowRoot?.querySelector<HTMLElement>('.tree') ?? undefined;
  }

  /** Runs before each render, once the list has its sections. */
  follow(hasSkipped: boolean): void {
    this.rows = this.isShown ? treeRowsOf(this.list.sections, this.#closed) : [];
    if (this.isShown && hasSkipped) this.rows.push(SKIPPED_ROW);
  }

  hostUpdated(): void {
    const path = this.list.viewport.currentPath;
    if (path !== this.#revealedPath) this.#reveal(this.#element?.querySelector('[aria-selected="true"]'));
    this.#revealedPath = path;
  }

  isClosed({ path }: TreeRow): boolean {
    return this.#closed.has(path);
  }

  async toggle(): Promise<void> {
    this.#chosen = !this.isShown;
    this.#focusedPath = undefined;
    this.host.requestUpdate();
    await this.host.updateComplete;
    if (this.isShown) await this.#focus(this.tabStop);
    else this.host.shadowRoot?.querySelector<HTMLElement>('.tree-toggle')?.focus();
  }

  async choose(row: TreeRow): Promise<void> {
    this.#focusedPath = row.section ? undefined : row.path;
    this.host.requestUpdate();
    if (isFolder(row)) {
      if (!this.#closed.delete(row.path)) this.#closed.add(row.path);
      return;
    }
    if (this.isOverFiles) this.#chosen = undefined;
    await (row.section ? this.list.goTo(row.path) : this.list.goToSkipped());
  }

  onKeyDown(event: KeyboardEvent, index: number): void {
    const { rows } = this;
    const row = rows[index];
    if (!row || event.ctrlKey || event.metaKey || event.altKey) return;
    const isOpenFolder = isFolder(row) && !this.isClosed(row);
    const parent = (): TreeRow | undefined => rows.slice(0, index).findLast(({ depth }) => depth < row.depth);
    const actions: Partial<Record<string, () => unknown>> = {
      ArrowDown: () => this.#focus(rows[index + 1]),
      ArrowUp: () => this.#focus(rows[index - 1]),
      Home: () => this.#focus(rows[0]),
      End: () => this.#focus(rows.at(-1)),
      ArrowLeft: () => (isOpenFolder ? this.choose(row) : this.#focus(parent())),
      ArrowRight: () => (this.isClosed(row) ? this.choose(row) : this.#focus(isOpenFolder ? rows[index + 1] : row)),
      Enter: () => this.choose(row),
      ' ': () => this.choose(row),
    };
    const action = actions[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  async #focus(row: TreeRow | undefined): Promise<void> {
    if (!row) return;
    this.#focusedPath = row.path;
    this.host.requestUpdate();
    await this.host.updateComplete;
    const element = this.#element?.querySelector<HTMLElement>('[tabindex="0"]');
    element?.focus({ preventScroll: true });
    this.#reveal(element);
  }

  #reveal(row: Element | null | undefined): void {
    const tree = this.#element;
    if (!tree || !row) return;
    const port = tree.getBoundingClientRect();
    const { top, bottom } = row.getBoundingClientRect();
    tree.scrollTop += toOwnPixels(tree, Math.min(top - port.top, Math.max(0, bottom - port.bottom)));
  }
}
