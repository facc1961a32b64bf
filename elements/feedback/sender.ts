import type { Feedback } from '../../host/contract/feedback/comments.js';
import { ActionController } from '../foundation/action-controller.js';
import type { Failure } from '../foundation/failure.js';
import { isSameAddress } from './draft-book.js';
import type { Draft } from './draft.js';
import { markOutgoing } from './outgoing-drafts.js';
import type { Delivery, Subject } from './subject.js';

/** What the last attempt to send came to, unless it failed. */
export type SendOutcome<Refusal> =
  { kind: 'needsFeedback' } | { kind: 'sent'; isFinal: boolean } | { kind: 'refused'; refusal: Refusal };

export interface SenderOptions {
  subject: Subject;
  draft: Draft;
  /** Resolves once the draft holds all that was stored, and nothing that was sent. */
  refresh(): Promise<void>;
  /** The draft with its quotes and lines brought up to date. */
  currentFeedback(): Promise<Feedback>;
  onChange: () => void;
}

/** Sees feedback out. The draft is cleared only once it has arrived. */
export class Sender<Refusal> {
  outcome: SendOutcome<Refusal> | undefined;

  readonly #options: SenderOptions;
  readonly #sending: ActionController;
  /** Counts the starts, so that feedback which is still on its way does not hold up the next version's. */
  #start = 0;
  #lastSend = '';
  #lastParcel: string | undefined;
  #clearUnconfirmed: (() => void) | undefined;

  constructor(options: SenderOptions) {
    this.#options = options;
    this.#sending = new ActionController({ requestUpdate: options.onChange });
  }

  get isSending(): boolean {
    return this.#sending.isBusyWith(String(this.#start));
  }

  get failure(): Failure | undefined {
    return this.#sending.failureOf(this.#lastSend);
  }

  /** While true, nothing can be changed or sent. */
  get isLocked(): boolean {
    if (this.#options.subject.answered) return true;
    return this.isSending || (this.outcome?.kind === 'sent' && this.outcome.isFinal);
  }

  get #hasArrived(): boolean {
    const { rounds } = this.#options.subject;
    return this.#lastParcel !== undefined && rounds.some(({ decisionId }) => decisionId === this.#lastParcel);
  }

  /** For when the agent has moved on, which is the only sign that an answer nobody vouched for was taken. */
  startOver(): void {
    this.#clearUnconfirmed?.();
    this.#clearUnconfirmed = undefined;
    this.#lastParcel = undefined;
    this.#start++;
    this.show(undefined);
  }

  /** Takes back a failure once the subject's rounds show that the feedback did arrive. */
  followRounds(): void {
    if (this.failure && this.#hasArrived) this.show({ kind: 'sent', isFinal: false });
  }

  show(outcome: SendOutcome<Refusal> | undefined): void {
    this.outcome = outcome;
    this.#sending.clearFailure(this.#lastSend);
    this.#options.onChange();
  }

  async send(delivery: Delivery<Refusal>): Promise<void> {
    if (this.isLocked) return;
    const { subject, draft } = this.#options;
    const { loaded } = subject;
    // A press answers the version that was on screen, and none that takes its place meanwhile.
    const isStale = (): boolean => subject.loaded !== loaded;
    draft.save();
    this.show(undefined);
    this.#lastSend = String(this.#start);
    await this.#sending.run(async () => {
      await this.#options.refresh();
      const obstacle = await this.#obstacleTo(delivery);
      if (isStale()) return;
      const outcome = obstacle ?? (await this.#deliver(delivery, isStale));
      if (outcome) this.outcome = outcome;
    }, this.#lastSend);
  }

  async #obstacleTo(delivery: Delivery<Refusal>): Promise<SendOutcome<Refusal> | undefined> {
    const { draft } = this.#options;
    if (!draft.hasFeedback && !delivery.allowsEmpty)
      return this.#hasArrived ? { kind: 'sent', isFinal: false } : { kind: 'needsFeedback' };
    const refusal = await delivery.check?.(draft.feedback);
    return refusal === undefined ? undefined : { kind: 'refused', refusal };
  }

  async #deliver(delivery: Delivery<Refusal>, isStale: () => boolean): Promise<SendOutcome<Refusal> | undefined> {
    const { subject, draft } = this.#options;
    const { version } = subject;
    const { address } = subject.draftHome;
    const id = draft.stamp;
    const clearDraft = draft.prepareClear();
    const feedback = await this.#options.currentFeedback();
    const handOver = (): boolean => {
      if (isStale()) return false;
      this.#lastParcel = id;
      // Whoever takes an answer may show the next version at once.
      if (delivery.isFinal) this.#clearUnconfirmed = clearDraft;
      return true;
    };
    const markUnsent = address && markOutgoing(address);
    try {
      if (!(await delivery.deliver({ id, feedback, handOver }))) {
        markUnsent?.();
        return undefined;
      }
    } catch (error) {
      markUnsent?.();
      this.#clearUnconfirmed = undefined;
      throw error;
    }
    clearDraft();
    const isFinal = delivery.isFinal === true;
    const hasMovedOn = isFinal ? subject.version !== version : !isSameAddress(address, subject.draftHome.address);
    return hasMovedOn ? undefined : { kind: 'sent', isFinal };
  }
}
