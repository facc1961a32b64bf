import { html, nothing, type CSSResultGroup, type PropertyValues, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { Feedback } from '../../host/contract/feedback/comments.js';
import type { DraftEntry } from '../../host/contract/feedback/drafts.js';
import { CopyController } from '../foundation/clipboard.js';
import { KitElement } from '../foundation/kit-element.js';
import type { DraftBook } from './draft-book.js';
import { draftNoticeStrings } from './draft-notice-strings.js';
import { noticeStyles } from './draft-notice-styles.js';
import { isOutgoing } from './outgoing-drafts.js';
import { SharedBookController } from './shared-book.js';

const UNDO_MS = 15_000;

/** How one unsent draft is offered. */
export interface DraftRow {
  key: string;
  words: string;
  title?: string;
  /** Whether its first words are needed to tell it from another. */
  needsExcerpt: boolean;
  asMarkdown: (feedback: Feedback) => string;
  /** Before Copy and Discard. */
  action?: unknown;
}

function excerptOf({ comments: [first], note }: Feedback): string {
  return first ? first.text || first.anchor.quote : note;
}

/** A row for each unsent draft of a session, from which it can be copied, or discarded and brought back. */
export abstract class DraftNotice extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, noticeStyles];

  /** The session whose drafts to offer. */
  @property({ attribute: 'session-id' }) sessionId = '';

  @state() private discarded: DraftEntry[] | undefined;

  protected readonly drafts = new SharedBookController(this);
  readonly #copier = new CopyController(this);
  #undoTimer: ReturnType<typeof setTimeout> | undefined;

  /** Picks its own from the keys of all the session's unsent drafts. */
  protected abstract rowsOf(keys: string[]): DraftRow[];

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#endUndo();
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('sessionId')) this.#endUndo();
  }

  protected override render(): TemplateResult | typeof nothing {
    const { book, unsent } = this.drafts;
    if (!book) return nothing;
    const strings = this.translateWith(draftNoticeStrings);
    const rows = this.rowsOf(unsent.filter((key) => !isOutgoing({ book, key })));
    const row = ({ key, words, title, needsExcerpt, asMarkdown, action }: DraftRow): TemplateResult => html`
      <div class="row">
        <span title=${title || nothing}>
          ${words} ${needsExcerpt ? html`<span class="excerpt muted">${excerptOf(book.feedback(key))}</span>` : nothing}
        </span>
        ${action}
        <button class="quiet" @click=${() => this.#copier.copy(asMarkdown(book.feedback(key)))}>
          ${strings[this.#copier.state]}
        </button>
        <button class="quiet" @click=${() => this.#discard(book, key)}>${strings.discard}</button>
      </div>
    `;
    const undo = html`<div class="row" role="status">
      <span>${strings.discarded}</span>
      <button class="undo quiet" @click=${() => this.#restore(book)}>${strings.undo}</button>
    </div>`;
    return html`
      ${book.risk && rows.length > 0 ? html`<div class="notice" role="status">${strings.risks[book.risk]}</div>` : nothing}
      ${rows.map(row)} ${this.discarded && undo}
    `;
  }

  #endUndo(): void {
    this.discarded = undefined;
    clearTimeout(this.#undoTimer);
  }

  async #discard(book: DraftBook, key: string): Promise<void> {
    this.discarded = book.snapshot(key);
    book.clear(this.discarded);
    this.drafts.changed();
    clearTimeout(this.#undoTimer);
    this.#undoTimer = setTimeout(() => this.#endUndo(), UNDO_MS);
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>('.undo')?.focus();
  }

  #restore(book: DraftBook): void {
    for (const { plan, id, value } of this.discarded ?? []) book.write(plan, id, value);
    this.drafts.changed();
    this.#endUndo();
  }
}
