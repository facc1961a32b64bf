import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property, query, queryAll, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import type { PlanHit, Review, ReviewPage, ReviewRow } from '../../../host/contract/reviews/index.js';
import { DefaultAction } from '../../foundation/default-action.js';
import type { Failure } from '../../foundation/failure.js';
import { focusAfterUpdate, inRow } from '../../foundation/focus.js';
import { iconButton } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { listStyles } from '../../foundation/list-styles.js';
import { projectName } from '../../foundation/project-name.js';
import { worded } from '../../foundation/worded.js';
import { PlanOpenEvent } from '../../plans/open-event.js';
import { PagesController } from './pages-controller.js';
import { renderPlan } from './plan-view.js';
import { ReaderController } from './reader-controller.js';
import { renderRow, titleOf, type RowAction } from './row-view.js';
import { RowsController } from './rows-controller.js';
import { archiveStrings, type ArchiveStrings } from './strings.js';
import { archiveStyles } from './styles.js';

/**
 * The archive of session reviews: search, read, copy, download and delete. With a provided host it keeps itself current,
 * and a search finds accepted plans too. It opens the review that a `review-open` from an element beside it asks for.
 *
 * @tag review-archive-list
 * @fires {SessionOpenEvent} session-open - The person chose "Go to session".
 * @fires {PlanOpenEvent} plan-open - The person chose "Open plan" on an accepted plan that a search found.
 * @fires {ReviewDeleteEvent} review-delete - The person confirmed deleting a review.
 */
