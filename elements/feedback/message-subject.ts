import type { ReactiveElement } from 'lit';
import type { Round, RoundProgress } from '../../host/contract/feedback/rounds.js';
import { draftKeyOf, type MessageSubjectKind, type SubjectRef } from '../../host/contract/feedback/subjects.js';
import { feedbackMessage } from '../../host/contract/feedback/wording.js';
import { normalizeText } from '../../host/contract/text.js';
import { draftsContext } from '../foundation/contexts.js';
import type { Failure } from '../foundation/failure.js';
import { dispatchAndWait } from '../foundation/kit-event.js';
import { noHost } from '../foundation/no-host.js';
import { Provided } from '../foundation/provided.js';
import { QueryController } from '../foundation/query-controller.js';
import { SourceText } from '../markdown/compare/anchor.js';
import { matchAnswers } from './answers/match.js';
import { DraftBookController } from './draft-book-controller.js';
import { homeIn } from './draft-home.js';
import { browserDraftStorage } from './draft-storage.js';
import { FeedbackSendEvent } from './events.js';
import {
  singleText,
  type Delivery,
  type DraftHome,
  type Parcel,
  type SentRound,
  type Subject,
  type Version,
} from './subject.js';

/** The scope of the drafts that belong to no session. */
const NO_SESSION = '\nmessages';
const NO_ROUNDS: readonly Round[] = [];

/** What an element shows. */
export interface Shown {
  /** If empty, no host is involved: the draft stays in the browser, and sending is a `feedback-send` event. */
  sessionId: string;
  /** Stays the same from one version to the next. */
  id: string;
  /** The version, written down: a reply's text, or the name of a session's files. The host keeps it with each round. */
  snapshot: string;
}

