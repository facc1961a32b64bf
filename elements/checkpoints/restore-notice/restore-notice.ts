import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property, query, state } from 'lit/decorators.js';
import type { RestoreReceipt } from '../../../host/contract/checkpoints/restores.js';
import { ActionController } from '../../foundation/action-controller.js';
import { dockRowStyles } from '../../foundation/dock-styles.js';
import { failureOf, ownFailure } from '../../foundation/failure.js';
import { focusAfterUpdate } from '../../foundation/focus.js';
import { swallowRestOfGesture } from '../../foundation/gesture.js';
import { KitElement } from '../../foundation/kit-element.js';
import { dispatchAndWait } from '../../foundation/kit-event.js';
import { QueryController } from '../../foundation/query-controller.js';
import { changeFiles } from '../change-files.js';
import { RestoreCloseEvent, RestoreDoneEvent, RestoreRequestEvent, RestoreUndoEvent } from '../events.js';
import { failureStyles, renderFailure, renderUnread } from '../failure-view.js';
import { countFiles } from '../paths.js';
import { restoresIn } from '../receipts.js';
import { noticeStrings, type NoticeStrings } from './strings.js';

function summaryOf({ kind, written, removed, kept, isUndone }: RestoreReceipt, strings: NoticeStrings): string {
  if (isUndone) return strings.undone;
  const changed = written.concat(removed);
  const count = countFiles(changed);
  const keptCount = countFiles(changed.concat(kept)) - count;
  const done = kind === 'revert' ? strings.reverted(count) : strings.restored(count);
  return keptCount > 0 ? `${done} ${strings.kept(keptCount)}` : done;
}

/**
 * Says what a session's last restore did, and offers "Undo restore". Shows nothing if there was none.
 *
 * @tag restore-notice
 * @fires {RestoreDoneEvent} restore-done - The host undid the restore.
 * @fires {RestoreRequestEvent} restore-request - Files have changed since, so the person must see the undo first.
 * @fires {RestoreUndoEvent} restore-undo - The person wants it undone, and `receipt` was set.
 * @fires {RestoreCloseEvent} restore-close - The person dismissed the notice.
 */
export class RestoreNotice extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, dockRowStyles, failureStyles];

  /** The session. With a provided host, the restore is the host's last. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** The restore, in place of the host's. */
  @property({ attribute: false }) receipt: RestoreReceipt | undefined;

  @state() private dismissedId: string | undefined;

  @query('.dismiss') private readonly dismissButton!: HTMLElement | null;

  readonly #restores = new QueryController(this, 'checkpoints/restores', {
    given: () => this.receipt && { restores: [this.receipt] },
  });
  readonly #undoing = new ActionController(this);

  protected override render(): TemplateResult | typeof nothing {
    const strings = this.translateWith(noticeStrings);
    const receipt = restoresIn(this.#restores.value?.restores ?? []).at(-1);
    if (!receipt) {
      const unread = ownFailure(this.#restores.failure);
      return unread ? renderUnread(strings.unread, unread, strings, () => this.#restores.refresh()) : nothing;
    }
    if (receipt.id === this.dismissedId) return nothing;
    const isBusy = this.#undoing.isBusyWith(receipt.id);
    const failure = receipt.isUndone ? undefined : this.#undoing.failureOf(receipt.id);
    const summary = html`<p class="words" role="status">${isBusy ? strings.undoing : summaryOf(receipt, strings)}</p>`;
    const undoButton = html`
      <button class="small" aria-disabled=${isBusy} @click=${() => this.#undo(receipt)}>${strings.undo}</button>
    `;
    return html`
      <div class="dock-row notice ${failure ? 'error' : 'info'}">
        ${failure ? renderFailure(strings.failed, failure) : summary}
        <div class="actions">
          ${receipt.isUndone ? nothing : undoButton}
          <button class="quiet dismiss" @click=${() => this.#dismiss(receipt)}>${strings.dismiss}</button>
        </div>
      </div>
    `;
  }

  async #undo(receipt: RestoreReceipt): Promise<void> {
    swallowRestOfGesture();
    await this.#undoing.run(async (isCurrent) => {
      const isUndone = await this.#send(receipt, isCurrent);
      if (isUndone && isCurrent()) await focusAfterUpdate(this, () => this.dismissButton);
    }, receipt.id);
  }

  async #send(receipt: RestoreReceipt, isCurrent: () => boolean): Promise<boolean> {
    const { sessionId } = this;
    const { client } = this.#restores;
    const restoreId = receipt.id;
    if (!client) {
      await dispatchAndWait(this, new RestoreUndoEvent({ restoreId }));
      if (this.receipt === receipt) this.receipt = { ...receipt, isUndone: true };
      return true;
    }
    try {
      this.dispatchEvent(new RestoreDoneEvent(await changeFiles(client, 'checkpoints/undo', { restoreId })));
      return true;
    } catch (error) {
      const { code } = failureOf(error);
      if (code !== 'RESTORE_CONFLICT' && code !== 'RESTORE_BLOCKED') throw error;
      if (isCurrent()) this.dispatchEvent(new RestoreRequestEvent({ kind: 'undo', sessionId, restoreId }));
      return false;
    }
  }

  #dismiss({ id }: RestoreReceipt): void {
    swallowRestOfGesture();
    this.dismissedId = id;
    this.dispatchEvent(new RestoreCloseEvent());
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'restore-notice': RestoreNotice;
  }
}
