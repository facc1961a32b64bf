import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { messageOf } from '../../../host/contract/errors.js';
import {
  MAX_QUERY_LENGTH,
  type Review,
  type ReviewPage,
  type ReviewQuery,
  type ReviewRow,
} from '../../../host/contract/reviews/index.js';
import { CopyController } from '../../foundation/clipboard.js';
import { download, markdownBlob } from '../../foundation/download.js';
import { iconButton } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { LiveController } from '../../foundation/live-controller.js';
import { ReviewDeleteEvent, SessionOpenEvent } from '../events.js';
import { listStyles, projectName } from '../lists.js';
import { reviewStrings, type ReviewStrings } from '../strings.js';
import { hostSource, listSource, pageOf, type ReviewSource } from './review-source.js';
import { renderRow, titleOf, type RowAction } from './row-view.js';
import { archiveStyles } from './styles.js';

const TYPING_PAUSE_MS = 150;

/**
 * The archive of session reviews: search, read, copy, download and delete. With a provided host it keeps itself current.
 *
 * @tag review-archive-list
 * @fires {SessionOpenEvent} session-open - The person chose "Go to session".
 * @fires {ReviewDeleteEvent} review-delete - The person confirmed deleting a review.
 */
export class ReviewArchiveList extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, listStyles, archiveStyles];

  /** The reviews, newest first, in place of the host's. */
  @property({ attribute: false }) reviews: Review[] | undefined;

  @state() private query: ReviewQuery = {};
  /** The `after` of each page before this one. */
  @state() private trail: (string | undefined)[] = [];
  @state() private confirming: string | undefined;
  @state() private failure: { id: string; reason: string } | undefined;
  @state() private reading: { review: Review; pdfUrl: string | undefined } | undefined;

  readonly #live = new LiveController(this, 'reviews', () => (this.reviews ? undefined : this.query));
  readonly #copier = new CopyController(this);
  readonly #expanded = new Map<string, string>();
  #copiedId: string | undefined;
  /** Stays on screen while the next is loading. */
  #lastPage: ReviewPage | undefined;
  #typing: ReturnType<typeof setTimeout> | undefined;

  /** A page whose policy allows no `blob:` frame gets the text in place of an empty one. */
  readonly #onViolation = ({ effectiveDirective, blockedURI, disposition }: SecurityPolicyViolationEvent): void => {
    const review = this.reading?.review;
    if (!review || effectiveDirective !== 'frame-src' || disposition !== 'enforce' || blockedURI.startsWith('http'))
      return;
    this.#closeReader();
    this.reading = { review, pdfUrl: undefined };
  };

  /** Shows a review over the page: its PDF where the browser can, else its text. */
  async openReview(id: string): Promise<void> {
    const source = this.#source;
    const [review, file] = await Promise.all([
      source.read(id),
      navigator.pdfViewerEnabled ? source.file(id) : undefined,
    ]);
    this.#closeReader();
    this.reading = { review, pdfUrl: file?.type === 'application/pdf' ? URL.createObjectURL(file) : undefined };
  }

  get #source(): ReviewSource {
    return this.#live.client ? hostSource(this.#live.client) : listSource(this.reviews ?? []);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    document.addEventListener('securitypolicyviolation', this.#onViolation);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    document.removeEventListener('securitypolicyviolation', this.#onViolation);
    clearTimeout(this.#typing);
    this.#closeReader();
  }

  protected override updated(): void {
    const dialog = this.renderRoot.querySelector('dialog');
    if (dialog?.isConnected && !dialog.open) dialog.showModal();
    // The last row of this page was deleted.
    if (this.#live.reading.value?.rows.length === 0 && this.trail.length > 0) queueMicrotask(() => this.#turnPage(-1));
  }

  protected override render(): TemplateResult {
    const strings = this.translateWith(reviewStrings);
    const { value, error } = this.#live.reading;
    const page = (this.#lastPage = this.#live.client
      ? (value ?? (error === undefined ? this.#lastPage : undefined))
      : pageOf(this.reviews ?? [], this.query));
    const projects = [...new Set([...(page?.projects ?? []), ...(this.query.project ? [this.query.project] : [])])];
    const chooseProject = ({ target }: Event): void =>
      this.#narrow({ project: (target as HTMLSelectElement).value || undefined });
    return html`
      <div class="bar">
        <input
          type="search"
          aria-label=${strings.search}
          placeholder=${strings.search}
          @input=${(event: InputEvent) => this.#onInput(event)}
          @compositionend=${(event: Event) => this.#onInput(event)}
        />
        <select aria-label=${strings.project} @change=${chooseProject}>
          <option value="">${strings.allProjects}</option>
          ${projects.map((path) => html`<option value=${path} .selected=${path === this.query.project}>${projectName(path, projects)}</option>`)}
        </select>
        ${iconButton('retry', strings.refresh, () => void this.#refresh())}
      </div>
      ${error === undefined ? nothing : html`<p class="with-action notice error" role="alert"><span>${strings.loadFailed(error)}</span><button class="small" @click=${() => this.#refresh()}>${strings.tryAgain}</button></p>`}
      ${page ? this.#renderPage(page, strings) : error === undefined ? html`<p class="state" role="status">${strings.loading}</p>` : nothing}
      ${this.#renderReader(strings)}
    `;
  }

  #renderPage({ rows, next, total, projects }: ReviewPage, strings: ReviewStrings): TemplateResult {
    if (rows.length === 0)
      return html`<p class="state" role="status">${total === 0 ? strings.empty : strings.noMatch}</p>`;
    const { language } = this;
    const item = (row: ReviewRow): TemplateResult =>
      renderRow(row, {
        ...{ strings, language, projects, text: this.#expanded.get(row.id), isConfirming: this.confirming === row.id },
        copyState: this.#copiedId === row.id ? this.#copier.state : 'copy',
        failure: this.failure?.id === row.id ? this.failure.reason : undefined,
        act: (action) => void this.#act(action, row),
      });
    const pager = html`
      <button class="small" aria-disabled=${this.trail.length === 0} @click=${() => this.#turnPage(-1)}>
        ${strings.newer}
      </button>
      <button class="small" aria-disabled=${!next} @click=${() => this.#turnPage(1)}>${strings.older}</button>
    `;
    return html`
      <ul class="rows" aria-label=${strings.reviews}>
        ${repeat(rows, ({ id }) => id, item)}
      </ul>
      <div class="pages">
        <span class="muted">${strings.total(total.toLocaleString(language))}</span
        >${next !== undefined || this.trail.length > 0 ? pager : nothing}
      </div>
    `;
  }

  #renderReader(strings: ReviewStrings): TemplateResult | typeof nothing {
    if (!this.reading) return nothing;
    const { review, pdfUrl } = this.reading;
    return html`
      <dialog
        aria-labelledby="reader-title"
        @close=${() => this.#closeReader()}
        @keydown=${(event: Event) => event.stopPropagation()}
      >
        <div class="reader-head">
          <h2 id="reader-title">${titleOf(review)}</h2>
          ${iconButton('close', strings.close, () => this.renderRoot.querySelector('dialog')?.close())}
        </div>
        ${pdfUrl ? html`<iframe title=${titleOf(review)} src=${pdfUrl}></iframe>` : html`<div class="reader-text" tabindex="0"><markdown-view .markdown=${review.text}></markdown-view></div>`}
      </dialog>
    `;
  }

  #closeReader(): void {
    if (this.reading?.pdfUrl) URL.revokeObjectURL(this.reading.pdfUrl);
    this.reading = undefined;
  }

  #onInput(event: Event): void {
    const { value } = event.target as HTMLInputElement;
    clearTimeout(this.#typing);
    // Half-spelt pinyin is not worth searching for. One character past the limit has the host say what the limit is.
    if (!(event as InputEvent).isComposing)
      this.#typing = setTimeout(
        () => this.#narrow({ search: value.trim().slice(0, MAX_QUERY_LENGTH + 1) || undefined }),
        TYPING_PAUSE_MS,
      );
  }

  #narrow(changes: ReviewQuery): void {
    [this.query, this.trail] = [{ ...this.query, ...changes, after: undefined }, []];
  }

  #turnPage(step: -1 | 1): void {
    const { next } = this.#live.reading.value ?? {};
    if (step > 0 ? next === undefined : this.trail.length === 0) return;
    const [after, trail] =
      step > 0 ? [next, [...this.trail, this.query.after]] : [this.trail.at(-1), this.trail.slice(0, -1)];
    [this.query, this.trail] = [{ ...this.query, after }, trail];
    this.scrollIntoView({ block: 'start' });
  }

  /** If the host cannot look again, reading the page fails too, and that is shown. */
  async #refresh(): Promise<void> {
    await this.#live.client?.post('reviews/refresh', {}).catch(() => undefined);
    await this.#live.refresh();
  }

  async #focus(selector: string): Promise<void> {
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>(selector)?.focus();
  }

  async #act(action: RowAction, { id, sessionId }: ReviewRow): Promise<void> {
    const source = this.#source;
    const announce = (event: SessionOpenEvent | ReviewDeleteEvent): Promise<boolean> => (
      this.dispatchEvent(event),
      event.settled()
    );
    const confirm = (isAsking: boolean): Promise<void> => {
      this.confirming = isAsking ? id : undefined;
      return this.#focus(`[data-id="${CSS.escape(id)}"] [data-action=${isAsking ? 'keep' : 'askToDelete'}]`);
    };
    const actions: Record<RowAction, () => Promise<unknown>> = {
      open: () => this.openReview(id),
      expand: async () => this.#expanded.delete(id) || this.#expanded.set(id, (await source.read(id)).text),
      copy: async () => this.#copier.copy((await source.read((this.#copiedId = id))).text),
      download: async () => {
        const file = (await source.file(id)) ?? markdownBlob((await source.read(id)).text);
        download(`review-${id}.${file.type === 'application/pdf' ? 'pdf' : 'md'}`, file);
      },
      goToSession: () => announce(new SessionOpenEvent({ sessionId })),
      print: async () => this.#live.client?.post('reviews/print', { id }),
      askToDelete: () => confirm(true),
      keep: () => confirm(false),
      delete: async () => {
        await this.#live.client?.post('reviews/delete', { id });
        await announce(new ReviewDeleteEvent({ id }));
        this.reviews &&= this.reviews.filter((review) => review.id !== id);
        await Promise.all([this.#live.refresh(), this.#focus('input')]);
      },
    };
    this.failure = await actions[action]().then(
      () => undefined,
      (error: unknown) => ({ id, reason: messageOf(error) }),
    );
    this.requestUpdate();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'review-archive-list': ReviewArchiveList;
  }
}
