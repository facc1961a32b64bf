import { html, nothing, type CSSResultGroup, type PropertyValues, type TemplateResult } from 'lit';
import { property, query } from 'lit/decorators.js';
import type { BranchPreview, BranchTarget, ModelOption } from '../../../host/contract/branches/index.js';
import { isComposing } from '../../foundation/focus.js';
import { KitElement } from '../../foundation/kit-element.js';
import { OwnValue } from '../../foundation/own-value.js';
import { QueryController } from '../../foundation/query-controller.js';
import type { EditDraft } from './edit-draft.js';
import { dialogStrings, type DialogStrings } from './strings.js';
import { dialogStyles } from './styles.js';
import { blindModelOf, renderDraft, renderModel, type DraftView } from './views.js';
import { VisitController, type Visit } from './visit-controller.js';

/**
 * Edits a sent message, or retries its turn, in a new branch. One dialog serves a whole page.
 * A provided host reads the message and makes the branch; without one, set `preview` and handle `branch-submit`.
 *
 * @tag message-edit-dialog
 * @fires {BranchCreatedEvent} branch-created - The host made the branch.
 * @fires {BranchSubmitEvent} branch-submit - The person sent the message, and `preview` was set or there is no host.
 */
export class MessageEditDialog extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, dialogStyles];

  /** Whether the dialog shows. Setting it edits `target`. */
  @property({ type: Boolean, reflect: true }) open = false;

  /** The message or turn to redo. */
  @property({ attribute: false }) target: BranchTarget = { sessionId: '' };

  /** The message and what a branch would leave behind, in place of the host's account. */
  @property({ attribute: false }) preview: BranchPreview | undefined;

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
  readonly #models = new OwnValue<ModelOption[]>(this, []);
  readonly #hostModels = new QueryController(this, 'branches/models', {
    input: () => (this.open && this.#visit.client ? {} : undefined),
    given: () => this.#models.given && { models: this.#models.given },
    topic: null,
  });
  #focusedDraft: EditDraft | undefined;

  /** Opens the dialog on a message. */
  async edit(target: BranchTarget = this.target): Promise<void> {
    await this.#visit.open('edit', target);
  }

  /** Sends a turn's message again. Opens the dialog only if the person must know something first, or on a failure. */
  async retry(target: BranchTarget = this.target): Promise<void> {
    await this.#visit.retry(target);
  }

  get #canSend(): boolean {
    const draft = this.#visit.current?.draft;
    if (!draft || this.#visit.isSending || blindModelOf(draft, this.models) !== undefined) return false;
    return draft.text.trim() !== '' || draft.keptImages.length > 0;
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
    const problem = failure && strings[failure.kind](failure.reason);
    return html`
      <h2 id="title">${mode === 'edit' ? strings.edit : strings.retryTitle}</h2>
      <div class="body">${view ? renderDraft(view) : waiting}</div>
      ${problem ? html`<p class="failure notice error" role="alert">${problem}</p>` : nothing}
      <div class="footer">
        ${view ? renderModel(view) : nothing}
        <div class="buttons">
          <button aria-disabled=${this.#visit.isSending} @click=${() => this.#cancel()}>${strings.cancel}</button>
          ${this.#renderMainButton(visit, strings)}
        </div>
      </div>
    `;
  }

  #renderMainButton({ mode, failure }: Visit, strings: DialogStrings): TemplateResult {
    if (failure?.kind === 'loadFailed')
      return html`<button class="primary" @click=${() => this[mode]()}>${strings.tryAgain}</button>`;
    return html`
      <button class="primary" aria-disabled=${!this.#canSend} @click=${() => this.#submit()}>
        ${this.#visit.isSending ? strings.sending : strings.send}
      </button>
    `;
  }

  #viewOf(draft: EditDraft, { thumbnails }: Visit, strings: DialogStrings): DraftView {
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
    return { draft, thumbnails, strings, isSending, models: this.models, modelsFailure, change, reset };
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
    if (this.#canSend) await this.#visit.send();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'message-edit-dialog': MessageEditDialog;
  }
}
