import { css, html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { when } from 'lit/directives/when.js';
import { KitElement } from '../../foundation/kit-element.js';
import { QueryController } from '../../foundation/query-controller.js';
import { toolButtonStyles } from '../../foundation/tool-button.js';
import { reviewStrings } from '../../reviews/strings.js';
import { SETTINGS_TITLE } from '../../settings/title.js';
import { PageOpenEvent } from '../events.js';
import { FeaturesController } from '../features-controller.js';

/** Not among the shared icons, which every page loads. */
const PAGE_ICONS = {
  reviews: 'M2 3h12v3H2zM3 6v7h10V6M6.5 8.7h3',
  settings:
    'M2 4.5h6.5M11.5 4.5H14M2 11.5h2.5M7.5 11.5H14M10 3a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3zM6 10a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3z',
};

/**
 * A session's buttons in one row: Plans, Requirements, Changes, the notes, the clarify switch and Review session, each
 * while its feature is on and has something to show, and then the ways to Reviews and to the settings. It needs a
 * provided host, and `review-kit-dialogs` shows what it opens.
 *
 * @tag review-kit-toolbar
 * @fires {PageOpenEvent} page-open - The person chose Reviews or the settings.
 */
export class ReviewKitToolbar extends KitElement {
  static override styles: CSSResultGroup = [
    KitElement.styles,
    toolButtonStyles,
    css`
      :host {
        display: flex;
        flex: initial;
        flex-wrap: wrap;
        gap: 2px;
      }
    `,
  ];

  /** The session on screen. */
  @property({ attribute: 'session-id' }) sessionId = '';

  readonly #features = new FeaturesController(this);
  readonly #review = new QueryController(this, 'review', {
    input: () => this.#features.inputFor('reviews', this.sessionId),
  });

  protected override render(): TemplateResult {
    const features = this.#features;
    const { reviews, memories } = this.translateWith(reviewStrings);
    const archiveLabel = features.isOn('reviews') ? reviews : features.isOn('memory') && memories;
    return html`
      ${this.sessionId ? this.#renderSessionButtons(this.sessionId) : nothing}
      ${archiveLabel ? this.#renderPageButton('reviews', archiveLabel) : nothing}
      ${this.#renderPageButton('settings', this.translateWith(SETTINGS_TITLE))}
    `;
  }

  #renderSessionButtons(id: string): TemplateResult {
    const features = this.#features;
    return html`
      ${when(features.isOn('planReview'), () => html`<plans-button .sessionId=${id}></plans-button>`)}
      ${when(features.isOn('requirements'), () => html`<requirements-card .sessionId=${id}></requirements-card>`)}
      ${when(features.isOn('changeReview'), () => html`<changes-button .sessionId=${id}></changes-button>`)}
      ${when(features.isOn('observer'), () => html`<ysk-history .sessionId=${id}></ysk-history>`)}
      ${when(features.isOn('clarify'), () => html`<clarify-toggle .sessionId=${id}></clarify-toggle>`)}
      ${when(this.#review.value?.hasTurns, () => html`<review-session-button .sessionId=${id}></review-session-button>`)}
    `;
  }

  #renderPageButton(page: keyof typeof PAGE_ICONS, label: string): TemplateResult {
    const open = (): void => void this.dispatchEvent(new PageOpenEvent({ page, sessionId: this.sessionId }));
    return html`
      <button
        class="tool"
        lang=${this.language}
        aria-label=${label}
        title=${label}
        aria-haspopup="dialog"
        @click=${open}
      >
        <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${PAGE_ICONS[page]} /></svg>
        ${page === 'reviews' ? html`<span class="label">${label}</span>` : nothing}
      </button>
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'review-kit-toolbar': ReviewKitToolbar;
  }
}
