import type { ReactiveControllerHost } from 'lit';
import { encodeDecision, type OpenQuestion } from '../../../../host/contract/answer.js';
import type { Feedback } from '../../../../host/contract/feedback/comments.js';
import { toDecision, type Verdict } from '../../../../host/contract/plans/decision.js';
import { messageOf } from '../../../../host/contract/errors.js';
import { optionsOf, REVISE_LABEL, ACCEPT_LABEL, type Options } from '../../../../host/contract/plans/options.js';
import type { RoundDecision } from '../../../../host/contract/plans/series.js';
import { newId } from '../../../feedback/draft-keys.js';
import { PlanCloseEvent, PlanDecisionEvent } from '../events.js';
import type { DraftController } from './draft-controller.js';
import type { PlanController } from './plan-controller.js';
import { PressGuard } from './press-guard.js';

/** A label stands for an option whose meaning only the person knows. */
export type Intent = 'accept' | 'acceptWithNotes' | 'revise' | { label: string };

/** What the last press of a decision button came to. */
export type Outcome =
  | { kind: 'sending' | 'sent' | 'hasFeedback' | 'needsFeedback' | 'stillLoading' | 'needsChoice' | 'pressedAgain' }
  | { kind: 'fileChanged'; intent: Intent }
  | { kind: 'fileUnchecked'; intent: Intent; reason: string }
  | { kind: 'sendFailed' | 'closeFailed'; reason: string };

export interface DecisionHost extends ReactiveControllerHost, EventTarget {
  readonly acceptLabel: string;
  readonly reviseLabel: string;
  readonly question: OpenQuestion | undefined;
}

/** Refuses what would lose or lack feedback, and sees an answer through. */
export class DecisionController {
  outcome: Outcome | undefined;
  readonly guard: PressGuard;
  #clearUnconfirmed: (() => void) | undefined;

  constructor(
    private readonly host: DecisionHost,
    private readonly plan: PlanController,
    private readonly draft: DraftController,
    /** The draft with its quotes and lines brought up to date. */
    private readonly currentFeedback: () => Promise<Feedback>,
  ) {
    this.guard = new PressGuard(host);
  }

  get options(): Options {
    const { question, acceptLabel, reviseLabel } = this.host;
    // A removed attribute gives null.
    return optionsOf(question?.labels ?? [], {
      accept: acceptLabel || ACCEPT_LABEL,
      revise: reviseLabel || REVISE_LABEL,
    });
  }

  /** While true, nothing can be changed or sent. */
  get isLocked(): boolean {
    return this.outcome?.kind === 'sending' || this.outcome?.kind === 'sent';
  }

  /** A new plan is the only sign that an answer nobody vouched for was taken. */
  startOver(): void {
    this.#clearUnconfirmed?.();
    this.#clearUnconfirmed = this.outcome = undefined;
  }

  /** Ctrl+Enter. It sends feedback from anywhere, and accepts only as a fresh press outside a text box. */
  async decideByShortcut(isInTextField: boolean): Promise<void> {
    if (this.isLocked) return;
    if (this.options.others.length > 0) return this.#show({ kind: 'needsChoice' });
    if (isInTextField && !this.draft.hasFeedback) return this.#show({ kind: 'needsFeedback' });
    const isRepeat = this.guard.useShortcut();
    if (this.draft.hasFeedback) return this.decide('revise');
    return isRepeat ? this.#show({ kind: 'pressedAgain' }) : this.decide('accept');
  }

  async decide(intent: Intent, options: { despiteFileChange?: boolean } = {}): Promise<void> {
    if (this.isLocked) return;
    this.draft.save();
    if (intent !== 'revise' && this.plan.isLoading) return this.#show({ kind: 'stillLoading' });
    this.#show({ kind: 'sending' });
    const { loaded } = this.plan;
    // A press answers the plan that was on screen, and none that takes its place meanwhile.
    const isStale = (): boolean => this.plan.loaded !== loaded;
    try {
      // A stored draft that is still on its way counts too.
      await Promise.all([loaded, this.draft.refresh()]);
      const refusal = this.#refusal(intent);
      const warning = refusal ? undefined : await this.#checkFile(intent);
      const obstacle = refusal ?? (intent === 'revise' || options.despiteFileChange ? undefined : warning);
      if (isStale()) return this.#show(undefined);
      this.#show(obstacle ?? (await this.#send(intent, warning?.kind === 'fileChanged', isStale)));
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
    return intent === 'accept' && this.draft.hasFeedback ? { kind: 'hasFeedback' } : undefined;
  }

  async #checkFile(intent: Intent): Promise<Outcome | undefined> {
    try {
      return (await this.plan.isFileUnchanged()) ? undefined : { kind: 'fileChanged', intent };
    } catch (error) {
      return { kind: 'fileUnchecked', intent, reason: messageOf(error) };
    }
  }

  /** Only a label that is known to accept counts as an acceptance. */
  #meaningOf(intent: Intent): { verdict: Verdict; label: string } {
    if (typeof intent === 'object') return { verdict: 'revise', label: intent.label };
    const { accept = ACCEPT_LABEL, revise = REVISE_LABEL } = this.options;
    return intent === 'revise' ? { verdict: 'revise', label: revise } : { verdict: 'accept', label: accept };
  }

  async #send(intent: Intent, isFileChanged: boolean, isStale: () => boolean): Promise<Outcome | undefined> {
    const { verdict, label } = this.#meaningOf(intent);
    const clearDraft = this.draft.prepareClear();
    const feedback = await this.currentFeedback();
    if (isFileChanged) feedback.comments = feedback.comments.map((comment) => ({ ...comment, orphaned: true }));
    const event = new PlanDecisionEvent(toDecision(label, feedback), verdict);
    const round = this.plan.rounds.at(-1);
    const decision = { id: newId(), revision: round?.revision, shownAt: round?.shownAt, verdict, feedback };
    const conclude = await this.#holdOnHost(event, decision);
    if (isStale()) {
      await conclude(false);
      return undefined;
    }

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
    this.plan.record(decision, settled, recorded);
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
    round: RoundDecision & { id: string },
  ): Promise<(sent: boolean) => Promise<void>> {
    const { remote, outbox, source } = this.plan;
    const { question } = this.host;
    const needsHost = question && encodeDecision(question, verdict, detail).followUp;
    if (!remote || !outbox) {
      if (needsHost) throw new Error('No host is connected to deliver the notes.');
      return () => Promise.resolve();
    }
    const decision = { ...round, plan: remote.plan, label: detail.decision };
    const held = await remote.client.post('plans/decision', { ...decision, question }).catch((error: unknown) => {
      // An answer that holds everything can go without the host, which hears of it later.
      if (needsHost) throw error;
    });
    return async (sent) => {
      if (sent && source?.text) outbox.add({ decision, markdown: round.revision ? undefined : source.text });
      if (held) await remote.client.post('plans/outcome', { ticket: held.ticket, sent }).catch(() => undefined);
      await outbox.flush();
    };
  }
}
