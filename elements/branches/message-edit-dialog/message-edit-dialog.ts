import { ContextConsumer } from '@lit/context';
import { html, nothing, type CSSResultGroup, type PropertyValues, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import {
  hasEffects,
  isSameModel,
  type BranchPreview,
  type BranchTarget,
  type ModelOption,
} from '../../../host/contract/branches/index.js';
import { messageOf } from '../../../host/contract/errors.js';
import { BranchCreatedEvent, BranchSubmitEvent } from '../events.js';
import { branchStrings, type BranchStrings } from '../strings.js';
import { hostContext } from '../../foundation/contexts.js';
import { isComposing } from '../../foundation/focus.js';
import type { HostClient } from '../../foundation/host-client.js';
import { KitElement } from '../../foundation/kit-element.js';
import { EditDraft, type Mode } from './edit-draft.js';
import { dialogStyles } from './styles.js';
import { optionOf, renderImages, renderLeftBehind, renderModel, renderSteering, type DraftView } from './views.js';

/** One use of the dialog, from the click to the branch. */
interface Visit {
  mode: Mode;
  target: BranchTarget;
  thumbnails: Map<number, string>;
  draft?: EditDraft;
  failure?: { kind: 'loadFailed' | 'sendFailed' | 'openFailed'; reason: string } | undefined;
}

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

  /** The models to choose from. A provided host fills them in. */
  @property({ attribute: false }) models: ModelOption[] = [];

  @state() private isSending = false;

  readonly #provided = new ContextConsumer(this, { context: hostContext, subscribe: true });
  #visit: Visit | undefined;
  #focusedDraft: EditDraft | undefined;

  /** Another tab with the same message open may have stored its own words, or sent them and cleared the place. */
  readonly #keepDraft = (): void => this.#visit?.draft?.keep();

  /** Opens the dialog on a message. */
  async edit(target: BranchTarget = this.target): Promise<void> {
    if (this.isSending) return;
    const visit = this.#begin('edit', target);
    this.open = true;
    await this.#load(visit);
    this.#show(visit);
  }

  /** Sends a turn's message again. Opens the dialog only if the person must know something first, or on a failure. */
  async retry(target: BranchTarget = this.target): Promise<void> {
    if (this.isSending) return;
    const visit = this.#begin('retry', target);
    const draft = await this.#load(visit);
    if (visit !== this.#visit) return;
    const mustAsk =
      !draft || draft.isRestored || hasEffects(draft.preview.effects) || draft.preview.uncarried.length > 0;
    if (mustAsk) this.#show(visit);
    else await this.#send(visit, draft);
  }

  get #dialog(): HTMLDialogElement | null {
    return this.renderRoot.querySelector('dialog');
  }

  get #client(): HostClient | undefined {
    return this.preview ? undefined : this.#provided.value;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener('pagehide', this.#keepDraft);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener('pagehide', this.#keepDraft);
    // A dialog that is moved stays open, but no longer modal.
    this.open = false;
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.get('open') && !this.open) {
      this.#keepDraft();
      this.#visit = undefined;
    }
    if (this.open && this.#visit?.target !== this.target) void this.edit();
  }

  protected override updated(): void {
    const dialog = this.#dialog;
    if (!this.open) dialog?.close();
    else if (!dialog?.open && this.isConnected) dialog?.showModal();

    const [draft, field] = [this.#visit?.draft, this.renderRoot.querySelector('textarea')];
    if (!field || draft === this.#focusedDraft) return;
    this.#focusedDraft = draft;
    field.focus();
    field.setSelectionRange(field.value.length, field.value.length);
  }

  protected override render(): TemplateResult {
    // The listeners stay on one element, and a click on the backdrop does nothing.
    return html`
      <dialog
        lang=${this.language}
        aria-labelledby="title"
        @cancel=${(event: Event) => this.isSending && event.preventDefault()}
        @close=${() => (this.open = this.#dialog?.open ?? false)}
        @keydown=${(event: KeyboardEvent) => this.#onKey(event)}
      >
        ${this.open && this.#visit ? this.#renderVisit(this.#visit, this.translateWith(branchStrings)) : nothing}
      </dialog>
    `;
  }

  #renderVisit({ mode, draft, thumbnails, failure }: Visit, strings: BranchStrings): TemplateResult {
    const change = (apply: () => void): void => {
      if (!this.isSending) apply();
      this.requestUpdate();
    };
    const view = draft && { draft, thumbnails, strings, change, models: this.models };
    const waiting = failure ? nothing : html`<p class="muted" role="status">${strings.loading}</p>`;
    return html`
      <h2 id="title">${mode === 'edit' ? strings.edit : strings.retryTitle}</h2>
      <div class="body">${view ? this.#renderDraft(view) : waiting}</div>
      ${failure ? html`<p class="failure notice error" role="alert">${strings[failure.kind](failure.reason)}</p>` : nothing}
      <div class="footer">
        ${view ? renderModel(view) : nothing}
        <div class="buttons">
          <button aria-disabled=${this.isSending} @click=${() => (this.open = this.isSending)}>
            ${strings.cancel}
          </button>
          ${
            failure?.kind === 'loadFailed'
              ? html`<button class="primary" @click=${() => this[mode]()}>${strings.tryAgain}</button>`
              : html`<button class="primary" aria-disabled=${!this.#canSend} @click=${() => this.#submit()}>
                  ${this.isSending ? strings.sending : strings.send}
                </button>`
          }
        </div>
      </div>
    `;
  }

  #renderDraft(view: DraftView): TemplateResult {
    const { draft, strings, change } = view;
    const { preview } = draft;
    const blind = this.#blindModel(draft);
    const notice = (kind: string, text: string | false): TemplateResult | typeof nothing =>
      text ? html`<p class="notice ${kind}" role=${kind === 'error' ? 'alert' : nothing}>${text}</p>` : nothing;
    const reset = (): void => {
      change(() => draft.reset());
      this.#focusedDraft = undefined;
    };
    return html`
      ${notice('info', preview.goesBack && strings.goesBack)}
      ${notice('info', preview.joinsEarlier && strings.joinsEarlier)}
      <textarea
        aria-label=${strings.message}
        placeholder=${draft.keptImages.length > 0 ? nothing : strings.empty}
        ?readonly=${this.isSending}
        .value=${live(draft.text)}
        @input=${({ target }: Event) => change(() => draft.setText((target as HTMLTextAreaElement).value))}
      ></textarea>
      ${draft.isRestored ? html`<p class="with-action muted small-print"><span>${strings.restored}</span><button class="small" @click=${reset}>${strings.reset}</button></p>` : nothing}
      ${renderImages(view)} ${notice('error', blind !== undefined && strings.blind(blind, draft.keptImages.length > 0))}
      ${notice('error', !draft.isKept && strings.notKept)}
      ${notice('', preview.uncarried.length > 0 && strings.uncarried(preview.uncarried))} ${renderSteering(view)}
      ${renderLeftBehind(preview, strings)}
    `;
  }

  /** The chosen model's name, if it cannot read the images that are kept. */
  #blindModel(draft: EditDraft): string | undefined {
    const option = optionOf(this.models, draft.model);
    const hasImages =
      draft.keptImages.length > 0 || (draft.preview.keepsImages && !isSameModel(draft.model, draft.preview.model));
    return option && !option.acceptsImages && hasImages ? option.name : undefined;
  }

  get #canSend(): boolean {
    const draft = this.#visit?.draft;
    if (!draft || this.isSending || this.#blindModel(draft) !== undefined) return false;
    return draft.text.trim() !== '' || draft.keptImages.length > 0;
  }

  #onKey(event: KeyboardEvent): void {
    // The page's own shortcuts, such as Escape to stop the agent, must not see keys meant for the dialog.
    event.stopPropagation();
    if (isComposing(event)) return;
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    void this.#submit();
  }

  #begin(mode: Mode, target: BranchTarget): Visit {
    this.target = target;
    this.requestUpdate();
    return (this.#visit = { mode, target, thumbnails: new Map() });
  }

  async #load(visit: Visit): Promise<EditDraft | undefined> {
    try {
      const preview = this.preview ?? (await this.#client?.post('branches/preview', visit.target));
      if (!preview) throw new Error('The dialog has neither a preview nor a host.');
      visit.draft = new EditDraft(visit.mode, visit.target.sessionId, preview);
    } catch (error) {
      visit.failure = { kind: 'loadFailed', reason: messageOf(error) };
    }
    return visit.draft;
  }

  /** Sending does not depend on the models or the thumbnails, so their failures are not shown. */
  #show(visit: Visit): void {
    if (visit !== this.#visit) return;
    this.open = true;
    this.requestUpdate();
    const [client, preview] = [this.#client, visit.draft?.preview];
    if (!client || !preview) return;
    const thumbnail = async (index: number): Promise<void> => {
      const query = { sessionId: visit.target.sessionId, messageId: preview.messageId, index: String(index) };
      const { mediaType, data } = await client.get('branches/image', query);
      visit.thumbnails.set(index, `data:${mediaType};base64,${data}`);
      this.requestUpdate();
    };
    void Promise.allSettled([
      client.get('branches/models', {}).then(({ models }) => (this.models = models)),
      ...[...preview.images.keys()].filter((index) => !visit.thumbnails.has(index)).map(thumbnail),
    ]);
  }

  async #submit(): Promise<void> {
    const visit = this.#visit;
    if (visit?.draft && this.#canSend) await this.#send(visit, visit.draft);
  }

  async #send(visit: Visit, draft: EditDraft): Promise<void> {
    const request = draft.toRequest();
    const { steering, goesBack } = this.open ? { steering: [], goesBack: false } : draft.preview;
    let kind: 'sendFailed' | 'openFailed' = 'sendFailed';
    [this.isSending, visit.failure] = [true, undefined];
    try {
      const result = await this.#client?.post('branches/create', request);
      if (result) kind = 'openFailed';
      const event = result
        ? new BranchCreatedEvent({
            sessionId: result.sessionId,
            held: result.held,
            text: request.text,
            imageCount: request.images.length,
            steering,
            goesBack,
          })
        : new BranchSubmitEvent(request);
      this.dispatchEvent(event);
      const isVouchedFor = await event.settled();
      draft.finish(result ? !result.held : isVouchedFor);
      [this.open, this.#visit] = [false, undefined];
    } catch (error) {
      visit.failure = { kind, reason: messageOf(error) };
      // Even if the person closed the dialog meanwhile.
      [this.#visit, this.target] = [visit, visit.target];
      this.#show(visit);
    } finally {
      this.isSending = false;
    }
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'message-edit-dialog': MessageEditDialog;
  }
}
