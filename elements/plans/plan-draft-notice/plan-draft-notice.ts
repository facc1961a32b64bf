import { ContextConsumer } from '@lit/context';
import { css, html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { isEmptyFeedback, type Feedback } from '../../../host/contract/feedback/comments.js';
import { feedbackMarkdown, toDecision } from '../../../host/contract/plans/decision.js';
import type { DraftEntry } from '../../../host/contract/feedback/drafts.js';
import { CopyController } from '../../foundation/clipboard.js';
import { draftsContext, hostContext } from '../../foundation/contexts.js';
import { DraftBook } from '../../feedback/draft-book.js';
import { pathOfDraft } from '../../feedback/draft-keys.js';
import { browserDraftStorage } from '../../feedback/draft-storage.js';
import { KitElement } from '../../foundation/kit-element.js';
import { RoundOutbox } from '../../feedback/round-outbox.js';
import { noticeStrings } from './strings.js';

const UNDO_MS = 15_000;

function fileNameOf(plan: string): string {
  const path = pathOfDraft(plan);
  return /([^\\/]*?)["'`]*$/.exec(path)?.[1] ?? path;
}

/** Tells apart the drafts of several plans that had the same file, or none. */
function excerptOf({ comments: [first], note }: Feedback): string {
  return first ? first.text || first.anchor.quote : note;
}

/**
 * Keeps a session's unsent plan feedback within reach after its review was closed, stopped or lost to a restart.
 * Also says so while feedback or a round has yet to reach the host. Shows nothing otherwise.
 *
 * @tag plan-draft-notice
 */
export class PlanDraftNotice extends KitElement {
  static override styles: CSSResultGroup = [
    KitElement.styles,
    css`
      :host {
        display: block;
      }
      .row {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 0 4px;
        margin-bottom: 6px;
        padding: 3px 4px 3px 14px;
        border: 1px solid var(--_border);
        border-radius: 18px;
        background: var(--_surface);
        font-size: 13px;
      }
      .row > span {
        flex: 1 1 180px;
        min-width: 0;
        overflow-wrap: anywhere;
      }
      .excerpt {
        display: block;
        overflow: hidden;
        font-size: 12px;
        text-overflow: ellipsis;
        white-space: nowrap;
      }
      .notice {
        margin-bottom: 6px;
      }
    `,
  ];

  /** The session whose drafts to offer. */
  @property({ attribute: 'session-id' }) sessionId = '';

  @state() private discarded: DraftEntry[] | undefined;

  readonly #client = new ContextConsumer(this, { context: hostContext, subscribe: true });
  readonly #drafts = new ContextConsumer(this, { context: draftsContext, subscribe: true });
  readonly #copier = new CopyController(this);
  #open:
    { book: DraftBook; outbox: RoundOutbox | undefined; inputs: unknown[]; following: AbortController } | undefined;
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
    const outbox = host && RoundOutbox.of(host, scope);
    const following = new AbortController();
    this.#open = { book, outbox, inputs, following };
    void book.open(following.signal);
    outbox?.watch(() => this.requestUpdate(), following.signal);
    void outbox?.flush();
  }

  protected override render(): TemplateResult | typeof nothing {
    const book = this.#open?.book;
    if (!book) return nothing;
    const strings = this.translateWith(noticeStrings);
    const plans = book.plans.filter((plan) => !isEmptyFeedback(book.feedback(plan)));
    const hasNamesake = (plan: string): boolean =>
      plans.some((other) => other !== plan && pathOfDraft(other) === pathOfDraft(plan));
    const unrecorded = this.#open?.outbox?.problem;
    const row = (plan: string): TemplateResult => html`
      <div class="row">
        <span title=${pathOfDraft(plan) || nothing}>
          ${strings.unsent(fileNameOf(plan))}
          ${hasNamesake(plan) ? html`<span class="excerpt muted">${excerptOf(book.feedback(plan))}</span>` : nothing}
        </span>
        <button class="quiet" @click=${() => this.#copier.copy(feedbackMarkdown(toDecision('', book.feedback(plan))))}>
          ${strings[this.#copier.state]}
        </button>
        <button class="quiet" @click=${() => this.#discard(book, plan)}>${strings.discard}</button>
      </div>
    `;
    return html`
      ${unrecorded === undefined ? nothing : html`<div class="notice" role="status">${strings.answerUnrecorded(unrecorded)}</div>`}
      ${book.risk && plans.length > 0 ? html`<div class="notice" role="status">${strings.risks[book.risk]}</div>` : nothing}
      ${plans.map(row)}
      ${
        this.discarded &&
        html`<div class="row" role="status">
          <span>${strings.discarded}</span
          ><button class="undo quiet" @click=${() => this.#restore(book)}>${strings.undo}</button>
        </div>`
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
