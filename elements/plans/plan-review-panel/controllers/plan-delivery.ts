import { encodeDecision, type OpenQuestion } from '../../../../host/contract/answer.js';
import { isEmptyFeedback, type Feedback } from '../../../../host/contract/feedback/comments.js';
import { toDecision, type Verdict } from '../../../../host/contract/plans/decision.js';
import { ACCEPT_LABEL, optionsOf, REVISE_LABEL, type Options } from '../../../../host/contract/plans/options.js';
import type { RoundDecision } from '../../../../host/contract/plans/series.js';
import { newId } from '../../../feedback/new-id.js';
import type { Delivery, Parcel } from '../../../feedback/subject.js';
import { failureOf, type Failure } from '../../../foundation/failure.js';
import { dispatchAndWait } from '../../../foundation/kit-event.js';
import { noHost } from '../../../foundation/no-host.js';
import { PlanDecisionEvent } from '../../events.js';
import type { PlanController } from './plan-controller.js';

/** A label stands for an option whose meaning only the person knows. */
export type Intent = 'accept' | 'acceptWithNotes' | 'revise' | { label: string };

/** Why a decision was not sent. */
export type Refusal =
  | { kind: 'hasFeedback' | 'stillLoading' | 'needsChoice' | 'pressedAgain' }
  | { kind: 'fileChanged'; intent: Intent }
  | { kind: 'fileUnchecked'; intent: Intent; failure: Failure };

/** The element that is asked, and that fires the answer. */
export interface Asked extends EventTarget {
  readonly acceptLabel: string;
  readonly reviseLabel: string;
  readonly question: OpenQuestion | undefined;
}

export function optionsAskedOf({ question, acceptLabel, reviseLabel }: Asked): Options {
  // A removed attribute gives null.
  return optionsOf(question?.labels ?? [], {
    accept: acceptLabel || ACCEPT_LABEL,
    revise: reviseLabel || REVISE_LABEL,
  });
}

/** Delivers one decision on a plan, as the answer to the question that the agent is waiting on. */
export class PlanDelivery implements Delivery<Refusal> {
  readonly isFinal = true;
  #isFileChanged = false;

  constructor(
    private readonly asked: Asked,
    private readonly plan: PlanController,
    private readonly intent: Intent,
    private readonly despiteFileChange = false,
  ) {}

  get allowsEmpty(): boolean {
    return this.intent !== 'revise';
  }

  async check(feedback: Feedback): Promise<Refusal | undefined> {
    if (this.intent === 'accept' && !isEmptyFeedback(feedback)) return { kind: 'hasFeedback' };
    const warning = await this.#checkFile();
    this.#isFileChanged = warning?.kind === 'fileChanged';
    return this.intent === 'revise' || this.despiteFileChange ? undefined : warning;
  }

  async deliver(parcel: Parcel): Promise<boolean> {
    const { verdict, label } = this.#meaning();
    const { comments, note } = parcel.feedback;
    const feedback = {
      comments: this.#isFileChanged ? comments.map((comment) => ({ ...comment, orphaned: true })) : comments,
      note,
    };
    const event = new PlanDecisionEvent(toDecision(label, feedback), verdict);
    const round = this.plan.rounds?.all.at(-1);
    const ownLabel = typeof this.intent === 'object' ? label : undefined;
    const decision = { id: newId(), revision: round?.revision, shownAt: round?.shownAt, verdict, ownLabel, feedback };
    const conclude = await this.#holdOnHost(event, decision);
    if (!parcel.handOver()) {
      await conclude(false);
      return false;
    }

    const settled = dispatchAndWait(this.asked, event);
    const recorded = settled.then(
      () => conclude(true),
      () => conclude(false),
    );
    this.plan.record(decision, settled, recorded);
    try {
      return await settled;
    } catch (error) {
      await recorded;
      throw error;
    }
  }

  async #checkFile(): Promise<Refusal | undefined> {
    const { intent } = this;
    try {
      return (await this.plan.isFileUnchanged()) ? undefined : { kind: 'fileChanged', intent };
    } catch (error) {
      return { kind: 'fileUnchecked', intent, failure: failureOf(error) };
    }
  }

  /** Only a label that is known to accept counts as an acceptance. */
  #meaning(): { verdict: Verdict; label: string } {
    const { intent } = this;
    if (typeof intent === 'object') return { verdict: 'revise', label: intent.label };
    const { accept = ACCEPT_LABEL, revise = REVISE_LABEL } = optionsAskedOf(this.asked);
    return intent === 'revise' ? { verdict: 'revise', label: revise } : { verdict: 'accept', label: accept };
  }

  /** Gives the host the decision first, so that it can record the round and deliver what the answer cannot hold. */
  async #holdOnHost(
    { detail, verdict }: PlanDecisionEvent,
    round: RoundDecision & { id: string },
  ): Promise<(sent: boolean) => Promise<void>> {
    const { remote, text } = this.plan;
    const { question } = this.asked;
    const needsHost = question && encodeDecision(question, verdict, detail).followUp;
    if (!remote) {
      if (needsHost) throw noHost('No host is connected to deliver the notes.');
      return () => Promise.resolve();
    }
    const { client, outbox, plan } = remote;
    const decision = { ...round, plan };
    const request = { ...decision, label: detail.decision, question };
    const held = await client.post('plans/decision', request).catch((error: unknown) => {
      // An answer that holds everything can go without the host, which hears of it later.
      if (needsHost) throw error;
    });
    return async (sent) => {
      if (sent && text?.text) outbox.add({ decision, markdown: round.revision ? undefined : text.text });
      if (held) await client.post('plans/outcome', { ticket: held.ticket, sent }).catch(() => undefined);
      await outbox.flush();
    };
  }
}
