import { COMMENT_KINDS, type Anchor, type CommentKind } from '../../../../host/contract/feedback/comments.js';
import type { Shortcut } from '../../../feedback/keyboard.js';
import type { Placed } from '../../../feedback/placed.js';
import type { PickedPassage, Surface } from '../../../feedback/surface.js';
import type { CodeDiff } from '../../code-diff/code-diff.js';
import type { LinePick } from '../../code-diff/types.js';
import { isUnquoted, lineAnchor, rangeOf, textOfLines, unquoted } from '../comments/line-anchor.js';
import { hashOf, viewedIdOf, type Section } from '../sections.js';
import type { Contents } from '../source/contents.js';
import { isPrivateFile, type FileList } from './file-list.js';

type Step = 1 | -1;

/** Only lines that are there now can be replaced or deleted, and a replacement would begin as a private file's text. */
export function kindsFor(anchor: Anchor): readonly CommentKind[] {
  if (anchor.whole || anchor.document?.side === 'before') return ['comment', 'question'];
  return isUnquoted(anchor) ? ['comment', 'question', 'delete'] : COMMENT_KINDS;
}

/** The diffs of many files as one surface. */
export class DiffSurface implements Surface {
  readonly ready = Promise.resolve();

  readonly shortcuts: readonly Shortcut[] = [
    {
      meaning: 'block',
      actions: {
        j: ({ shiftKey }) => this.#moveByLine(1, shiftKey),
        k: ({ shiftKey }) => this.#moveByLine(-1, shiftKey),
      },
    },
    { meaning: 'extend', labels: ['Shift'] },
  ];

  /** `change` names the diff whose lines they are. */
  #picked: { path: string; change: string; pick: LinePick } | undefined;
  /** The file that the person was last in. */
  #lastPath: string | undefined;
  /** A move into the next file waits for that file, and later keys wait for the move. */
  #moves = Promise.resolve();

  constructor(
    private readonly list: FileList,
    private readonly contents: () => Contents,
    private readonly commentsAboveFiles: () => Placed[],
  ) {}

  get hasPick(): boolean {
    return this.#pickedSection !== undefined;
  }

  get commentsInOrder(): Placed[] {
    const inFiles = this.list.sections.flatMap(({ cards }) => cards.map(({ placed }) => placed));
    return [...this.commentsAboveFiles(), ...inFiles];
  }

  /** The file that keys act on: the one that the person was last in while it is in sight, or else the top one. */
  get section(): Section | undefined {
    const { list } = this;
    const port = list.viewport.scroller?.getBoundingClientRect();
    const box = list.viewport.elementOf(this.#lastPath ?? '')?.getBoundingClientRect();
    const isInSight = port && box && box.bottom > port.top && box.top < port.bottom;
    return (isInSight ? list.find(this.#lastPath) : undefined) ?? list.current;
  }

  get #pickedSection(): Section | undefined {
    const section = this.#picked && this.list.find(this.#picked.path);
    return section && viewedIdOf(section.file) === this.#picked?.change && this.list.isOpen(section)
      ? section
      : undefined;
  }

  noteFocusIn(path: string): void {
    this.#lastPath = path;
  }

  pick({ file }: Section, pick: LinePick | undefined): void {
    if (this.#picked?.path !== file.path) this.clearPick();
    this.#picked = pick && { path: file.path, change: viewedIdOf(file), pick };
    this.#lastPath = file.path;
  }

  async anchorPick(): Promise<PickedPassage | undefined> {
    await this.#moves;
    const section = this.#pickedSection;
    if (!section || !this.#picked) return undefined;
    const { file } = section;
    const { first, last } = this.#picked.pick;
    const side = section.isOutside ? 'after' : this.#picked.pick.side;
    const text = this.contents().textOf(hashOf(file[side]) ?? '');
    if (!text) return undefined;
    const path = side === 'before' ? (file.formerPath ?? file.path) : file.path;
    const quoted = lineAnchor(text, rangeOf({ lines: [first, last] }), { path, side });
    const anchor = isPrivateFile(file) ? unquoted(quoted) : quoted;
    return { anchor, kinds: kindsFor(anchor), editableText: this.editableTextOf(anchor) };
  }

  /** What the editor of a replacement starts with. */
  editableTextOf(anchor: Anchor): string {
    const text = isUnquoted(anchor) ? undefined : this.contents().textOf(anchor.version);
    return text ? textOfLines(text, rangeOf(anchor)) : anchor.exact;
  }

  clearPick(): void {
    const diff = this.#picked && this.list.diffOf(this.#picked.path);
    if (diff) diff.picked = undefined;
    this.#picked = undefined;
  }

  /** A pick outlasts changes to other files. */
  reset(): void {
    if (!this.hasPick) this.clearPick();
  }

  /** The marks are drawn with the cards, so only a pick whose lines have changed is left to clear. */
  mark(): void {
    this.reset();
  }

  async reveal({ comment }: Placed): Promise<void> {
    const isIt = ({ placed }: Section['cards'][number]): boolean => placed.comment.id === comment.id;
    const section = this.list.sections.find(({ cards }) => cards.some(isIt));
    const pick = section?.cards.find(isIt)?.pick;
    if (!section || !pick) return;
    // The content of a private file is shown only when the person opens it.
    if (!isPrivateFile(section.file)) this.list.setOpen(section, true);
    await (await this.list.draw(section))?.revealLine(pick.side, pick.last);
  }

  focus(): void {
    const { section, list } = this;
    const toggle = section && list.viewport.elementOf(section.file.path)?.querySelector<HTMLElement>('.toggle');
    (toggle ?? list.viewport.scroller)?.focus({ preventScroll: true });
    // A diff that has lines takes it on to the one that was last visited.
    if (section && section.file.path === this.#lastPath) list.diffOf(section.file.path)?.focus({ preventScroll: true });
  }

  moveToChange(step: Step): Promise<void> {
    return this.#move(step, true, (diff) => diff.moveToChange(step));
  }

  async moveToFile(step: Step): Promise<void> {
    const { list, section } = this;
    const next = section && list.sections[list.sections.indexOf(section) + step];
    if (!next) return;
    this.clearPick();
    await list.goTo(next.file.path);
  }

  #moveByLine(step: Step, isExtending: boolean): Promise<void> {
    return this.#move(step, !isExtending, (diff) => diff.movePick(step, isExtending));
  }

  #move(step: Step, mayLeaveFile: boolean, moveIn: (diff: CodeDiff) => boolean): Promise<void> {
    this.#moves = this.#moves.then(async () => {
      const { sections } = this.list;
      const start = this.#pickedSection ?? this.section;
      for (let index = start ? sections.indexOf(start) : -1; sections[index]; index += step) {
        const section = sections[index] as Section;
        const diff = this.list.showsCode(section) ? await this.list.draw(section) : undefined;
        if ((diff && moveIn(diff)) || !mayLeaveFile) return;
      }
    });
    return this.#moves;
  }
}
