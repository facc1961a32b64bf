import { html, nothing, type CSSResultGroup, type PropertyValues, type TemplateResult } from 'lit';
import { property, query } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { IMPORTED_CANDIDATES } from '../../../host/contract/memory/index.js';
import type { Memory } from '../../../host/contract/memory/index.js';
import type { Review } from '../../../host/contract/reviews/index.js';
import { bringForward } from '../../foundation/bring-forward.js';
import { DefaultAction } from '../../foundation/default-action.js';
import { focusAfterUpdate } from '../../foundation/focus.js';
import { iconButton } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { QueryController } from '../../foundation/query-controller.js';
import type { MemoryOpenEvent, ReviewOpenEvent } from '../../memory/events.js';
import { memoryStrings } from '../../memory/strings.js';
import { ReviewsCloseEvent } from '../events.js';
import type { ReviewArchiveList } from '../review-archive-list/review-archive-list.js';
import { reviewStrings } from '../strings.js';
import { pageStyles } from './styles.js';

const TABS = ['reviews', 'memories'] as const;
type Tab = (typeof TABS)[number];

/**
 * The archive and the memories, as the two tabs of a page. The events of both pass through it. It shows the
 * memories that a `memory-open` from an element beside it asks for.
 *
 * @tag reviews-page
 * @fires {ReviewsCloseEvent} reviews-close - The person pressed the way back.
 * @fires {SessionOpenEvent} session-open - The person chose "Go to session".
 * @fires {ReviewDeleteEvent} review-delete - The person confirmed deleting a review.
 * @fires {ReviewOpenEvent} review-open - The person chose a memory's source. The page opens it.
 * @fires {MemoriesChangeEvent} memories-change - The memories, given as a property, were changed.
 */
export class ReviewsPage extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, pageStyles];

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

  /** A session. With a provided host, the memories' tab also shows what that session was given. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** The ids of memories to mark. Setting it shows their tab. */
  @property({ attribute: false }) markedIds: string[] | undefined;

  @query('[role=tab][aria-selected=true]') private readonly selectedTab!: HTMLElement | null;
  @query('review-archive-list') private readonly archive!: ReviewArchiveList | null;

  readonly #imported = new QueryController(this, 'memory-candidates', {
    input: () => (this.memories ? undefined : { sessionId: IMPORTED_CANDIDATES }),
  });

  constructor() {
    super();
    new DefaultAction(this, 'memory-open', {
      act: ({ detail }) => {
        this.markedIds = detail.ids;
        // The first marked memory takes focus by itself.
        void bringForward(this, () => detail.ids.length === 0 && this.selectedTab?.focus(), 'reviews-close');
      },
    });
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (this.memoriesOnly || (changed.has('markedIds') && this.markedIds)) this.tab = 'memories';
  }

  protected override render(): TemplateResult {
    const strings = this.translateWith(reviewStrings);
    const waiting = this.#imported.value?.waiting;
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
    const back = iconButton('previous', strings.back, () => void this.dispatchEvent(new ReviewsCloseEvent()));
    // Each list changes its own property. Unguarded, every render would hand it the original again.
    const reviews = guard([this.reviews], () => this.reviews);
    const memories = guard([this.memories], () => this.memories);
    return html`
      <div class="page" lang=${this.language}>
        <div class="top">
          ${this.withBack ? back : nothing}
          <div role="tablist" aria-label=${strings.reviews} @keydown=${(event: KeyboardEvent) => this.#onTabKey(event)}>
            ${this.memoriesOnly ? tab('memories') : TABS.map(tab)}
          </div>
        </div>
        <div
          role=${this.memoriesOnly ? nothing : 'tabpanel'}
          aria-labelledby=${this.memoriesOnly ? nothing : 'reviews'}
          class=${this.tab === 'reviews' ? '' : 'away'}
        >
          <review-archive-list .reviews=${reviews}></review-archive-list>
        </div>
        <div role="tabpanel" aria-labelledby="memories" ?hidden=${this.tab !== 'memories'}>
          ${this.memories ? nothing : html`<memory-candidates session-id=${IMPORTED_CANDIDATES} @memory-open=${({ detail }: MemoryOpenEvent) => (this.markedIds = detail.ids)}></memory-candidates>`}
          <memory-list
            .memories=${memories}
            .sessionId=${this.tab === 'memories' ? this.sessionId : ''}
            .markedIds=${this.markedIds}
            @review-open=${(event: ReviewOpenEvent) => this.#openSource(event)}
          ></memory-list>
        </div>
      </div>
    `;
  }

  #onTabKey({ key }: KeyboardEvent): void {
    if (this.memoriesOnly || (key !== 'ArrowLeft' && key !== 'ArrowRight')) return;
    this.tab = this.tab === 'reviews' ? 'memories' : 'reviews';
    void focusAfterUpdate(this, () => this.selectedTab);
  }

  #openSource(event: ReviewOpenEvent): void {
    if (this.archive) event.waitUntil(this.archive.openReview(event.detail.id));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'reviews-page': ReviewsPage;
  }
}
