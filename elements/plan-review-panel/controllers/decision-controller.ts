import type { ReactiveControllerHost } from 'lit';
import { encodeDecision, type OpenQuestion } from '../../../host/contract/answer.js';
import type { Feedback } from '../../../host/contract/comments.js';
import { toDecision, type Verdict } from '../../../host/contract/decision.js';
import { messageOf } from '../../../host/contract/errors.js';
import { PlanCloseEvent, PlanDecisionEvent } from '../events.js';
import type { DraftController } from './draft-controller.js';
import type { PlanController } from './plan-controller.js';

export type Intent = 'accept' | 'acceptWithNotes' | 'revise';

/** What the last press of a decision button came to. */
export type Outcome =
  | { kind: 'sending' | 'sent' | 'hasFeedback' | 'needsFeedback' | 'stillLoading' }
  | { kind: 'fileChanged' }
  | { kind: 'fileUnchecked' | 'sendFailed' | 'closeFailed'; reason: string };

export interface DecisionHost extends ReactiveControllerHost, EventTarget {
  readonly acceptLabel: string;
  readonly reviseLabel: string;
  readonly question: OpenQuestion | undefined;
}

/** Refuses what would lose or lack feedback, and sees an answer through. */
export class DecisionController {
  outcome: Outcome | undefined;
  #clearUnconfirmed: (() => void) | undefined;

  constructor(
    private readonly host: DecisionHost,
    private readonly plan: PlanController,
    private readonly draft: DraftController,
    /** The draft with its quotes and lines brought up to date. */
    private readonly currentFeedback: () => Promise<Feedback>,
  ) {}

  /** While true, nothing can be changed or sent. */
  get isLocked(): boolean {
    return this.outcome?.kind === 'sending' || this.outcome?.kind === 'sent';
  }

  /** A new plan is the only sign that an answer nobody vouched for was taken. */
  startOver(): void {
    this.#clearUnconfirmed?.();
    this.#clearUnconfirmed = this.outcome = undefined;
  }

  async decide(intent: Intent, options: { despiteFileChange?: boolean } = {}): Promise<void> {
    if (this.isLocked) return;
    this.draft.save();
    this.#show({ kind: 'sending' });
    try {
      // A stored draft that is still on its way counts too.
      await this.draft.loaded;
      const refusal = this.#refusal(intent);
      const warning = refusal ? undefined : await this.#checkFile();
      const obstacle = refusal ?? (intent === 'revise' || options.despiteFileChange ? undefined : warning);
      this.#show(
        obstacle ?? (await this.#send(intent === 'revise' ? 'revise' : 'accept', warning?.kind === 'fileChanged')),
      );
    } catch (error) {
      this.#show({ kind: 'sendFailed', reason: messageOf(error) });
    }
  }

  async close(): Promise<void> {
    if (this.outcome?.kind === 'sending') return;
    const event = new PlanCloseEvent();
    this.host.dispatchEvent(event);
    await event.settled().catch((error: unknown) => this.#show({ kind: 'closeFailed', reason: messageOf(error) }));
  }

  #show(outcome: Outcome | undefined): void {
    this.outcome = outcome;
    this.host.requestUpdate();
  }

  #refusal(intent: Intent): Outcome | undefined {
    if (intent === 'revise') return this.draft.hasFeedback ? undefined : { kind: 'needsFeedback' };
    if (intent === 'accept' && this.draft.hasFeedback) return { kind: 'hasFeedback' };
    return this.plan.isLoading ? { kind: 'stillLoading' } : undefined;
  }

  async #checkFile(): Promise<Outcome | undefined> {
    try {
      return (await this.plan.isFileUnchanged()) ? undefined : { kind: 'fileChanged' };
    } catch (error) {
      return { kind: 'fileUnchecked', reason: messageOf(error) };
    }
  }

  async #send(verdict: Verdict, isFileChanged: boolean): Promise<Outcome | undefined> {
    await this.plan.loaded;
    const label = verdict === 'accept' ? this.host.acceptLabel : this.host.reviseLabel;
    const clearDraft = this.draft.prepareClear();
    const feedback = await this.currentFeedback();
    if (isFileChanged) feedback.comments = feedback.comments.map((comment) => ({ ...comment, orphaned: true }));
    const event = new PlanDecisionEvent(toDecision(label, feedback), verdict);
    const conclude = await this.#holdOnHost(event, feedback);

    const shown = this.plan.source;
    this.#clearUnconfirmed = clearDraft;
    this.host.dispatchEvent(event);
    const settled = event.settled();
    const recorded = settled
      .then(
        () => true,
        () => false,
      )
      .then(conclude);
    this.plan.record(verdict, feedback, settled, recorded);
    try {
      if (!(await settled)) return undefined;
      clearDraft();
      return this.plan.source === shown ? { kind: 'sent' } : undefined;
    } catch (error) {
      this.#clearUnconfirmed = undefined;
      await recorded;
      throw error;
    }
  }

  /** Gives the host the decision first, so that it can record the round and deliver what the answer cannot hold. */
  async #holdOnHost(
    { detail, verdict }: PlanDecisionEvent,
    feedback: Feedback,
  ): Promise<(sent: boolean) => Promise<unknown>> {
    const { remote, revision } = this.plan;
    const { question } = this.host;
    try {
      if (!remote) throw new Error('No host is connected to deliver the notes.');
      const { ticket } = await remote.client.post('plans/decision', {
        plan: remote.plan,
        revision,
        verdict,
        label: detail.decision,
        feedback,
        question,
      });
      return (sent) => remote.client.post('plans/outcome', { ticket, sent }).catch(() => undefined);
    } catch (error) {
      // An answer that holds everything can go without the host. Only the history misses it.
      if (question && encodeDecision(question, verdict, detail).followUp) throw error;
      return () => Promise.resolve();
    }
  }
}
