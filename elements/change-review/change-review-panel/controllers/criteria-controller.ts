import type { ReactiveElement } from 'lit';
import { criterionAnchor, type FeedbackComment } from '../../../../host/contract/feedback/comments.js';
import { fingerprint } from '../../../../host/contract/text.js';
import type { Placed } from '../../../feedback/placed.js';
import type { FeedbackSession } from '../../../feedback/session.js';
import type { AcceptanceCriteria } from '../../acceptance-criteria/acceptance-criteria.js';
import { CriteriaSource } from '../../acceptance-criteria/criteria-source.js';
import type { Criterion } from '../../acceptance-criteria/criterion.js';
import type { ChangesSubject } from '../comments/changes-subject.js';
import type { ChangeSource, SourceProperties } from '../source/change-source.js';
import { scopeOf } from '../source/host-changes.js';
import { Breakpoint } from './breakpoint.js';
import type { Outcomes } from './outcomes.js';

/** From this width on the criteria stand beside the files. The styles have the same figure. */
const WIDE = 1000;

type Panel = ReactiveElement & SourceProperties & { readonly criteria: readonly Criterion[] | undefined };

interface Review {
  readonly source: ChangeSource;
  readonly subject: ChangesSubject;
  readonly session: FeedbackSession;
  readonly outcomes: Outcomes;
}

export function isOnCriterion({ comment }: Placed): boolean {
  return comment.anchor.criterion === true;
}

/** A comment is about a criterion's words, so it never passes to other words under the same id. */
function isAbout({ anchor }: FeedbackComment, { text }: Criterion): boolean {
  return anchor.criterion === true && anchor.quote === text;
}

/** The acceptance criteria of a review, and the comments that they become. */
export class CriteriaController {
  readonly source: CriteriaSource;
  readonly #wide: Breakpoint;

  constructor(
    private readonly panel: Panel,
    private readonly review: Review,
  ) {
    this.source = new CriteriaSource(panel, () => (panel.files ? '' : panel.sessionId));
    this.#wide = new Breakpoint(panel, WIDE);
  }

  get isWide(): boolean {
    return this.#wide.isReached;
  }

  /** The last turn whose changes are on screen. */
  get turn(): number | undefined {
    const scope = scopeOf(this.panel);
    return typeof scope === 'number' ? scope : this.review.source.summary?.turns.at(-1)?.turn;
  }

  /** The sent comments on criteria that are on screen, and then those of the draft. */
  get comments(): Placed[] {
    const { outcomes, session } = this.review;
    return [...outcomes.shown, ...session.comments].filter(isOnCriterion);
  }

  get drafted(): string[] {
    return this.review.session.comments.filter(isOnCriterion).map(({ comment }) => comment.anchor.quote);
  }

  get #element(): AcceptanceCriteria | undefined {
    return this.panel.shadowRoot?.querySelector('acceptance-criteria') ?? undefined;
  }

  /** Whether a comment's criterion was since reworded or removed. */
  isOutdated({ comment }: Placed): boolean {
    const { all } = this.source;
    return all.length > 0 && !all.some((criterion) => isAbout(comment, criterion));
  }

  toggle(): void {
    const element = this.#element;
    if (!element) return;
    element.collapsed = !element.collapsed;
    if (element.collapsed) this.review.session.surface.focus();
    else element.focus({ preventScroll: true });
  }

  /** A tick also resolves what the person had sent about the criterion. */
  async tick(criterion: Criterion, isTicked: boolean): Promise<void> {
    const { subject, outcomes, source } = this.review;
    const { id } = source;
    await this.source.tick(criterion, isTicked);
    if (!isTicked || this.review.source.id !== id) return;
    for (const sent of subject.standing) if (isAbout(sent, criterion)) outcomes.resolved.set(sent.id, true);
  }

  /** Puts a criterion into the draft with these words. If it is there already, its editor opens. */
  async comment(criterion: Criterion, words: string): Promise<void> {
    const { session } = this.review;
    const own = session.draft.comments.find((comment) => isAbout(comment, criterion));
    if (session.sender.isLocked) return;
    if (!own) return this.#add(criterion, words);
    // Above the files, the list would leave the editor too little room.
    if (this.#element && !this.isWide) this.#element.collapsed = true;
    await session.edit(own.id);
  }

  async #add(criterion: Criterion, text: string): Promise<void> {
    const { session, subject, source } = this.review;
    const { id } = source;
    // The stored draft may hold it already, and the rounds decide its id.
    await Promise.all([source.settled(), subject.draftHome.loaded]);
    await this.panel.updateComplete;
    const isIt = (comment: FeedbackComment): boolean => isAbout(comment, criterion);
    if (this.review.source.id !== id || session.draft.comments.some(isIt)) return;
    const position = Math.max(
      0,
      this.source.all.findIndex((listed) => listed.id === criterion.id),
    );
    const anchor = criterionAnchor(criterion.text, position);
    // Its id follows from the criterion and the rounds, so two tabs that both add it write one comment.
    const lastId = subject.standing.find(isIt)?.id ?? `criterion-${fingerprint(criterion.text)}`;
    session.draft.resend({ id: lastId, kind: 'comment', text, anchor }, anchor);
  }
}