/** A subject on which no question is open, so that its feedback goes to the agent as a message from the person. */
export class MessageSubject implements Subject {
  readonly draftHome: DraftHome;
  readonly delivery: Delivery = { deliver: (parcel) => this.#send(parcel) };
  /** The snapshot on screen. */
  text: SourceText | undefined;
  version: Version | undefined;
  loaded: Promise<void> = Promise.resolve();

  readonly #storage: Provided<typeof draftsContext>;
  readonly #books: DraftBookController;
  readonly #rounds: QueryController<'feedback/rounds'>;
  readonly #lastSnapshot: QueryController<'feedback/snapshot'>;
  /** By version. */
  #texts = new Map<string, SourceText>();
  #shown: Shown | undefined;
  #sentAbout: { snapshot: string; version: Version } | undefined;
  #answers: { rounds: readonly Round[]; byComment: Map<string, string> } | undefined;
  /** By a round's delivery. An answer is final, so it is parsed once. */
  readonly #matched = new Map<string | undefined, { answer: string; byComment: Map<string, string> }>();
  /** The reply of the host's that last told of a withdrawal. */
  #withdrawal: object | undefined;

  constructor(
    private readonly host: ReactiveElement,
    readonly kind: MessageSubjectKind,
  ) {
    this.#storage = new Provided(host, draftsContext);
    this.#books = new DraftBookController(host);
    this.draftHome = homeIn(this.#books, () => this.#ref && draftKeyOf(this.#ref));
    this.#rounds = new QueryController(host, 'feedback/rounds', {
      input: () => (this.#ref?.sessionId ? this.#ref : undefined),
    });
    this.#lastSnapshot = new QueryController(host, 'feedback/snapshot', {
      topic: null,
      input: () => {
        const last = this.rounds.at(-1);
        return last && { revision: last.revision };
      },
    });
  }

  get rounds(): readonly Round[] {
    return this.#rounds.value?.rounds ?? NO_ROUNDS;
  }

  /** Whether the last message was withdrawn from the queue, so that its comments are back in the draft. */
  get wasWithdrawn(): boolean {
    return this.#rounds.value?.wasWithdrawn === true;
  }

  /** Why the earlier rounds could not be read. */
  get failure(): Failure | undefined {
    return this.#rounds.failure ?? this.#lastSnapshot.failure;
  }

  get lastSent(): SentRound | undefined {
    const feedback = this.rounds.at(-1)?.feedback;
    const version = this.#sentAbout?.version;
    return feedback && { number: this.rounds.length, feedback, version, isLoading: this.#lastSnapshot.isLoading };
  }

  get #ref(): SubjectRef<MessageSubjectKind> | undefined {
    return this.#shown && { sessionId: this.#shown.sessionId, kind: this.kind, id: this.#shown.id };
  }

  /** Call before each render. Returns whether that is another subject or version, for which sending starts over. */
  follow(shown: Shown | undefined): boolean {
    const old = this.#shown;
    const isOtherSubject = shown?.sessionId !== old?.sessionId || shown?.id !== old?.id;
    const isOtherVersion = isOtherSubject || shown?.snapshot !== old?.snapshot;
    this.#shown = shown;
    if (isOtherSubject) {
      this.#texts = new Map();
      this.#sentAbout = undefined;
    }
    if (isOtherVersion) {
      this.text = shown && this.#remember(shown.snapshot);
      this.version = this.text && singleText(this.text);
      this.loaded = this.#rounds.settled().then(() => this.#lastSnapshot.settled());
    }
    const storage = this.#storage.value ?? browserDraftStorage;
    this.#books.follow(shown && { scope: shown.sessionId || NO_SESSION, storage, client: this.#rounds.client });
    this.#followLastSnapshot();
    this.#followWithdrawal();
    return isOtherVersion;
  }

  /** How far the agent has come with a round. */
  progressOf(round: Round): RoundProgress | undefined {
    return round.progress;
  }

  /** The part of the agent's answer that is about one comment of any round, as Markdown, if that is clear. */
  answerTo(commentId: string): string | undefined {
    const { rounds } = this;
    if (this.#answers?.rounds !== rounds)
      this.#answers = { rounds, byComment: new Map(rounds.flatMap((round) => [...this.#answersIn(round)])) };
    return this.#answers.byComment.get(commentId);
  }

  refreshRounds(): Promise<void> {
    return this.#rounds.refresh();
  }

  textOf(version: string): SourceText | undefined {
    return this.#texts.get(version);
  }

  #remember(snapshot: string): SourceText {
    const text = new SourceText(normalizeText(snapshot));
    this.#texts.set(text.version, text);
    return text;
  }

  #followLastSnapshot(): void {
    const snapshot = this.#lastSnapshot.value?.snapshot;
    if (snapshot === undefined) this.#sentAbout = undefined;
    else if (snapshot !== this.#sentAbout?.snapshot)
      this.#sentAbout = { snapshot, version: singleText(this.#remember(snapshot)) };
  }

  #answersIn({ decisionId, feedback, progress }: Round): Map<string, string> {
    const answer = progress?.answer;
    if (!answer || !feedback) return new Map();
    const known = this.#matched.get(decisionId);
    if (known?.answer === answer) return known.byComment;
    const byComment = matchAnswers(normalizeText(answer), feedback.comments, progress.isSoleRequest === true);
    this.#matched.set(decisionId, { answer, byComment });
    return byComment;
  }

  /** The host has put the comments into its copy of the draft. */
  #followWithdrawal(): void {
    const reply = this.#rounds.value;
    if (!reply?.wasWithdrawn || reply === this.#withdrawal) return;
    this.#withdrawal = reply;
    void this.#books.book?.sync();
  }

  async #send(parcel: Parcel): Promise<boolean> {
    const { client } = this.#rounds;
    const subject = this.#ref;
    if (!subject || !this.text || !parcel.handOver()) return false;
    const { id, feedback } = parcel;
    if (!client) return this.#sendAsEvent(parcel);
    const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
    await client.post('feedback/send', { subject, id, feedback, snapshot: this.text.text, timeZone });
    await this.refreshRounds();
    return true;
  }

  async #sendAsEvent({ id, feedback }: Parcel): Promise<boolean> {
    const { kind } = this;
    const event = new FeedbackSendEvent({ ...feedback, kind, id, message: feedbackMessage(feedback, kind) });
    if (await dispatchAndWait(this.host, event)) return true;
    throw noHost('No host is connected to deliver the feedback.');
  }
}
