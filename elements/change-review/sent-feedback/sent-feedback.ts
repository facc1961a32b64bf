import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { Anchor, Feedback, FeedbackComment } from '../../../host/contract/feedback/comments.js';
import type { MessageSubjectKind } from '../../../host/contract/feedback/subjects.js';
import { invisibleRuns, standInFor } from '../../../host/contract/invisible.js';
import { icon } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { sentStrings } from './strings.js';
import { sentStyles } from './styles.js';

/** More than this start folded. */
const FIRST_COMMENTS = 8;

type Strings = (typeof sentStrings)['en'];

/** The agent was given these characters, so the person sees them too. */
function madeVisible(text: string): string {
  let shown = '';
  let offset = 0;
  for (const { index, characters } of invisibleRuns(text)) {
    shown += text.slice(offset, index) + Array.from(characters, standInFor).join('');
    offset = index + characters.length;
  }
  return shown + text.slice(offset);
}

function partOf({ criterion, whole, document, lines }: Anchor, strings: Strings): string {
  if (criterion) return strings.criterion;
  return whole ? strings.whole[document ? 'document' : 'subject'] : strings.lines(...lines);
}

function renderComment({ kind, text, anchor, orphaned }: FeedbackComment, strings: Strings): TemplateResult {
  const { document, quote } = anchor;
  const place = [
    partOf(anchor, strings),
    document?.side === 'before' && strings.sideBefore,
    orphaned && strings.earlierVersion,
  ];
  const code = document ? 'code' : '';
  return html`
    <li class=${kind}>
      <div class="place muted">
        ${kind === 'comment' ? nothing : html`<strong>${strings.kinds[kind]}</strong>`}
        ${document && html`<bdi>${madeVisible(document.path)}</bdi>`}
        <span>${place.filter(Boolean).join(' ')}</span>
      </div>
      ${quote && html`<blockquote class=${code}>${madeVisible(quote)}</blockquote>`}
      ${text && html`<p class=${kind === 'replace' ? code : ''}>${madeVisible(text)}</p>`}
    </li>
  `;
}

/**
 * Feedback that was sent, as a card for a transcript: each comment's place, quote and words. All of it stays text.
 *
 * @tag sent-feedback
 * @csspart card - The card.
 */
export class SentFeedback extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, sentStyles];

  /** What the feedback was about: `changes` or `reply`. */
  @property() kind: MessageSubjectKind = 'changes';

  /** The comments and the overall note. Without them it shows nothing. */
  @property({ attribute: false }) feedback: Feedback | undefined;

  @state() private isUnfolded = false;

  protected override render(): TemplateResult | typeof nothing {
    if (!this.feedback) return nothing;
    const strings = this.translateWith(sentStrings);
    const { comments, note } = this.feedback;
    const { isUnfolded } = this;
    const title = strings.titles[this.kind === 'reply' ? 'reply' : 'changes'];
    const overall = html`<li>
      <div class="place muted">${strings.overallNote}</div>
      <p>${madeVisible(note)}</p>
    </li>`;
    const fold = html`<button class="quiet" aria-expanded=${isUnfolded} @click=${() => (this.isUnfolded = !isUnfolded)}>
      ${isUnfolded ? strings.showFewer : strings.showAll(comments.length)}
    </button>`;
    return html`
      <div class="card" part="card" role="group" lang=${this.language} aria-label=${title}>
        <div class="title">
          ${icon('comment')}${title}
          ${comments.length > 0 ? html`<span class="muted">${strings.count(comments.length)}</span>` : nothing}
        </div>
        <ul>
          ${(isUnfolded ? comments : comments.slice(0, FIRST_COMMENTS)).map((one) => renderComment(one, strings))}
          ${note.trim() && overall}
        </ul>
        ${comments.length > FIRST_COMMENTS ? fold : nothing}
      </div>
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'sent-feedback': SentFeedback;
  }
}
