import type { ReactiveElement } from 'lit';
import type { ChangedFile, ChangeSet, HunkRange } from '../../../../host/contract/change-review/index.js';
import { KitError } from '../../../../host/contract/errors.js';
import type { Round } from '../../../../host/contract/feedback/rounds.js';
import { draftKeyOf } from '../../../../host/contract/feedback/subjects.js';
import { feedbackMessage } from '../../../../host/contract/feedback/wording.js';
import { fingerprint } from '../../../../host/contract/text.js';
import { DraftBookController } from '../../../feedback/draft-book-controller.js';
import { homeIn } from '../../../feedback/draft-home.js';
import { browserDraftStorage } from '../../../feedback/draft-storage.js';
import { FeedbackSendEvent } from '../../../feedback/events.js';
import type { Delivery, DraftHome, Parcel, Progress } from '../../../feedback/subject.js';
import { draftsContext } from '../../../foundation/contexts.js';
import { failureOf, type Failure } from '../../../foundation/failure.js';
import { dispatchAndWait } from '../../../foundation/kit-event.js';
import { noHost } from '../../../foundation/no-host.js';
import { Provided } from '../../../foundation/provided.js';
import { runInSlices, type Work } from '../../../markdown/work.js';
import { ChangesRevertEvent } from '../../events.js';
import type { ChangeSource, GivenFile, SourceProperties } from './change-source.js';
import { Contents, contentVersionOf } from './contents.js';
import { checkFiles, countGivenLines, reverted, toChangedFile } from './given-files.js';
import { GivenRounds } from './given-rounds.js';
import type { Rename } from './renames.js';

const DRAFT_KEY = draftKeyOf({ kind: 'changes', id: 'given' });

function setOf(files: ChangedFile[]): ChangeSet {
  return { files, skipped: [], gaps: [] };
}

/** Changes that are given as texts. Feedback and reverts go out as events, and rounds last as long as the element. */
export class GivenChanges implements ChangeSource {
  id = '';
  shown: ChangeSet | undefined;
  whole: ChangeSet | undefined;
  failure: Failure | undefined;
  renames: readonly Rename[] = [];
  contents = this.#openContents();

