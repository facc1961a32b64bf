import { html, nothing, type CSSResultGroup, type PropertyValues, type TemplateResult } from 'lit';
import { property, query } from 'lit/decorators.js';
import type { BranchPreview, BranchTarget, ModelOption } from '../../../host/contract/branches/index.js';
import type { RestorePreview } from '../../../host/contract/checkpoints/restores.js';
import { failureStyles, renderFailure } from '../../checkpoints/failure-view.js';
import { DefaultAction } from '../../foundation/default-action.js';
import { modalStyles } from '../../foundation/dialog-styles.js';
import { isComposing } from '../../foundation/focus.js';
import { KitElement } from '../../foundation/kit-element.js';
import { OwnValue } from '../../foundation/own-value.js';
import { QueryController } from '../../foundation/query-controller.js';
import { TextBoxSizer } from '../../foundation/text-box-sizer.js';
import { worded } from '../../foundation/worded.js';
import type { EditDraft } from './edit-draft.js';
import { FilesController } from './files-controller.js';
import { renderLeftBehind } from './left-behind-views.js';
import { renderAnswers, renderStarts } from './start-views.js';
import { dialogStrings, type DialogStrings } from './strings.js';
import { dialogStyles } from './styles.js';
import { blindModelOf, renderDraft, renderModel, type DraftView, type Part } from './views.js';
import { VisitController, type Visit } from './visit-controller.js';

/** The host's refusals of a restore, which the list of files can help with. */
const isAboutFiles = (code = ''): boolean => /^(?:RESTORE|CHECKPOINT)_/.test(code);

/**
 * Edits a sent message, or retries its turn, in a new branch, and can first restore the files. One dialog serves a whole page.
 * It answers the `edit-request` and `retry-request` of the buttons beside it, unless the page does.
 * A provided host reads the message and makes the branch; without one, set `preview` and handle `branch-submit`.
 *
 * @tag message-edit-dialog
 * @fires {BranchCreatedEvent} branch-created - The host made the branch.
 * @fires {SessionOpenEvent} session-open - No listener took `branch-created`, so the branch is still to be shown.
 * @fires {BranchSubmitEvent} branch-submit - The person sent the message, and `preview` was set or there is no host.
 */
