import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { kindOfDraft } from '../../../host/contract/feedback/subjects.js';
import { feedbackMarkdown, toDecision } from '../../../host/contract/plans/decision.js';
import { DraftNotice, type DraftRow } from '../../feedback/draft-notice.js';
import { hostContext } from '../../foundation/contexts.js';
import { Provided } from '../../foundation/provided.js';
import { worded } from '../../foundation/worded.js';
import { pathOfDraft } from '../draft-keys.js';
import { OutboxController } from '../outbox-controller.js';
import { noticeStrings } from './strings.js';

function fileNameOf(plan: string): string {
  const path = pathOfDraft(plan);
  return /([^\\/]*?)["'`]*$/.exec(path)?.[1] ?? path;
}

/**
 * Keeps a session's unsent plan feedback within reach after its review was closed, stopped or lost to a restart.
 * Also says so while feedback or a round has yet to reach the host. Shows nothing otherwise.
 *
 * @tag plan-draft-notice
 */
export class PlanDraftNotice extends DraftNotice {
  readonly #client = new Provided(this, hostContext);
  readonly #outbox = new OutboxController(this);

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    if (this.isConnected && this.#outbox.follow(this.#client.value, this.sessionId)) void this.#outbox.outbox?.flush();
  }

  protected override render(): TemplateResult {
    const { answerUnrecorded } = this.translateWith(noticeStrings);
    const problem = this.#outbox.outbox?.problem;
    return html`
      ${problem === undefined ? nothing : html`<div class="notice" role="status">${worded(problem, answerUnrecorded)}</div>`}
      ${super.render()}
    `;
  }

  protected rowsOf(keys: string[]): DraftRow[] {
    const { unsent } = this.translateWith(noticeStrings);
    const plans = keys.filter((key) => kindOfDraft(key) === 'plan');
    return plans.map((key) => ({
      key,
      words: unsent(fileNameOf(key)),
      title: pathOfDraft(key),
      needsExcerpt: plans.some((other) => other !== key && pathOfDraft(other) === pathOfDraft(key)),
      asMarkdown: (feedback) => feedbackMarkdown(toDecision('', feedback)),
    }));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'plan-draft-notice': PlanDraftNotice;
  }
}
