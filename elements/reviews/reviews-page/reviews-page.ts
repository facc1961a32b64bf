import { css, html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { IMPORTED_CANDIDATES } from '../../../host/contract/memory/index.js';
import type { Memory } from '../../../host/contract/memory/index.js';
import type { Review } from '../../../host/contract/reviews/index.js';
import { iconButton } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { LiveController } from '../../foundation/live-controller.js';
import { ReviewsCloseEvent, type ReviewOpenEvent } from '../events.js';
import { memoryStrings } from '../../memory/strings.js';
import { reviewStrings } from '../strings.js';

const TABS = ['reviews', 'memories'] as const;
type Tab = (typeof TABS)[number];

/**
 * The archive and the memories, as the two tabs of a page. The events of both pass through it.
 *
 * @tag reviews-page
 * @fires {ReviewsCloseEvent} reviews-close - The person pressed the way back.
 * @fires {SessionOpenEvent} session-open - The person chose "Go to session".
 * @fires {ReviewDeleteEvent} review-delete - The person confirmed deleting a review.
 * @fires {ReviewOpenEvent} review-open - The person chose a memory's source. The page opens it.
 * @fires {MemoriesChangeEvent} memories-change - The memories, given as a property, were changed.
 */
export class ReviewsPage extends KitElement {
  static override styles: CSSResultGroup = [
    KitElement.styles,
    css`
      :host {
        display: block;
        overflow: auto;
      }
      .page {
        max-width: 828px;
        margin: 0 auto;
        padding: 10px clamp(10px, 3vw, 24px) 40px;
      }
      .top {
        display: flex;
        align-items: center;
        gap: 8px;
        margin-bottom: 16px;
        border-bottom: 1px solid var(--_border);
      }
      [role='tablist'] {
        display: flex;
        gap: 24px;
      }
      [role='tab'] {
        min-height: 44px;
        margin-bottom: -1px;
        padding: 0;
        border: 0;
        border-bottom: 2px solid transparent;
        border-radius: 0;
        color: var(--_text-muted);
        font-size: 15px;
        font-weight: 500;
      }
      [role='tab']:hover {
        background: none;
        color: var(--_text);
      }
      [role='tab'][aria-selected='true'] {
        border-color: var(--_accent);
        color: var(--_accent-text);
      }
      .badge {
        padding: 1px 8px;
        border-radius: 10px;
        background: var(--_inline-code);
        color: var(--_text);
        font-size: 12px;
        font-weight: normal;
      }
      memory-candidates::part(card) {
        margin-bottom: 16px;
        box-shadow: none;
      }
      /* Not hidden outright: the review that a memory came from opens from here, over either tab. */
      .away {
        position: absolute;
        width: 0;
        height: 0;
        overflow: hidden;
        visibility: hidden;
      }
    `,
  ];

  /** The tab that shows. */
  @property({ reflect: true }) tab: Tab = 'reviews';

  /** Whether there is a button that leads back, for a page that has taken another's place. */
  @property({ type: Boolean, attribute: 'with-back' }) withBack = false;

  /** Leaves out the archive's tab. The review that a memory came from still opens. */
  @property({ type: Boolean, attribute: 'memories-only' }) memoriesOnly = false;

  /** The reviews, in place of the host's. */
  @property({ attribute: false }) reviews: Review[] | undefined;

  /** The memories, in place of the host's. */
  @property({ attribute: false }) memories: Memory[] | undefined;

  readonly #imported = new LiveController(this, 'memory-candidates', () =>
    this.memories ? undefined : { sessionId: IMPORTED_CANDIDATES },
  );

  protected override willUpdate(): void {
    if (this.memoriesOnly) this.tab = 'memories';
  }

  protected override render(): TemplateResult {
    const strings = this.translateWith(reviewStrings);
    const waiting = this.#imported.reading.value?.waiting;
    const badge = waiting
      ? html`<span class="badge">${this.translateWith(memoryStrings).waiting(waiting)}</span>`
      : nothing;
    const tab = (name: Tab): TemplateResult =>
      html`<button
        id=${name}
        role="tab"
        aria-selected=${name === this.tab}
        tabindex=${name === this.tab ? 0 : -1}
        @click=${() => (this.tab = name)}
      >
        ${strings[name]}${name === 'memories' ? badge : nothing}
      </button>`;
    return html`
      <div class="page" lang=${this.language}>
        <div class="top">
          ${this.withBack ? iconButton('previous', strings.back, () => void this.dispatchEvent(new ReviewsCloseEvent())) : nothing}
          <div role="tablist" aria-label=${strings.reviews} @keydown=${(event: KeyboardEvent) => this.#onTabKey(event)}>
            ${this.memoriesOnly ? tab('memories') : TABS.map(tab)}
          </div>
        </div>
        <div
          role=${this.memoriesOnly ? nothing : 'tabpanel'}
          aria-labelledby=${this.memoriesOnly ? nothing : 'reviews'}
          class=${this.tab === 'reviews' ? '' : 'away'}
        >
          <review-archive-list .reviews=${this.reviews}></review-archive-list>
        </div>
        <div role="tabpanel" aria-labelledby="memories" ?hidden=${this.tab !== 'memories'}>
          ${this.memories ? nothing : html`<memory-candidates session-id=${IMPORTED_CANDIDATES}></memory-candidates>`}
          <memory-list
            .memories=${this.memories}
            @review-open=${(event: ReviewOpenEvent) => this.#openSource(event)}
          ></memory-list>
        </div>
      </div>
    `;
  }

  #onTabKey({ key }: KeyboardEvent): void {
    if (this.memoriesOnly || (key !== 'ArrowLeft' && key !== 'ArrowRight')) return;
    this.tab = this.tab === 'reviews' ? 'memories' : 'reviews';
    this.renderRoot.querySelector<HTMLElement>(`#${this.tab}`)?.focus();
  }

  #openSource(event: ReviewOpenEvent): void {
    const archive = this.renderRoot.querySelector('review-archive-list');
    if (archive) event.waitUntil(archive.openReview(event.detail.id));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'reviews-page': ReviewsPage;
  }
}
