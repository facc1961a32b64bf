import { ContextConsumer } from '@lit/context';
import { css, html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { isEmptyFeedback } from '../../host/contract/comments.js';
import { feedbackMarkdown, toDecision } from '../../host/contract/decision.js';
import type { DraftEntry } from '../../host/contract/drafts.js';
import { CopyController } from '../foundation/clipboard.js';
import { draftsContext, hostContext } from '../foundation/contexts.js';
import { DraftBook } from '../foundation/draft-book.js';
import { browserDraftStorage } from '../foundation/draft-storage.js';
import { KitElement } from '../foundation/kit-element.js';
import { noticeStrings } from './strings.js';

const UNDO_MS = 15_000;

/**
 * Keeps a session's unsent plan feedback within reach after its review was closed, stopped or lost to a restart.
 * Shows nothing if there is none.
 *
 * @tag plan-draft-notice
 */
export class PlanDraftNotice extends KitElement {
  static override styles: CSSResultGroup = [
    KitElement.styles,
    css`
      :host { display: block; }
      .row { display: flex; flex-wrap: wrap; align-items: center; gap: 0 4px; margin-bottom: 6px; padding: 3px 4px 3px 14px; border: 1px solid var(--_border); border-radius: 18px; background: var(--_surface); font-size: 13px; }
      .row span { flex: 1 1 180px; overflow-wrap: anywhere; }
    `,
  ];

  /** The session whose drafts to offer. */
  @property({ attribute: 'session-id' }) sessionId = '';

  @state() private discarded: DraftEntry[] | undefined;

  readonly #client = new ContextConsumer(this, { context: hostContext, subscribe: true });
  readonly #drafts = new ContextConsumer(this, { context: draftsContext, subscribe: true });
  readonly #copier = new CopyController(this);
  #open: { book: DraftBook; inputs: unknown[]; following: AbortController } | undefined;
  #undoTimer: ReturnType<typeof setTimeout> | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#close();
  }

  protected override willUpdate(): void {
    const [scope, host, storage] = [this.sessionId, this.#client.value, this.#drafts.value ?? browserDraftStorage];
    const inputs = [scope, host, storage];
    if (this.#open?.inputs.every((input, index) => input === inputs[index])) return;
    this.#close();
    if (!scope || !this.isConnected) return;
    const book = new DraftBook({ scope, host, storage, onChange: () => this.requestUpdate() });
    this.#open = { book, inputs, following: new AbortController() };
    void book.open(this.#open.following.signal);
  }

  protected override render(): TemplateResult | typeof nothing {
    const book = this.#open?.book;
    if (!book) return nothing;
    const strings = this.translateWith(noticeStrings);
    const row = (plan: string): TemplateResult => html`
      <div class="row">
        <span title=${plan || nothing}>${strings.unsent(/([^\\/]*?)["'`]*$/.exec(plan)?.[1] ?? plan)}</span>
        <button class="quiet" @click=${() => this.#copier.copy(feedbackMarkdown(toDecision('', book.feedback(plan))))}>${strings[this.#copier.state]}</button>
        <button class="quiet" @click=${() => this.#discard(book, plan)}>${strings.discard}</button>
      </div>
    `;
    return html`
      ${book.plans.filter((plan) => !isEmptyFeedback(book.feedback(plan))).map(row)}
      ${
        this.discarded &&
        html`<div class="row" role="status"><span>${strings.discarded}</span><button class="undo quiet" @click=${() => this.#restore(book)}>${strings.undo}</button></div>`
      }
    `;
  }

  #close(): void {
    this.#open?.following.abort();
    this.#open = this.discarded = undefined;
    clearTimeout(this.#undoTimer);
  }

  async #discard(book: DraftBook, plan: string): Promise<void> {
    this.discarded = book.snapshot(plan);
    book.clear(this.discarded);
    clearTimeout(this.#undoTimer);
    this.#undoTimer = setTimeout(() => (this.discarded = undefined), UNDO_MS);
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>('.undo')?.focus();
  }

  #restore(book: DraftBook): void {
    for (const { plan, id, value } of this.discarded ?? []) book.write(plan, id, value);
    this.discarded = undefined;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'plan-draft-notice': PlanDraftNotice;
  }
}
