import type { ReactiveControllerHost } from 'lit';
import type { Options } from '../../../../host/contract/plans/options.js';
import type { FeedbackController } from '../../../feedback/feedback-controller.js';
import { ActionController } from '../../../foundation/action-controller.js';
import type { Failure } from '../../../foundation/failure.js';
import { dispatchAndWait } from '../../../foundation/kit-event.js';
import { PlanCloseEvent } from '../../events.js';
import type { PlanController } from './plan-controller.js';
import { optionsAskedOf, PlanDelivery, type Asked, type Intent, type Refusal } from './plan-delivery.js';

/** Turns a press into a decision on the plan, or into the reason why there is none. */
export class DecisionController {
  readonly #closing: ActionController;

  constructor(
    private readonly host: ReactiveControllerHost & Asked,
    private readonly plan: PlanController,
    private readonly feedback: FeedbackController<Refusal>,
  ) {
    this.#closing = new ActionController(host);
  }

  get options(): Options {
    return optionsAskedOf(this.host);
  }

  get refusal(): Refusal | undefined {
    const { outcome } = this.feedback.session.sender;
    return outcome?.kind === 'refused' ? outcome.refusal : undefined;
  }

  get closeFailure(): Failure | undefined {
    return this.#closing.failure;
  }

  startOver(): void {
    this.feedback.session.sender.startOver();
    this.#closing.clearFailure();
  }

  /** Ctrl+Enter. It sends feedback from anywhere, and accepts only as a fresh press outside a text box. */
  async decideByShortcut(isInTextField: boolean): Promise<void> {
    const { session, guard } = this.feedback;
    const { sender, draft } = session;
    if (sender.isLocked) return;
    this.#closing.clearFailure();
    if (this.options.others.length > 0) return this.#refuse({ kind: 'needsChoice' });
    if (isInTextField && !draft.hasFeedback) return sender.show({ kind: 'needsFeedback' });
    const isRepeat = guard.useShortcut();
    if (draft.hasFeedback) return session.send();
    return isRepeat ? this.#refuse({ kind: 'pressedAgain' }) : this.decide('accept');
  }

  async decide(intent: Intent, options: { despiteFileChange?: boolean } = {}): Promise<void> {
    const { sender } = this.feedback.session;
    if (sender.isLocked) return;
    this.#closing.clearFailure();
    if (intent !== 'revise' && this.plan.isLoading) return this.#refuse({ kind: 'stillLoading' });
    await sender.send(new PlanDelivery(this.host, this.plan, intent, options.despiteFileChange));
  }

  async close(): Promise<void> {
    if (this.feedback.session.sender.isSending) return;
    await this.#closing.run(() => dispatchAndWait(this.host, new PlanCloseEvent()));
  }

  #refuse(refusal: Refusal): void {
    this.feedback.session.sender.show({ kind: 'refused', refusal });
  }
}
