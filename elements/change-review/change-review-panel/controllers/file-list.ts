import type { ReactiveElement } from 'lit';
import type { ChangedFile } from '../../../../host/contract/change-review/index.js';
import { isPrivate } from '../../../../host/contract/checkpoints/states.js';
import type { DraftHome } from '../../../feedback/subject.js';
import type { CodeDiff } from '../../code-diff/code-diff.js';
import { Marks } from '../comments/marks.js';
import { hashOf, viewedIdOf, type Section } from '../sections.js';
import type { Contents } from '../source/contents.js';
import { ViewportController } from './viewport-controller.js';

export function isPrivateFile({ before, after }: ChangedFile): boolean {
  return isPrivate(before) || isPrivate(after);
}

export function hashesOf({ before, after }: ChangedFile): string[] {
  return [before, after].flatMap((state) => hashOf(state) ?? []);
}

/** The files on screen: which are open, which were viewed, and their contents. */
export class FileList {
  sections: readonly Section[] = [];
  readonly viewport: ViewportController;

  readonly #viewed: Marks;
  /** What the person opened or collapsed, by change. */
  readonly #opened = new Map<string, boolean>();

  constructor(
    private readonly host: ReactiveElement,
    home: DraftHome,
    private readonly contents: () => Contents,
  ) {
    this.#viewed = new Marks('viewed', home, () => host.requestUpdate());
    this.viewport = new ViewportController(host, {
      sections: () => this.sections,
      isOpen: (section) => this.isOpen(section),
      drawn: () => this.drawn(),
    });
  }

  /** The file at the top of the list. */
  get current(): Section | undefined {
    return this.find(this.viewport.currentPath) ?? this.sections[0];
  }

  get diffs(): CodeDiff[] {
    return [...(this.viewport.scroller?.querySelectorAll('code-diff') ?? [])];
  }

  /** Runs before each render. */
  follow(sections: readonly Section[], view: string | undefined): void {
    this.sections = sections;
    this.#viewed.read();
    this.viewport.follow(view);
    for (const section of sections) {
      if (!this.viewport.isNear(section) || !this.showsCode(section)) continue;
      for (const hash of hashesOf(section.file)) void this.contents().load(hash);
    }
  }

  find(path: string | undefined): Section | undefined {
    return this.sections.find(({ file }) => file.path === path);
  }

  diffOf(path: string): CodeDiff | undefined {
    return this.viewport.elementOf(path)?.querySelector('code-diff') ?? undefined;
  }

  isViewed({ file, isOutside }: Section): boolean {
    return !isOutside && !this.#viewed.isEmpty && this.#viewed.has(viewedIdOf(file));
  }

  isOpen(section: Section): boolean {
    const chosen = this.#opened.size > 0 ? this.#opened.get(viewedIdOf(section.file)) : undefined;
    // An earlier comment is there to be read beside its code, which may well have been viewed.
    const isDone = this.isViewed(section) && !section.cards.some(({ pick }) => pick);
    return chosen ?? !(isPrivateFile(section.file) || isDone);
  }

  /** A file outside the scope has code to show only where it has comments on lines. */
  showsCode(section: Section): boolean {
    return this.isOpen(section) && (!section.isOutside || section.cards.some(({ pick }) => pick));
  }

  setOpen({ file }: Section, isOpen: boolean): void {
    this.#opened.set(viewedIdOf(file), isOpen);
    this.viewport.approach(file.path);
    if (!isOpen) void this.viewport.keepInSight(file.path);
  }

  toggleViewed(section: Section): void {
    if (section.isOutside) return;
    const isViewed = !this.isViewed(section);
    this.#viewed.set(viewedIdOf(section.file), isViewed);
    this.setOpen(section, !isViewed && !isPrivateFile(section.file));
  }

  /** Resolves once the files that are near have been read and drawn. */
  async drawn(): Promise<void> {
    await this.host.updateComplete;
    await this.contents().settled;
    await this.host.updateComplete;
    await Promise.all(this.diffs.map((diff) => diff.renderComplete));
  }

  /** Resolves to a file's diff once that is drawn, unless it is collapsed. */
  async draw({ file }: Section): Promise<CodeDiff | undefined> {
    this.viewport.approach(file.path);
    await this.host.updateComplete;
    const diff = this.diffOf(file.path);
    if (!diff) return undefined;
    await Promise.all(hashesOf(file).map((hash) => this.contents().load(hash)));
    await this.host.updateComplete;
    await diff.renderComplete;
    return diff;
  }

  /** Scrolls to a file, and puts focus on its header. */
  async goTo(path: string): Promise<void> {
    const scrolled = this.viewport.scrollTo(path);
    await this.focusIn(path, '.toggle');
    await scrolled;
  }

  async goToSkipped(): Promise<void> {
    await this.viewport.filled;
    await this.host.updateComplete;
    const list = this.viewport.scroller?.querySelector<HTMLDetailsElement>('.skipped');
    if (!list) return;
    list.open = true;
    list.querySelector('summary')?.focus({ preventScroll: true });
    await this.viewport.scrollPastFiles(list);
  }

  async focusIn(path: string, selector: string): Promise<void> {
    await this.host.updateComplete;
    const element = this.viewport.elementOf(path);
    const target = element?.querySelector<HTMLElement>(selector) ?? element?.querySelector('.toggle');
    (target ?? this.viewport.scroller)?.focus({ preventScroll: true });
  }
}