export class MessageEditDialog extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, modalStyles, failureStyles, dialogStyles];

  /** Whether the dialog shows. Setting it edits `target`. */
  @property({ type: Boolean, reflect: true }) open = false;

  /** The message or turn to redo. */
  @property({ attribute: false }) target: BranchTarget = { sessionId: '' };

  /** The message and what a branch would leave behind, in place of the host's account. */
  @property({ attribute: false }) preview: BranchPreview | undefined;

  /** The files that can be restored, in place of the host's account. */
  @property({ attribute: false }) restorePreview: RestorePreview | undefined;

  /**
   * The models to choose from, in place of the host's.
   * @default []
   */
  @property({ attribute: false })
  get models(): ModelOption[] {
    return this.#hostModels.value?.models ?? this.#models.value;
  }
  set models(value: ModelOption[] | undefined) {
    this.#models.set(value);
  }

  @query('dialog') private readonly dialog!: HTMLDialogElement | null;
  @query('textarea') private readonly field!: HTMLTextAreaElement | null;

  readonly #visit = new VisitController(this);
  readonly #files = new FilesController(this);
  readonly #models = new OwnValue<ModelOption[]>(this, []);
  readonly #hostModels = new QueryController(this, 'branches/models', {
    input: () => (this.open && this.#visit.client ? {} : undefined),
    given: () => this.#models.given && { models: this.#models.given },
    topic: null,
  });
  readonly #onEdit = new DefaultAction(this, 'edit-request', {
    act: (event) => event.waitUntil(this.edit(event.detail)),
  });
  readonly #onRetry = new DefaultAction(this, 'retry-request', {
    accepts: () => !this.open,
    act: (event) => {
      const done = this.#visit.retry(event.detail);
      this.#ownRetry = { target: event.detail, done };
      event.waitUntil(done);
    },
  });

  /** A page that passes the request on late must not make a second branch. */
  #ownRetry: { target: BranchTarget; done: Promise<void> } | undefined;
  #focusedDraft: EditDraft | undefined;

  constructor() {
    super();
    this.addController(new TextBoxSizer(this));
  }

  /** Opens the dialog on a message. */
  async edit(target: BranchTarget = this.target): Promise<void> {
    this.#onEdit.standDown();
    this.#onRetry.standDown();
    await this.#visit.open('edit', target);
  }

  /** Sends a turn's message again. Opens the dialog only if the person must know something first, or on a failure. */
  async retry(target: BranchTarget = this.target): Promise<void> {
    const own = this.#ownRetry;
    this.#ownRetry = undefined;
    this.#onRetry.standDown();
    await (own?.target === target && !this.open ? own.done : this.#visit.retry(target));
  }

  get #canSend(): boolean {
    const draft = this.#visit.current?.draft;
    if (!draft || this.#visit.isSending || blindModelOf(draft, this.models) !== undefined) return false;
    return draft.isFromApproval || draft.text.trim() !== '' || draft.keptImages.length > 0;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // A dialog that is moved stays open, but no longer modal.
    this.open = false;
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.get('open') && !this.open) this.#visit.end();
  }

  protected override updated(): void {
    const { dialog, field } = this;
    if (!this.open) dialog?.close();
    else if (!dialog?.open && this.isConnected) dialog?.showModal();

    const draft = this.#visit.current?.draft;
    if (!field || draft === this.#focusedDraft) return;
    this.#focusedDraft = draft;
    field.focus();
    field.setSelectionRange(field.value.length, field.value.length);
  }

  protected override render(): TemplateResult {
    const visit = this.open ? this.#visit.current : undefined;
    // The listeners stay on one element, and a click on the backdrop does nothing.
    return html`
      <dialog
        lang=${this.language}
        aria-labelledby="title"
        @cancel=${(event: Event) => this.#visit.isSending && event.preventDefault()}
        @close=${() => (this.open = this.dialog?.open ?? false)}
        @keydown=${(event: KeyboardEvent) => this.#onKey(event)}
      >
        ${visit ? this.#renderVisit(visit, this.translateWith(dialogStrings)) : nothing}
      </dialog>
    `;
  }

  #renderVisit(visit: Visit, strings: DialogStrings): TemplateResult {
    const { mode, draft, failure } = visit;
    const view = draft && this.#viewOf(draft, visit, strings);
    const waiting = failure ? nothing : html`<p class="muted" role="status">${strings.loading}</p>`;
    return html`
      <h2 id="title">${mode === 'edit' ? strings.edit : strings.retryTitle}</h2>
      <div class="body">
        ${view ? [renderStarts(view), renderDraft(view), renderAnswers(view), renderLeftBehind(view)] : waiting}
      </div>
      ${this.#renderFailure(visit, strings)} ${this.#renderFilesHint(strings)}
      <div class="footer">
        ${view ? renderModel(view) : nothing}
        <div class="buttons">
          <button aria-disabled=${this.#visit.isSending} @click=${() => this.#cancel()}>${strings.cancel}</button>
          ${this.#renderMainButton(visit, strings)}
        </div>
      </div>
    `;
  }

  #renderFailure({ failure }: Visit, strings: DialogStrings): Part {
    if (!failure) return nothing;
    if (failure.kind !== 'undoFailed' && !isAboutFiles(failure.code))
      return html`<p class="failure notice error" role="alert">${worded(failure, strings[failure.kind])}</p>`;
    const what = failure.kind === 'undoFailed' ? strings.undoFailed : strings.restoreFailed;
    return html`<div class="failure notice error">${renderFailure(what, failure)}</div>`;
  }

  /** Beside the button, since the list may be scrolled out of sight. */
  #renderFilesHint(strings: DialogStrings): Part {
    const hint = this.#files.wait === 'busy' ? strings.waitOrUntick : this.#files.hasFailed && strings.restoresNothing;
    return hint ? html`<p class="failure muted small-print" role="status">${hint}</p>` : nothing;
  }

  #renderMainButton({ mode, failure }: Visit, strings: DialogStrings): TemplateResult {
    if (failure?.kind === 'loadFailed')
      return html`<button class="primary" @click=${() => this[mode]()}>${strings.tryAgain}</button>`;
    const isReady = this.#canSend && this.#files.wait === undefined;
    return html`
      <button class="primary" aria-disabled=${!isReady} @click=${() => this.#submit()}>
        ${this.#visit.isSending && !this.#visit.isUndoing ? strings.sending : strings.send}
      </button>
    `;
  }

  #viewOf(draft: EditDraft, { thumbnails, receipt }: Visit, strings: DialogStrings): DraftView {
    const change = (apply: () => void): void => {
      if (!this.#visit.isSending) apply();
      this.requestUpdate();
    };
    const reset = (): void => {
      change(() => draft.reset());
      this.#focusedDraft = undefined;
    };
    const { isSending } = this.#visit;
    const modelsFailure = this.#hostModels.failure;
    const files = {
      hasList: Boolean(this.restorePreview ?? (this.#visit.client && draft.start.restore)),
      given: this.restorePreview,
      receipt,
      onChoice: this.#files.onChoice,
      undo: () => void this.#undoRestore(),
    };
    return { draft, thumbnails, files, strings, isSending, models: this.models, modelsFailure, change, reset };
  }

  #onKey(event: KeyboardEvent): void {
    // The page's own shortcuts, such as Escape to stop the agent, must not see keys meant for the dialog.
    event.stopPropagation();
    if (isComposing(event)) return;
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    void this.#submit();
  }

  #cancel(): void {
    if (!this.#visit.isSending) this.open = false;
  }

  async #submit(): Promise<void> {
    const visit = this.#visit.current;
    const isAllowed = await this.#files.allowsSending();
    if (!isAllowed || !this.#canSend || visit !== this.#visit.current) return;
    await this.#visit.send(this.#files.choice, this.translateWith(dialogStrings).goAhead);
    if (isAboutFiles(visit?.failure?.code)) await this.#files.refresh();
  }

  async #undoRestore(): Promise<void> {
    if (this.#visit.isSending) return;
    await this.#visit.undoRestore();
    // The button has gone.
    if (!this.#visit.current?.receipt) this.field?.focus();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'message-edit-dialog': MessageEditDialog;
  }
}
