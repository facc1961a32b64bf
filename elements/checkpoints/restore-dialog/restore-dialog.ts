import { css, html, nothing, type CSSResultGroup, type PropertyValues, type TemplateResult } from 'lit';
import { property, query, state } from 'lit/decorators.js';
import type { RestoreChoice, RestorePreview, RestoreTarget } from '../../../host/contract/checkpoints/restores.js';
import type { FileContent } from '../../../host/contract/checkpoints/states.js';
import { ActionController } from '../../foundation/action-controller.js';
import { hostContext } from '../../foundation/contexts.js';
import { DefaultAction } from '../../foundation/default-action.js';
import { modalStyles } from '../../foundation/dialog-styles.js';
import { isComposing } from '../../foundation/focus.js';
import { swallowRestOfGesture } from '../../foundation/gesture.js';
import { KitElement } from '../../foundation/kit-element.js';
import { dispatchAndWait } from '../../foundation/kit-event.js';
import { Provided } from '../../foundation/provided.js';
import { changeFiles } from '../change-files.js';
import { RestoreCloseEvent, RestoreDoneEvent, RestoreSubmitEvent, type RestoreChoiceEvent } from '../events.js';
import { failureStyles, renderFailure } from '../failure-view.js';
import { keyOf } from '../preview-controller.js';
import type { RestoreList } from '../restore-list/restore-list.js';
import { restoreDialogStrings, type RestoreDialogStrings } from './strings.js';

/**
 * Shows what a restore would do, and carries it out. The conversation stays as it is. One dialog serves a whole page.
 * It answers the `restore-request` of the elements beside it, unless the page does.
 * A provided host lists and restores the files; without one, set `preview` and handle `restore-submit`.
 *
 * @tag restore-dialog
 * @fires {RestoreDoneEvent} restore-done - The host restored the files.
 * @fires {RestoreSubmitEvent} restore-submit - The person confirmed, and `preview` was set.
 * @fires {RestoreCloseEvent} restore-close - The dialog has closed, after a restore or without one.
 */
export class RestoreDialog extends KitElement {
  static override styles: CSSResultGroup = [
    KitElement.styles,
    modalStyles,
    failureStyles,
    css`
      .intro {
        font-size: 13px;
      }
      restore-list {
        --review-kit-restore-list-height: 52dvh;
      }
    `,
  ];

  /** Whether the dialog shows. */
  @property({ type: Boolean, reflect: true }) open = false;

  /** The files to go back to. */
  @property({ attribute: false }) target: RestoreTarget | undefined;

  /** What a restore would do, in place of the host's account. */
  @property({ attribute: false }) preview: RestorePreview | undefined;

  /** By hash, the contents of the files in `preview`, for their diffs. */
  @property({ attribute: false }) contents: Partial<Record<string, FileContent>> | undefined;

  @state() private isReady = false;

  @query('dialog') private readonly dialog!: HTMLDialogElement | null;
  @query('restore-list') private readonly list!: RestoreList | null;

  readonly #provided = new Provided(this, hostContext);
  readonly #restoring = new ActionController(this, { scope: () => keyOf(this.target) });
  readonly #onRequest = new DefaultAction(this, 'restore-request', { act: ({ detail }) => this.show(detail) });

  /** Opens the dialog on a target. */
  show(target: RestoreTarget): void {
    this.#onRequest.standDown();
    this.target = target;
    this.open = true;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // A dialog that is moved stays open, but no longer modal.
    this.open = false;
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has('open')) return;
    this.isReady = false;
    this.#restoring.clearFailure();
  }

  protected override updated(): void {
    if (!this.open) this.dialog?.close();
    else if (!this.dialog?.open && this.isConnected) this.dialog?.showModal();
  }

  protected override render(): TemplateResult {
    return html`
      <dialog
        lang=${this.language}
        aria-labelledby="title"
        @cancel=${(event: Event) => this.#restoring.isBusy && event.preventDefault()}
        @close=${() => this.#onClose()}
        @keydown=${(event: KeyboardEvent) => this.#onKey(event)}
      >
        ${this.open ? this.#renderContent(this.translateWith(restoreDialogStrings)) : nothing}
      </dialog>
    `;
  }

  #renderContent(strings: RestoreDialogStrings): TemplateResult {
    const kind = this.target?.kind ?? 'before';
    const { isBusy, failure } = this.#restoring;
    const onChoice = ({ detail }: RestoreChoiceEvent): void => {
      this.isReady = detail.choice !== undefined && detail.isSettled && !detail.isBusy;
    };
    const problem = failure && html`<div class="failure notice error">${renderFailure(strings.failed, failure)}</div>`;
    return html`
      <h2 id="title">${strings.titles[kind]}</h2>
      <div class="body">
        <p class="intro muted">${strings.intros[kind]}</p>
        <restore-list
          .target=${this.target}
          .preview=${this.preview}
          .contents=${this.contents}
          ?disabled=${isBusy}
          @restore-choice=${onChoice}
        ></restore-list>
      </div>
      ${problem}
      <div class="footer">
        <div class="buttons">
          <button aria-disabled=${isBusy} @click=${() => (this.open = isBusy)}>${strings.cancel}</button>
          <button class="primary" aria-disabled=${isBusy || !this.isReady} @click=${() => this.#confirm()}>
            ${isBusy ? strings.restoring : strings.restore}
          </button>
        </div>
      </div>
    `;
  }

  #onClose(): void {
    // The event comes late, and the dialog may have been opened again.
    if (this.dialog?.open) return;
    this.open = false;
    this.dispatchEvent(new RestoreCloseEvent());
  }

  #onKey(event: KeyboardEvent): void {
    // The page's own shortcuts, such as Escape to stop the agent, must not see keys meant for the dialog.
    event.stopPropagation();
    if (isComposing(event) || event.repeat || event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    void this.#confirm();
  }

  async #confirm(): Promise<void> {
    const { list } = this;
    const choice = list?.choice;
    if (!choice || !list.isSettled || list.isBusy || this.#restoring.isBusy) return;
    // "Undo restore" may come to lie under the pointer.
    swallowRestOfGesture();
    const isDone = await this.#restoring.run(() => this.#restore(choice));
    if (isDone) this.open = false;
    // Whatever went wrong, the list may no longer be true.
    else await list.refresh();
  }

  async #restore(choice: RestoreChoice): Promise<void> {
    const client = this.preview ? undefined : this.#provided.value;
    if (client) this.dispatchEvent(new RestoreDoneEvent(await changeFiles(client, 'checkpoints/restore', choice)));
    else await dispatchAndWait(this, new RestoreSubmitEvent(choice));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'restore-dialog': RestoreDialog;
  }
}
