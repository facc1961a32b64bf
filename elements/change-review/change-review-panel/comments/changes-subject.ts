import type { FeedbackComment } from '../../../../host/contract/feedback/comments.js';
import type { Round } from '../../../../host/contract/feedback/rounds.js';
import { originalIdOf } from '../../../feedback/resent-id.js';
import type { Placing } from '../../../feedback/placer.js';
import type { Delivery, DraftHome, Progress, Subject, Version } from '../../../feedback/subject.js';
import type { SourceText } from '../../../markdown/compare/anchor.js';
import type { ChangeSource } from '../source/change-source.js';
import { CodePlacer } from './code-placer.js';
import { CurrentFiles } from './current-files.js';
import { LineTracker } from './line-tracker.js';

function homeOf(source: () => ChangeSource): DraftHome {
  return {
    get address() {
      return source().draftHome.address;
    },
    get isFound() {
      return source().draftHome.isFound;
    },
    get loaded() {
      return source().draftHome.loaded;
    },
  };
}

/** A session's changes as one subject, whose version is all of its files as they are now. */
export class ChangesSubject implements Subject {
  readonly kind = 'changes';
  readonly draftHome: DraftHome;
  /** The comments of every round stand, so none is the last. */
  readonly lastSent = undefined;
  version: CurrentFiles | undefined;
  /** Each comment as it was last sent. */
  standing: FeedbackComment[] = [];
  /** The same for all versions of one review: a comment on code says what it is about, whatever arrives meanwhile. */
  loaded = Promise.resolve();
  tracker: LineTracker;

  #roundByComment = new Map<FeedbackComment, Round>();
  /** By delivery. A round goes on waiting while the version is held, since its turn is not in that version. */
  readonly #waiting = new Set<string | undefined>();
  #id: string | undefined;
  /** What the version was made of. */
  #inputs: unknown[] = [];

  constructor(
    private readonly source: () => ChangeSource,
    private readonly onChange: () => void,
  ) {
    this.draftHome = homeOf(source);
    this.tracker = new LineTracker(source().contents, onChange);
  }

  get rounds(): readonly Round[] {
    return this.source().rounds;
  }

  get delivery(): Delivery {
    return this.source().delivery;
  }

  get wasWithdrawn(): boolean {
    return this.source().wasWithdrawn;
  }

  /** Runs before each render. `isHeld` keeps the version as it is. Returns whether this is another review. */
  follow(isHeld: boolean): boolean {
    const { id, contents, whole, recent, renames } = this.source();
    const isOther = id !== this.#id || contents !== this.tracker.contents;
    if (isOther) {
      this.#id = id;
      this.#inputs = [];
      this.version = undefined;
      this.loaded = Promise.resolve();
      this.tracker = new LineTracker(contents, this.onChange);
    }
    const inputs = [whole, recent, renames];
    const isNew = inputs.some((input, index) => input !== this.#inputs[index]);
    if (whole && isNew && !(isHeld && this.version)) {
      this.#inputs = inputs;
      const files = new CurrentFiles(whole, [...renames, ...(recent?.files ?? [])]);
      if (files.id !== this.version?.id) this.version = files;
    }
    if (!isHeld || isOther) this.#waiting.clear();
    this.#followRounds();
    return isOther;
  }

  roundOf(comment: FeedbackComment): Round | undefined {
    return this.#roundByComment.get(comment);
  }

  progressOf(round: Round): Progress | undefined {
    return this.source().progressOf(round);
  }

  answerTo(commentId: string): string | undefined {
    return this.source().answerTo(commentId);
  }

  placerOf(version: Version): Placing {
    if (!(version instanceof CurrentFiles)) throw new TypeError('This is no version of the changes.');
    return new CodePlacer(version, this.tracker, (comment) => {
      const round = this.roundOf(comment);
      return round && (this.#waiting.has(round.decisionId) ? 'waiting' : 'done');
    });
  }

  async refreshRounds(): Promise<void> {
    await this.source().refresh();
    this.follow(false);
  }

  textOf(version: string): SourceText | undefined {
    return this.source().contents.textOf(version);
  }

  #followRounds(): void {
    for (const round of this.rounds) if (this.source().isWaiting(round)) this.#waiting.add(round.decisionId);
    const sent = this.rounds.flatMap((round) =>
      (round.feedback?.comments ?? []).map((comment) => [comment, round] as const),
    );
    this.#roundByComment = new Map(sent);
    this.standing = [...new Map(sent.map(([comment]) => [originalIdOf(comment), comment])).values()];
  }
}
