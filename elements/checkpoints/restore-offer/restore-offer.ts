import { html, nothing, type CSSResultGroup, type PropertyValues, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { RestorePreview, RestoreTarget } from '../../../host/contract/checkpoints/restores.js';
import { dockRowStyles } from '../../foundation/dock-styles.js';
import { ownFailure } from '../../foundation/failure.js';
import { swallowRestOfGesture } from '../../foundation/gesture.js';
import { KitElement } from '../../foundation/kit-element.js';
import { RestoreCloseEvent, RestoreOfferEvent, RestoreRequestEvent } from '../events.js';
import { failureStyles, renderUnread } from '../failure-view.js';
import { countFiles } from '../paths.js';
import { keyOf, PreviewController } from '../preview-controller.js';
import { ArrivalController } from './arrival-controller.js';
import { offerStrings } from './strings.js';

/** The person's own edits are no reason to ask, and nor is what cannot be restored. */
function isWorthOffering({ items }: RestorePreview): boolean {
  return items.some(({ concern, obstacle }) => obstacle === undefined && concern !== 'conflict');
}

/**
 * Offers the files of the branch that the person has arrived at, if they differ from those on disk. It changes no file.
 *
 * @tag restore-offer
 * @fires {RestoreRequestEvent} restore-request - The person wants to see the files.
 * @fires {RestoreOfferEvent} restore-offer - The offer has appeared or gone.
 * @fires {RestoreCloseEvent} restore-close - The person dismissed the offer.
 */
export class RestoreOffer extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, dockRowStyles, failureStyles];

  /**
   * The session on screen, with a host from `createChat`. Keep the one element and change this, and it finds its `target`
   * whenever the person comes from another branch.
   */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** The branch, and the one that the person came from. A provided host is asked how their files differ. */
  @property({ attribute: false }) target: RestoreTarget | undefined;

  /** How the files differ, in place of the host's account. */
  @property({ attribute: false }) preview: RestorePreview | undefined;

  @state() private dismissedKey: string | undefined;

  readonly #arrival = new ArrivalController(this);
  readonly #preview = new PreviewController(this, () => this.#target);
  #wasShown = false;

  get #target(): RestoreTarget | undefined {
    return this.target ?? this.#arrival.target;
  }

  get #isDismissed(): boolean {
    return this.dismissedKey === keyOf(this.target);
  }

  get #offered(): RestorePreview | undefined {
    const { value } = this.#preview;
    return value && !this.#isDismissed && isWorthOffering(value) ? value : undefined;
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('target') && !this.#isDismissed) this.dismissedKey = undefined;
  }

  protected override updated(): void {
    const isShown = this.#offered !== undefined;
    if (isShown === this.#wasShown) return;
    this.#wasShown = isShown;
    this.dispatchEvent(new RestoreOfferEvent({ isShown }));
  }

  protected override render(): TemplateResult | typeof nothing {
    const strings = this.translateWith(offerStrings);
    const offered = this.#offered;
    if (!offered) {
      const unread = ownFailure(this.#preview.failure);
      return unread ? renderUnread(strings.unread, unread, strings, () => this.#preview.refresh()) : nothing;
    }
    return html`
      <div class="dock-row notice info">
        <p class="words" role="status">${strings.differ(countFiles(offered.items.map(({ path }) => path)))}</p>
        <div class="actions">
          <button class="small" @click=${() => this.#accept()}>${strings.accept}</button>
          <button class="quiet" @click=${() => this.#dismiss()}>${strings.dismiss}</button>
        </div>
      </div>
    `;
  }

  #accept(): void {
    const target = this.#target;
    if (target) this.dispatchEvent(new RestoreRequestEvent(target));
  }

  #dismiss(): void {
    // "Undo restore" may take the offer's place.
    swallowRestOfGesture();
    if (this.target || !this.#arrival.target) this.dismissedKey = keyOf(this.target);
    else this.#arrival.decline();
    this.dispatchEvent(new RestoreCloseEvent());
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'restore-offer': RestoreOffer;
  }
}
