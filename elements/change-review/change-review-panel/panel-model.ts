import type { ReactiveController, ReactiveElement } from 'lit';
import type { ChangedFile, ChangeLocation, ChangeSet } from '../../../host/contract/change-review/index.js';
import { wholeAnchor } from '../../../host/contract/feedback/comments.js';
import { FeedbackController } from '../../feedback/feedback-controller.js';
import { Keyboard, type Shortcut } from '../../feedback/keyboard.js';
import type { Placed } from '../../feedback/placed.js';
import type { FeedbackSession } from '../../feedback/session.js';
import { Kept } from '../../foundation/kept.js';
import type { Criterion } from '../acceptance-criteria/criterion.js';
import { ChangesCloseEvent } from '../events.js';
import { ChangesSubject } from './comments/changes-subject.js';
import { wholeVersionOf } from './comments/current-files.js';
import { CriteriaController, isOnCriterion } from './controllers/criteria-controller.js';
import { DiffSurface } from './controllers/diff-surface.js';
import { FileList } from './controllers/file-list.js';
import { Locator } from './controllers/locator.js';
import { Outcomes } from './controllers/outcomes.js';
import { RevertController } from './controllers/revert-controller.js';
import { TreeController } from './controllers/tree-controller.js';
import { layOut, type Section } from './sections.js';
import type { ChangeSource, SourceProperties } from './source/change-source.js';
import { GivenChanges } from './source/given-changes.js';
import { HostChanges, scopeOf } from './source/host-changes.js';
import type { PanelStrings } from './strings.js';

export type DiffView = 'unified' | 'split';

type Meaning = keyof PanelStrings['keys'];

type Panel = ReactiveElement &
  SourceProperties & {
    view: DiffView | undefined;
    hideWhitespace: boolean;
    readonly fillsPage: boolean;
    readonly location: ChangeLocation | undefined;
    readonly criteria: readonly Criterion[] | undefined;
  };

const lastView = new Kept<{ view: DiffView }>('changes/view', ({ view }) => view === 'unified' || view === 'split');

/** Joins a feedback session to what only changes have: scopes, files, outcomes over many rounds, and reverts. */
export class PanelModel implements ReactiveController {
  /** The changes on screen. They stay as they are while a comment is being written. */
  shown: ChangeSet | undefined;
  readonly subject: ChangesSubject;
  readonly list: FileList;
  readonly tree: TreeController;
  readonly surface: DiffSurface;
  readonly locator: Locator;
  readonly feedback: FeedbackController;
  readonly session: FeedbackSession;
  readonly outcomes: Outcomes;
  readonly criteria: CriteriaController;
  readonly reverts: RevertController;
  readonly keyboard: Keyboard<Meaning>;

  readonly #hosted: HostChanges;
  readonly #given: GivenChanges;
  readonly #keptView = lastView.read()?.view;
  /** Names the review and the scope that {@link shown} is of. */
  #view = '';
  /** Set when the person has changed a file themselves, and expects to see it. */
  #isReleased = false;
  #commentCount = 0;

  constructor(readonly panel: Panel) {
    const onChange = (): void => panel.requestUpdate();
    this.#hosted = new HostChanges(panel);
    this.#given = new GivenChanges(panel);
    this.subject = new ChangesSubject(() => this.source, onChange);
    this.list = new FileList(panel, this.subject.draftHome, () => this.source.contents);
    this.tree = new TreeController(panel, this.list);
    this.surface = new DiffSurface(
      this.list,
      () => this.source.contents,
      () => this.criteria.comments,
    );
    this.locator = new Locator(this.list, this.surface);
    this.feedback = new FeedbackController(panel, this.subject, this.surface, (version) =>
      this.subject.placerOf(version),
    );
    this.session = this.feedback.session;
    this.outcomes = new Outcomes(this.subject, this.session, onChange);
    this.criteria = new CriteriaController(panel, this);
    this.reverts = new RevertController(panel, {
      source: () => this.source,
      onDone: (file, isUndo) => this.#showRevert(file, isUndo),
    });
    this.keyboard = new Keyboard(this.feedback, {
      picking: this.surface.shortcuts,
      own: () => this.#shortcuts(),
      closeLayer: () => this.#closeLayer(),
    });
    // Last, so that it lays out the comments which the session has just placed.
    panel.addController(this);
  }

  get source(): ChangeSource {
    return this.panel.files ? this.#given : this.#hosted;
  }

  get view(): DiffView {
    return this.panel.view ?? this.#keptView ?? 'unified';
  }

