import type { Exchange, FeedbackComment } from '../../../host/contract/feedback/comments.js';
import { hasFeedback, type Round } from '../../../host/contract/feedback/rounds.js';
import { answeredIn } from '../../../host/contract/plans/words.js';
import { wholeCharacterCut } from '../../../host/contract/text.js';
import { collapse } from '../../markdown/compare/growth.js';
import { resentIdOf } from '../resent-id.js';
import { isBesideThePoint } from './cues.js';
import { splitAnswer, type SplitAnswer } from './match.js';

/** Threads from rounds further back are left to the plan's history. */
const ROUNDS_WITH_THREADS = 8;
/** How much of an exchange goes back to the agent with a reply. */
const REMINDER_LENGTH = 400;

function joined(texts: readonly (string | undefined)[]): string {
  return texts.filter(Boolean).join('\n\n');
}

function shortened(text: string): string {
  const line = collapse(text);
  return line.length > REMINDER_LENGTH ? `${line.slice(0, wholeCharacterCut(line, REMINDER_LENGTH))}…` : line;
}

/** What the person and the agent have said to each other over the rounds of a plan. An answer is parsed when it is first needed. */
export class Talk {
  readonly #sent = new Map<string, { comment: FeedbackComment; round: Round }>();
  readonly #splits = new Map<Round, SplitAnswer>();

  /** `plan` is the text of the last round. */
  constructor(
    readonly rounds: readonly Round[],
    private readonly plan: string,
  ) {
    for (const round of rounds) {
      for (const comment of round.feedback?.comments ?? []) this.#sent.set(comment.id, { comment, round });
    }
  }

  /** What the agent wrote with the last version, less its answers to comments. */
  get message(): string {
    const answered = answeredIn(this.rounds);
    return answered ? this.restOf(answered) : (this.rounds.at(-1)?.said ?? '');
  }

  /** The answered comments of rounds before the last one sent, unless a later comment has taken them up. */
  get olderThreads(): FeedbackComment[] {
    const recent = this.rounds.slice(0, -1).filter(hasFeedback).slice(-ROUNDS_WITH_THREADS);
    const comments = recent.slice(0, -1).flatMap(({ feedback }) => feedback?.comments ?? []);
    const repliedTo = new Set([...this.#sent.values()].map(({ comment }) => comment.replyTo?.id));
    const isThread = ({ id, kind, replyTo }: FeedbackComment): boolean =>
      replyTo !== undefined || ((kind === 'question' || kind === 'comment') && this.answerTo(id) !== undefined);
    return comments.filter(
      (comment) => !repliedTo.has(comment.id) && !this.#wasSentAgain(comment) && isThread(comment),
    );
  }

  answerTo(commentId: string): string | undefined {
    const round = this.#sent.get(commentId)?.round;
    return round && this.#splitOf(round).byComment.get(commentId);
  }

  /** What the agent wrote between a round's feedback and the next, and that is under no comment. */
  restOf(round: Round): string {
    return this.#splitOf(round).rest;
  }

  /** What the agent wrote with a version that came before any feedback. Later words are all in some round's answer. */
  openingOf(round: Round): string | undefined {
    return this.rounds.slice(0, this.rounds.indexOf(round)).some(hasFeedback) ? undefined : round.said;
  }

  /** Whether the words under no comment might hold the answer to this one. */
  mayBeAnswered(commentId: string): boolean {
    const round = this.#sent.get(commentId)?.round;
    const lines = round ? this.restOf(round).split('\n') : [];
    return lines.some((line) => line.trim() !== '' && !isBesideThePoint(collapse(line)));
  }

  /** The comments that a reply goes on from, oldest first. */
  before(comment: FeedbackComment): FeedbackComment[] {
    const thread = new Set<FeedbackComment>();
    const parentOf = ({ replyTo }: FeedbackComment): FeedbackComment | undefined =>
      replyTo && this.#sent.get(replyTo.id)?.comment;
    for (let parent = parentOf(comment); parent && !thread.has(parent); parent = parentOf(parent)) thread.add(parent);
    return [...thread].reverse();
  }

  /** What a reply to a comment reminds the agent of. */
  exchangeOf({ id, text }: FeedbackComment): Exchange {
    return { id, asked: shortened(text), answer: shortened(this.answerTo(id) ?? '') };
  }

  #wasSentAgain(comment: FeedbackComment): boolean {
    return this.#sent.has(resentIdOf(comment));
  }

  #splitOf(round: Round): SplitAnswer {
    const split = this.#splits.get(round) ?? this.#split(round);
    this.#splits.set(round, split);
    return split;
  }

  #split(round: Round): SplitAnswer {
    const { feedback = { comments: [], note: '' }, answer = '' } = round;
    const later = this.rounds.slice(this.rounds.indexOf(round) + 1);
    const until = later.findIndex(hasFeedback);
    const said = joined(later.slice(0, until < 0 ? undefined : until + 1).map((next) => next.said));
    const { plan } = this;
    const direct = splitAnswer(answer, feedback, { plan, mayGoByOrder: true });
    // The person has spoken in between, so a number may be about that.
    const afterwards = splitAnswer(said, feedback, { plan, mayGoByOrder: false });
    const byComment = new Map(direct.byComment);
    for (const [id, words] of afterwards.byComment) byComment.set(id, joined([byComment.get(id), words]));
    return { byComment, rest: joined([direct.rest, afterwards.rest]) };
  }
}