export class ReviewArchiveList extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, listStyles, archiveStyles];

  /** The reviews, newest first, in place of the host's. */
  @property({ attribute: false }) reviews: Review[] | undefined;

  /** The review that the person is being asked about deleting. */
  @state() private confirming: string | undefined;

  @query('input') private readonly searchField!: HTMLElement | null;
  @query('dialog') private readonly dialog!: HTMLDialogElement | null;
  @query('[data-action=keep]') private readonly keepButton!: HTMLElement | null;
  @queryAll('[data-action=askToDelete]') private readonly deleteButtons!: NodeListOf<HTMLElement>;

  readonly #pages = new PagesController(this);
  readonly #reader = new ReaderController(this);
  readonly #rows = new RowsController(this, this.#pages, this.#reader);
  readonly #onOpen = new DefaultAction(this, 'review-open', {
    act: (event) => event.waitUntil(this.openReview(event.detail.id)),
  });

  /** Shows a review over the page: its PDF where the browser can, else its text. */
  async openReview(id: string): Promise<void> {
    this.#onOpen.standDown();
    await this.#reader.open(this.#pages.archive, id);
  }

  protected override updated(): void {
    if (this.dialog?.isConnected && !this.dialog.open) this.dialog.showModal();
  }

  protected override render(): TemplateResult {
    const strings = this.translateWith(archiveStrings);
    const { page, failure } = this.#pages;
    const loading = failure ? nothing : html`<p class="state" role="status">${strings.loading}</p>`;
    return html`
      ${this.#renderBar(strings)} ${failure ? this.#renderFailure(failure, strings) : nothing}
      <p class="found" role="status">${this.#renderCount(strings)}</p>
      ${page ? this.#renderPage(page, strings) : loading} ${this.#renderReader(strings)}
    `;
  }

  #renderBar(strings: ArchiveStrings): TemplateResult {
    const pages = this.#pages;
    const chosen = pages.query.project;
    const projects = [...new Set([...(pages.page?.projects ?? []), ...(chosen ? [chosen] : [])])];
    const onInput = (event: InputEvent): void =>
      pages.type((event.target as HTMLInputElement).value, event.isComposing);
    const onProject = ({ target }: Event): void =>
      pages.narrow({ project: (target as HTMLSelectElement).value || undefined });
    const option = (path: string): TemplateResult =>
      html`<option value=${path} .selected=${path === chosen}>${projectName(path, projects)}</option>`;
    return html`
      <div class="bar">
        <input
          type="search"
          aria-label=${strings.search}
          placeholder=${pages.client ? strings.searchHint : strings.search}
          @input=${onInput}
          @compositionend=${onInput}
        />
        <select aria-label=${strings.project} @change=${onProject}>
          <option value="">${strings.allProjects}</option>
          ${projects.map(option)}
        </select>
        ${iconButton('retry', strings.refresh, () => void pages.rescan())}
      </div>
    `;
  }

  #renderFailure(failure: Failure, strings: ArchiveStrings): TemplateResult {
    return html`
      <p class="with-action notice error" role="alert">
        <span>${worded(failure, strings.loadFailed)}</span>
        <button class="small" @click=${() => this.#pages.rescan()}>${strings.tryAgain}</button>
      </p>
    `;
  }

  #renderCount(strings: ArchiveStrings): TemplateResult | typeof nothing {
    const { page, query, isLoading } = this.#pages;
    if (isLoading && query.search) return html`<span class="searching">${strings.searching}</span>`;
    const { matches = 0, planMatches = 0 } = page ?? {};
    return matches + planMatches > 0 ? html`<span>${strings.matches(matches, planMatches)}</span>` : nothing;
  }

  #renderPage(
    { rows, plans = [], next, total, projects, matches }: ReviewPage,
    strings: ArchiveStrings,
  ): TemplateResult {
    const timeOf = (entry: ReviewRow | PlanHit): number => ('planId' in entry ? entry.acceptedAt : entry.createdAt);
    const entries = plans.length === 0 ? rows : [...rows, ...plans].sort((a, b) => timeOf(b) - timeOf(a));
    const isEmpty = total === 0 && matches === undefined;
    if (entries.length === 0)
      return html`<p class="state" role="status">${isEmpty ? strings.empty : strings.noMatch}</p>`;
    const { language } = this;
    const pages = this.#pages;
    const planItem = (plan: PlanHit): TemplateResult =>
      renderPlan(plan, {
        strings,
        language,
        projects,
        failure: this.#rows.stateOf(plan.id).failure,
        open: () => this.dispatchEvent(new PlanOpenEvent({ sessionId: plan.sessionId, planId: plan.planId })),
        goToSession: () => void this.#rows.run('goToSession', plan),
      });
    const reviewItem = (row: ReviewRow): TemplateResult =>
      renderRow(row, {
        ...this.#rows.stateOf(row.id),
        strings,
        language,
        projects,
        isConfirming: this.confirming === row.id,
        act: (action) => void this.#act(action, row),
      });
    const pager = html`
      <button class="small" aria-disabled=${!pages.hasNewer} @click=${() => pages.showNewer()}>${strings.newer}</button>
      <button class="small" aria-disabled=${!next} @click=${() => pages.showOlder()}>${strings.older}</button>
    `;
    return html`
      <ul class="rows" aria-label=${strings.reviews}>
        ${repeat(
          entries,
          ({ id }) => id,
          (entry) => ('planId' in entry ? planItem(entry) : reviewItem(entry)),
        )}
      </ul>
      <div class="pages">
        <span class="muted">${total > 0 ? strings.total(total.toLocaleString(language)) : nothing}</span>
        ${next !== undefined || pages.hasNewer ? pager : nothing}
      </div>
    `;
  }

  #renderReader(strings: ArchiveStrings): TemplateResult | typeof nothing {
    if (!this.#reader.shown) return nothing;
    const { review, pdfUrl } = this.#reader.shown;
    const content = pdfUrl
      ? html`<iframe title=${titleOf(review)} src=${pdfUrl}></iframe>`
      : html`<div class="reader-text" tabindex="0">
          <markdown-view .markdown=${review.text} .sessionId=${review.sessionId}></markdown-view>
        </div>`;
    return html`
      <dialog
        aria-labelledby="reader-title"
        @close=${() => this.#reader.close()}
        @keydown=${(event: Event) => event.stopPropagation()}
      >
        <div class="reader-head">
          <h2 id="reader-title">${titleOf(review)}</h2>
          ${iconButton('close', strings.close, () => this.dialog?.close())}
        </div>
        ${content}
      </dialog>
    `;
  }

  async #act(action: RowAction, row: ReviewRow): Promise<void> {
    this.#rows.clearFailure(row.id);
    if (action === 'askToDelete') {
      this.confirming = row.id;
      await focusAfterUpdate(this, () => this.keepButton);
    } else if (action === 'keep') {
      this.confirming = undefined;
      await focusAfterUpdate(this, () => inRow(this.deleteButtons, row.id));
    } else {
      const isDone = await this.#rows.run(action, row);
      if (isDone && action === 'delete') await focusAfterUpdate(this, () => this.searchField);
    }
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'review-archive-list': ReviewArchiveList;
  }
}
