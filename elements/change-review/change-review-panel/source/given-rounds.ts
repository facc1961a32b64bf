import type { Feedback } from '../../../../host/contract/feedback/comments.js';
import type { Round } from '../../../../host/contract/feedback/rounds.js';
import { normalizeText } from '../../../../host/contract/text.js';
import { matchAnswers } from '../../../feedback/answers/match.js';
import type { Progress } from '../../../feedback/subject.js';

/** The feedback that went out as events, and how far the agent has got with it. */
export class GivenRounds {
  sent: readonly Round[] = [];

  /** A listener may give the agent's work before it says that the feedback has arrived. */
  #onItsWay: Round | undefined;
  readonly #progress = new Map<Round, Progress>();
  readonly #answers = new Map<string, string>();

  get isAnyWaiting(): boolean {
    return this.#all.some((round) => !this.#progress.has(round));
  }

  get #all(): readonly Round[] {
    return this.#onItsWay ? [...this.sent, this.#onItsWay] : this.sent;
  }

  progressOf(round: Round): Progress | undefined {
    return this.#progress.get(round);
  }

  answerTo(commentId: string): string | undefined {
    return this.#answers.get(commentId);
  }

  /** Keeps a round, unless `deliver` rejects. */
  async send(id: string, feedback: Feedback, deliver: () => Promise<unknown>): Promise<void> {
    const round = { revision: id, decisionId: id, shownAt: Date.now(), feedback };
    this.#onItsWay = round;
    try {
      await deliver();
      this.sent = [...this.sent, round];
    } finally {
      this.#onItsWay = undefined;
    }
  }

  /** The agent has had its turn. `answer` is what it said to the last round. */
  endWait(answer?: string): void {
    for (const round of this.#all) if (!this.#progress.has(round)) this.#progress.set(round, { state: 'answered' });
    const last = this.#all.at(-1);
    if (!last?.feedback || answer === undefined) return;
    this.#progress.set(last, { state: 'answered', answer });
    const parts = matchAnswers(normalizeText(answer), last.feedback.comments, true);
    for (const [id, part] of parts) this.#answers.set(id, part);
  }
}
