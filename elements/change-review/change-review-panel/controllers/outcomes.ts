import type { Round } from '../../../../host/contract/feedback/rounds.js';
import type { Placed } from '../../../feedback/placed.js';
import type { FeedbackSession } from '../../../feedback/session.js';
import type { ChangesSubject } from '../comments/changes-subject.js';
import { Marks } from '../comments/marks.js';

export function idOfRound({ decisionId, shownAt }: Round): string {
  return `round ${decisionId ?? shownAt}`;
}

/** What the person does about comments that were sent. Only they can resolve one. */
export class Outcomes {
  showsResolved = false;
  readonly resolved: Marks;

  constructor(
    private readonly subject: ChangesSubject,
    private readonly session: FeedbackSession,
    private readonly onChange: () => void,
  ) {
    this.resolved = new Marks('resolved', subject.draftHome, onChange);
  }

  /** The sent comments that are not resolved. */
  get open(): Placed[] {
    return this.session.earlier.filter(({ comment }) => !this.resolved.has(comment.id));
  }

  get shown(): Placed[] {
    return this.showsResolved ? this.session.earlier : this.open;
  }

  get resolvedCount(): number {
    const notes = this.subject.rounds.filter((round) => this.resolved.has(idOfRound(round)));
    return this.session.earlier.length - this.open.length + notes.length;
  }

  /** A question asks for no change, so it was ignored only if the agent said nothing. */
  get ignored(): Placed[] {
    const { subject } = this;
    return this.open.filter(({ status, comment }) => {
      const round = subject.roundOf(comment);
      const isAnswered = comment.kind === 'question' && round && subject.progressOf(round)?.answer;
      return status === 'unchanged' && !isAnswered;
    });
  }

  toggleResolved(): void {
    this.showsResolved = !this.showsResolved;
    this.onChange();
  }

  /** The card goes, and its focus with it. */
  setResolved(id: string, isResolved: boolean): void {
    if (isResolved && !this.showsResolved) this.session.surface.focus();
    this.resolved.set(id, isResolved);
  }

  async resendIgnored(): Promise<void> {
    const { session } = this;
    session.surface.focus();
    await Promise.all(this.ignored.map((placed) => session.resend(placed)));
    await session.send();
  }
}
