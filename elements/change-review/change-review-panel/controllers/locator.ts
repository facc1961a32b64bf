import type { ChangeLocation } from '../../../../host/contract/change-review/index.js';
import type { LinePick } from '../../code-diff/types.js';
import type { Section } from '../sections.js';
import type { DiffSurface } from './diff-surface.js';
import { isPrivateFile, type FileList } from './file-list.js';

/** Takes the person to the file and lines that the panel was opened for. */
export class Locator {
  /** Settles once they are in sight. */
  arrived = Promise.resolve();
  /** The path that was asked for, if the changes on screen do not have it. */
  missingPath: string | undefined;

  #location: ChangeLocation | undefined;
  #view: string | undefined;
  #going = new AbortController();

  constructor(
    private readonly list: FileList,
    private readonly surface: DiffSurface,
  ) {}

  /** Runs before each render. `view` names the list on screen, or is undefined until that is read. */
  follow(location: ChangeLocation | undefined, view: string | undefined): void {
    const isNew = JSON.stringify(location) !== JSON.stringify(this.#location);
    if (isNew || view !== this.#view) {
      this.#going.abort();
      this.missingPath = undefined;
    }
    this.#view = view;
    if (!isNew || view === undefined) return;
    this.#location = location;
    if (!location?.path) return;
    const { list } = this;
    const section = list.find(location.path) ?? list.sections.find(({ file }) => file.formerPath === location.path);
    this.#going = new AbortController();
    if (section) this.arrived = this.#goTo(section, location, this.#going.signal);
    else this.missingPath = location.path;
  }

  async #goTo(section: Section, location: ChangeLocation, signal: AbortSignal): Promise<void> {
    const { list } = this;
    const { side = 'after', line, lastLine = line } = location;
    const isWanted = (): boolean => !signal.aborted;
    await list.viewport.filled;
    if (!isWanted()) return;
    this.surface.clearPick();
    // The content of a private file is shown only when the person opens it.
    if (!isPrivateFile(section.file)) list.setOpen(section, true);
    await list.goTo(section.file.path);
    if (isWanted() && line !== undefined)
      await this.#pick(section, { side, first: line, last: Math.max(line, lastLine ?? line) }, isWanted);
  }

  /** Where the file has no such line, the person stays at its header. */
  async #pick(section: Section, wanted: LinePick, isWanted: () => boolean): Promise<void> {
    const { side, first, last } = wanted;
    const diff = await this.list.draw(section);
    if (!diff) return;
    const hasLast = last > first && (await diff.revealLine(side, last));
    if (!isWanted() || !(await diff.revealLine(side, first)) || !isWanted()) return;
    const pick = hasLast ? wanted : { side, first, last: first };
    this.surface.pick(section, pick);
    diff.picked = pick;
    diff.focus({ preventScroll: true });
    // The files that have come near take their real height, which may move the lines.
    await this.list.drawn();
    if (isWanted()) await diff.revealLine(side, first);
  }
}
