import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property, query, state } from 'lit/decorators.js';
import type { InterruptedRestore } from '../../../host/contract/checkpoints/restores.js';
import { spelledOut } from '../../markdown/code/visible-text.js';
import { ActionController } from '../../foundation/action-controller.js';
import { ownFailure } from '../../foundation/failure.js';
import { focusAfterUpdate } from '../../foundation/focus.js';
import { swallowRestOfGesture } from '../../foundation/gesture.js';
import { KitElement } from '../../foundation/kit-element.js';
import { dispatchAndWait } from '../../foundation/kit-event.js';
import { QueryController } from '../../foundation/query-controller.js';
import { changeFiles } from '../change-files.js';
import { RestoreCloseEvent, RestoreDoneEvent, RestoreRecoverEvent, type Recovery } from '../events.js';
import { failureStyles, renderFailure, renderUnread } from '../failure-view.js';
import { countFiles } from '../paths.js';
import { recoveryStrings, type RecoveryStrings } from './strings.js';
import { recoveryStyles } from './styles.js';

/** How a recovery ended. */
interface Outcome {
  how: Recovery['how'];
  keptCount: number;
}

/**
 * Offers Finish or Undo for each restore that was cut short, one at a time. Shows nothing if there is none.
 *
 * @tag restore-recovery
 * @fires {RestoreDoneEvent} restore-done - The host finished or undid a restore.
 * @fires {RestoreRecoverEvent} restore-recover - The person chose, and `restores` was set.
 * @fires {RestoreCloseEvent} restore-close - The person put a restore off, or has read how it ended.
 */
export class RestoreRecovery extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, failureStyles, recoveryStyles];

  /** The restores that were cut short, in place of the host's. */
  @property({ attribute: false }) restores: InterruptedRestore[] | undefined;

  /** Those that were settled or put off. */
  @state() private closedIds: string[] = [];
  @state() private outcome: Outcome | undefined;

  @query('.close') private readonly closeButton!: HTMLElement | null;

  readonly #interrupted = new QueryController(this, 'checkpoints/interrupted', {
    input: () => ({}),
    given: () => this.restores && { restores: this.restores },
  });
  readonly #recovering = new ActionController(this);

  protected override render(): TemplateResult | typeof nothing {
    const strings = this.translateWith(recoveryStrings);
    if (this.outcome) return this.#renderOutcome(this.outcome, strings);
    const restore = this.#interrupted.value?.restores.find(({ id }) => !this.closedIds.includes(id));
    if (restore) return this.#renderQuestion(restore, strings);
    const unread = ownFailure(this.#interrupted.failure);
    if (!unread) return nothing;
    return html`<div class="card">
      ${renderUnread(strings.unread, unread, strings, () => this.#interrupted.refresh())}
    </div>`;
  }

  #renderQuestion({ id, root, at, pathCount }: InterruptedRestore, strings: RecoveryStrings): TemplateResult {
    const isBusy = this.#recovering.isBusyWith(id);
    const failure = this.#recovering.failureOf(id);
    const time = new Date(at).toLocaleString(this.language, { dateStyle: 'medium', timeStyle: 'short' });
    const button = (how: Recovery['how'], look: string): TemplateResult => html`
      <button class=${look} aria-disabled=${isBusy} @click=${() => this.#recover({ restoreId: id, how })}>
        ${strings[how]}
      </button>
    `;
    return html`
      <div class="card" role="group" aria-labelledby="title">
        <div role="alert">
          <p id="title">${strings.title}</p>
          <p>${strings.explanation(pathCount)}</p>
          <p class="where muted"><code dir="ltr">${spelledOut(root)}</code> · ${time}</p>
        </div>
        ${failure ? html`<div class="notice error">${renderFailure(strings.failed, failure)}</div>` : nothing}
        <div class="buttons">
          <span class="muted" role="status">${isBusy ? strings.working : nothing}</span>
          <button class="quiet close" aria-disabled=${isBusy} @click=${() => isBusy || this.#close(id)}>
            ${strings.later}
          </button>
          ${button('undo', '')} ${button('finish', 'primary')}
        </div>
      </div>
    `;
  }

  #renderOutcome({ how, keptCount }: Outcome, strings: RecoveryStrings): TemplateResult {
    return html`
      <div class="card outcome">
        <p role="status">
          ${how === 'finish' ? strings.finished : strings.undone} ${keptCount > 0 ? strings.kept(keptCount) : nothing}
        </p>
        <button class="quiet close" @click=${() => this.#close()}>${strings.dismiss}</button>
      </div>
    `;
  }

  async #recover(recovery: Recovery): Promise<void> {
    // The next restore's buttons may come to lie under the pointer.
    swallowRestOfGesture();
    const isDone = await this.#recovering.run(async () => {
      const kept = await this.#send(recovery);
      this.closedIds = [...this.closedIds, recovery.restoreId];
      this.outcome = { how: recovery.how, keptCount: countFiles(kept) };
    }, recovery.restoreId);
    if (isDone) await focusAfterUpdate(this, () => this.closeButton);
  }

  /** Resolves to the paths that were left as they are. */
  async #send(recovery: Recovery): Promise<string[]> {
    const { client } = this.#interrupted;
    if (!client) return dispatchAndWait(this, new RestoreRecoverEvent(recovery)).then(() => []);
    const receipt = await changeFiles(client, 'checkpoints/recover', recovery);
    this.dispatchEvent(new RestoreDoneEvent(receipt));
    return receipt.kept;
  }

  #close(restoreId?: string): void {
    swallowRestOfGesture();
    this.outcome = undefined;
    if (restoreId) this.closedIds = [...this.closedIds, restoreId];
    this.dispatchEvent(new RestoreCloseEvent());
    void focusAfterUpdate(this, () => this.closeButton);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'restore-recovery': RestoreRecovery;
  }
}
