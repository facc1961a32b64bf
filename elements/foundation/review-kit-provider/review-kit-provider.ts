import { provide } from '@lit/context';
import { css, html, LitElement, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { draftsContext, hostContext, localeContext } from '../contexts.js';
import type { DraftStorage } from '../../feedback/draft-storage.js';
import type { HostClient } from '../host-client.js';

/**
 * Gives the kit's elements inside it their services. It takes up no box of its own.
 *
 * @tag review-kit-provider
 * @slot - The elements to serve.
 */
export class ReviewKitProvider extends LitElement {
  static override styles: CSSResultGroup = css`
    :host {
      display: contents;
    }
  `;

  /** The host to call. Without one, elements work from their properties alone. */
  @provide({ context: hostContext }) @property({ attribute: false }) client: HostClient | undefined;

  /** A language tag. By default, elements follow the nearest `lang` attribute. */
  @provide({ context: localeContext }) @property() locale: string | undefined;

  /** Where drafts are kept. By default, in IndexedDB. */
  @provide({ context: draftsContext }) @property({ attribute: false }) drafts: DraftStorage | undefined;

  protected override render(): TemplateResult {
    return html`<slot></slot>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'review-kit-provider': ReviewKitProvider;
  }
}
