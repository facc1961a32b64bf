import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { isEmptyFeedback, type Feedback } from '../../../host/contract/feedback/comments.js';
import { feedbackMarkdown, toDecision } from '../../../host/contract/plans/decision.js';
import type { DraftEntry } from '../../../host/contract/feedback/drafts.js';
import { kindOfDraft } from '../../../host/contract/feedback/subjects.js';
import { CopyController } from '../../foundation/clipboard.js';
import { draftsContext, hostContext } from '../../foundation/contexts.js';
import { DraftBookController } from '../../feedback/draft-book-controller.js';
import type { DraftBook } from '../../feedback/draft-book.js';
import { pathOfDraft } from '../draft-keys.js';
import { browserDraftStorage } from '../../feedback/draft-storage.js';
import { KitElement } from '../../foundation/kit-element.js';
import { Provided } from '../../foundation/provided.js';
import { OutboxController } from '../outbox-controller.js';
import { noticeStrings } from './strings.js';
import { noticeStyles } from './styles.js';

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
  static override styles: CSSResultGroup = [KitElement.styles, noticeStyles];

  /** The session whose drafts to offer. */
  @property({ attribute: 'session-id' }) sessionId = '';

  @state() private discarded: DraftEntry[] | undefined;

  readonly #client = new Provided(this, hostContext);
  readonly #drafts = new Provided(this, draftsContext);
  readonly #books = new DraftBookController(this);
  readonly #outbox = new OutboxController(this);
  readonly #copier = new CopyController(this);
  #undoTimer: ReturnType<typeof setTimeout> | undefined;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#endUndo();
  }

  protected override willUpdate(): void {
    if (!this.isConnected) return;
    const scope = this.sessionId;
    const client = this.#client.value;
    const storage = this.#drafts.value ?? browserDraftStorage;
    if (this.#books.follow(scope ? { scope, client, storage } : undefined)) this.#endUndo();
    if (this.#outbox.follow(client, scope)) void this.#outbox.outbox?.flush();
  }

  protected override render(): TemplateResult | typeof nothing {
    const { book } = this.#books;
    if (!book) return nothing;
    const strings = this.translateWith(noticeStrings);
    const plans = book.keys.filter((key) => kindOfDraft(key) === 'plan' && !isEmptyFeedback(book.feedback(key)));
    const hasNamesake = (plan: string): boolean =>
      plans.some((other) => other !== plan && pathOfDraft(other) === pathOfDraft(plan));
    const unrecorded = this.#outbox.outbox?.problem;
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

  #endUndo(): void {
    this.discarded = undefined;
    clearTimeout(this.#undoTimer);
  }

  async #discard(book: DraftBook, plan: string): Promise<void> {
    this.discarded = book.snapshot(plan);
    book.clear(this.discarded);
    clearTimeout(this.#undoTimer);
    this.#undoTimer = setTimeout(() => this.#endUndo(), UNDO_MS);
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>('.undo')?.focus();
  }

  #restore(book: DraftBook): void {
    for (const { plan, id, value } of this.discarded ?? []) book.write(plan, id, value);
    this.#endUndo();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'plan-draft-notice': PlanDraftNotice;
  }
}