  readonly recent = undefined;
  readonly summary = undefined;
  readonly isLoading = false;
  readonly roundsFailure = undefined;
  readonly wasWithdrawn = false;
  readonly draftHome: DraftHome;
  readonly delivery: Delivery = { deliver: (parcel) => this.#send(parcel) };

  readonly #storage: Provided<typeof draftsContext>;
  readonly #books: DraftBookController;
  #followed: Partial<SourceProperties> = {};
  /** Every file given so far. One that a later list leaves out counts as untouched. */
  #known = new Map<string, ChangedFile>();
  /** By path: a file as it is shown, with its reverts. */
  #files = new Map<string, { file: GivenFile; unreverted: GivenFile[] }>();
  #rounds = new GivenRounds();
  #counting = new AbortController();
  #counted = Promise.resolve();

  constructor(private readonly host: ReactiveElement & SourceProperties) {
    this.#storage = new Provided(host, draftsContext);
    this.#books = new DraftBookController(host);
    this.draftHome = homeIn(this.#books, () => DRAFT_KEY);
  }

  get rounds(): readonly Round[] {
    return this.#rounds.sent;
  }

  /** Runs before each render. */
  follow(): void {
    const { files, answer, sessionId } = this.host;
    const old = this.#followed;
    this.#followed = { files, answer, sessionId };
    if (sessionId !== old.sessionId) this.#startOver();
    if (files !== old.files || sessionId !== old.sessionId) this.#take(files);
    if (answer && answer !== old.answer) this.#rounds.endWait(answer);
    const storage = this.#storage.value ?? browserDraftStorage;
    this.#books.follow(files && this.id ? { scope: this.id, storage, client: undefined } : undefined);
  }

  progressOf(round: Round): Progress | undefined {
    return this.#rounds.progressOf(round);
  }

  isWaiting(round: Round): boolean {
    return this.progressOf(round) === undefined;
  }

  answerTo(commentId: string): string | undefined {
    return this.#rounds.answerTo(commentId);
  }

  settled(): Promise<void> {
    return this.#counted;
  }

  refresh(): Promise<void> {
    return Promise.resolve();
  }

  pin(): void {
    // The texts stay for as long as the element does.
  }

  async revert({ path }: ChangedFile, hunks?: HunkRange[]): Promise<void> {
    const shown = this.#files.get(path);
    if (!shown) return;
    const { file, unreverted } = shown;
    await this.#replace(file, reverted(file, hunks), [...unreverted, file], false);
  }

  async undoRevert({ path }: ChangedFile): Promise<void> {
    const shown = this.#files.get(path);
    const earlier = shown?.unreverted.at(-1);
    if (shown && earlier) await this.#replace(shown.file, earlier, shown.unreverted.slice(0, -1), true);
  }

  async #replace(old: GivenFile, file: GivenFile, unreverted: GivenFile[], isUndo: boolean): Promise<void> {
    const { id } = this;
    const moved = file.path === old.path ? {} : { fromPath: old.path };
    await dispatchAndWait(this.host, new ChangesRevertEvent({ path: file.path, text: file.after, ...moved, isUndo }));
    if (id !== this.id) return;
    const isReplaced = (path: string): boolean => path === old.path || path === file.path;
    const next = [...this.#files].map(([path, shown]) => (isReplaced(path) ? { file, unreverted } : shown));
    this.#files = new Map(next.map((shown) => [shown.file.path, shown]));
    this.#show();
    this.host.requestUpdate();
  }

  #take(files: unknown): void {
    this.shown = undefined;
    this.failure = undefined;
    if (!files) return;
    try {
      checkFiles(files);
    } catch (error) {
      this.failure = failureOf(error);
      return;
    }
    const isKnown = ({ path, formerPath = path }: GivenFile): boolean =>
      this.#known.has(path) || this.#known.has(formerPath);
    // Without a session, only the paths tell the next round from another change. An answer that is due settles it.
    const isNextRound = this.#rounds.isAnyWaiting || files.some(isKnown);
    if (!this.host.sessionId && files.length > 0 && !isNextRound) this.#startOver();
    const revertsOf = ({ path, after }: GivenFile): GivenFile[] => {
      const shown = this.#files.get(path);
      return shown && shown.file.after === after ? shown.unreverted : [];
    };
    this.#files = new Map(files.map((file) => [file.path, { file, unreverted: revertsOf(file) }]));
    if (this.#show()) this.#rounds.endWait();
  }

  /** Returns whether any file has changed. */
  #show(): boolean {
    const given = [...this.#files.values()];
    const files = given.map(({ file, unreverted }) => ({
      ...toChangedFile(file, this.contents),
      isReverted: unreverted.length > 0 && (file.after ?? undefined) === (file.before ?? undefined) && !file.formerPath,
      restoreIds: unreverted.map((_, index) => String(index)),
    }));
    const versionAt = (path: string): string | undefined => {
      const known = this.#known.get(path);
      return known && contentVersionOf(known.after);
    };
    const hasChanged = files.some(({ path, after }) => versionAt(path) !== contentVersionOf(after));
    const moved = files.filter(({ formerPath }) => formerPath !== undefined && this.#known.delete(formerPath));
    this.renames = [...this.renames, ...moved];
    for (const file of files) this.#known.set(file.path, file);
    this.id ||=
      this.host.sessionId || `changes:${fingerprint(JSON.stringify(files.map(({ path, before }) => [path, before])))}`;
    this.shown = setOf(files);
    this.whole = setOf([...this.#known.values()]);
    this.#counting.abort();
    this.#counting = new AbortController();
    const work = this.#count(
      files,
      given.map(({ file }) => file),
    );
    this.#counted = runInSlices(work, this.#counting.signal).catch(() => undefined);
    return hasChanged;
  }

  *#count(files: readonly ChangedFile[], given: readonly GivenFile[]): Work {
    const counted: ChangedFile[] = [];
    for (const [index, file] of files.entries()) {
      counted.push({ ...file, ...(yield* countGivenLines(given[index] as GivenFile)) });
      yield;
    }
    this.shown = setOf(counted);
    this.host.requestUpdate();
  }

  #startOver(): void {
    this.id = '';
    this.#rounds = new GivenRounds();
    this.contents = this.#openContents();
    this.#known = new Map();
    this.renames = [];
    this.#files = new Map();
  }

  #openContents(): Contents {
    const refuse = (): Promise<never> => Promise.reject(new KitError('NOT_FOUND', 'This version was not given.'));
    return new Contents(refuse, () => this.host.requestUpdate());
  }

  async #send(parcel: Parcel): Promise<boolean> {
    if (!parcel.handOver()) return false;
    const { id, feedback } = parcel;
    const event = new FeedbackSendEvent({
      ...feedback,
      kind: 'changes',
      id,
      message: feedbackMessage(feedback, 'changes'),
    });
    await this.#rounds.send(id, feedback, async () => {
      if (!(await dispatchAndWait(this.host, event))) throw noHost('No host is connected to deliver the feedback.');
    });
    return true;
  }
}