  /** Whether changes have arrived that wait for the open comment. */
  get isBehind(): boolean {
    const { shown } = this.source;
    return shown !== this.shown && JSON.stringify(shown?.files) !== JSON.stringify(this.shown?.files);
  }

  /** Runs before each update, and before the controllers do. */
  follow(): void {
    const { subject, session, list } = this;
    this.#given.follow();
    this.#hosted.follow(subject.version?.id ?? '', list.viewport.isPastFirstScreen);
    const { source } = this;
    const view = JSON.stringify([source.id, source === this.#hosted && scopeOf(this.panel)]);
    const isHeld = session.draft.editing !== undefined && view === this.#view && !this.#isReleased;
    this.#isReleased = false;
    this.#view = view;
    if (!isHeld || !this.shown) this.shown = source.shown;
    if (subject.follow(isHeld)) session.sender.startOver();
  }

  hostUpdate(): void {
    const { session, subject, outcomes, shown, source } = this;
    outcomes.resolved.read();
    const comments = [
      ...outcomes.shown.map((placed) => ({ placed, isSent: true })),
      ...session.comments.map((placed) => ({ placed, isSent: false })),
    ].filter(({ placed }) => !isOnCriterion(placed));
    // A draft is shown even if the changes cannot be.
    const isKnown = shown !== undefined || !source.isLoading;
    const sections = isKnown ? layOut(shown?.files ?? [], comments, subject.version, subject.tracker) : [];
    this.list.follow(sections, isKnown ? `${this.#view} ${shown !== undefined}` : undefined);
    this.tree.follow(Boolean(shown?.skipped.length));
    this.locator.follow(this.panel.location, shown && this.#view);
    const isGone = ({ placed }: { placed: Placed }): boolean =>
      subject.version?.find(placed.comment.anchor)?.state.kind === 'absent';
    if (comments.some(isGone)) this.#hosted.readRenames();
    if (shown && session.comments.length > this.#commentCount) source.pin();
    if (shown) this.#commentCount = session.comments.length;
  }

  setView(view: DiffView): void {
    this.panel.view = view;
    lastView.write({ view });
  }

  close(): void {
    this.panel.dispatchEvent(new ChangesCloseEvent());
  }

  async commentOnFile({ file }: Section): Promise<void> {
    await this.session.start('comment', wholeAnchor(wholeVersionOf(file.after), { path: file.path }));
  }

  async #showRevert({ path, formerPath }: ChangedFile, isUndo: boolean): Promise<void> {
    this.#isReleased = true;
    this.panel.requestUpdate();
    await this.panel.updateComplete;
    // A revert of a rename, and its undo, change the file's name.
    const names = [path, formerPath];
    const section =
      this.list.find(path) ?? this.list.sections.find(({ file }) => names.includes(file.formerPath ?? file.path));
    await this.list.focusIn(section?.file.path ?? path, isUndo ? '.revert' : '.undo-revert');
  }

  #shortcuts(): Shortcut<Meaning>[] {
    const { surface, list, panel } = this;
    const inFile = (act: (section: Section) => unknown) => (): void => {
      const { section } = surface;
      if (section) act(section);
    };
    const toggleViewed = (section: Section): void => {
      list.toggleViewed(section);
      void list.focusIn(section.file.path, '.toggle');
    };
    const toggleWhitespace = (): void => {
      panel.hideWhitespace = !panel.hideWhitespace;
    };
    const criteria: Shortcut<Meaning> = { meaning: 'criteria', actions: { a: () => this.criteria.toggle() } };
    return [
      { meaning: 'change', actions: { n: () => surface.moveToChange(1), p: () => surface.moveToChange(-1) } },
      { meaning: 'file', actions: { '.': () => surface.moveToFile(1), ',': () => surface.moveToFile(-1) } },
      { meaning: 'fileComment', actions: { f: inFile((section) => this.commentOnFile(section)) } },
      { meaning: 'viewed', actions: { v: inFile(toggleViewed) } },
      { meaning: 'tree', actions: { o: () => this.tree.toggle() } },
      ...(this.criteria.source.all.length > 0 ? [criteria] : []),
      { meaning: 'view', actions: { s: () => this.setView(this.view === 'split' ? 'unified' : 'split') } },
      { meaning: 'whitespace', actions: { w: toggleWhitespace } },
    ];
  }

  #closeLayer(): boolean {
    if (this.tree.isOverFiles) void this.tree.toggle();
    else if (this.panel.fillsPage) this.close();
    else return false;
    return true;
  }
}
