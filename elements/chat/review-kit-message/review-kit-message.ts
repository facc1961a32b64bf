import { html, nothing, type CSSResultGroup, type PropertyValues, type TemplateResult } from 'lit';
import { property, query } from 'lit/decorators.js';
import { when } from 'lit/directives/when.js';
import type { ChatMessageState, ChatTurnState } from '../../../host/contract/chat/index.js';
import type { RestoreTarget } from '../../../host/contract/checkpoints/restores.js';
import { indexAt } from '../../../host/contract/text.js';
import { isRestoreDismissed } from '../../checkpoints/dismissed-restores.js';
import { restoresIn } from '../../checkpoints/receipts.js';
import { canRestore, marksOf } from '../../checkpoints/turn-marks.js';
import { DefaultAction } from '../../foundation/default-action.js';
import { KitElement } from '../../foundation/kit-element.js';
import { overhear } from '../../foundation/overhear.js';
import { QueryController } from '../../foundation/query-controller.js';
import type { EvidenceOpenEvent } from '../../observer/events.js';
import { FeaturesController } from '../features-controller.js';
import { chatStrings } from '../strings.js';
import { recheck } from './recheck.js';
import { messageStyles } from './styles.js';

/** Where a message stands in its turn. */
interface Standing {
  message: ChatMessageState;
  turn: ChatTurnState;
  /** It is the person's, and began the turn. */
  isPrompt: boolean;
  /** It carries the controls of a turn that is over: the last reply does, or the prompt where there is none. */
  isEnd: boolean;
}

/**
 * Wraps one message of a conversation, and puts under it what belongs there: Edit and the pager under the person's, and
 * Comment, Restore, Retry and the turn's changes under the last reply of a turn. It shows sent feedback as a card and a
 * message of the kit's as one line, and it is where a note's evidence leads. It needs a host from `createChat`, and
 * `review-kit-dialogs` shows what it opens.
 *
 * @tag review-kit-message
 * @slot - The message, as the application draws it.
 * @csspart actions - The row of buttons.
 * @fires {SessionOpenEvent} session-open - The person chose another version of the turn.
 */
export class ReviewKitMessage extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, messageStyles];

  /** The session that holds the message. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** The message's place among all that the application's `read` returns, from 0. */
  @property({ type: Number }) index = 0;

  @query('.content') private readonly content!: HTMLElement | null;

  readonly #features = new FeaturesController(this);
  readonly #session = new QueryController(this, 'chat/session');
  readonly #branches = new QueryController(this, 'branches', {
    input: () => this.#features.inputFor('branches', this.sessionId),
  });
  readonly #checkpoints = new QueryController(this, 'checkpoints', {
    input: () => this.#features.inputFor('checkpoints', this.sessionId),
  });
  readonly #restores = new QueryController(this, 'checkpoints/restores', {
    input: () => this.#features.inputFor('checkpoints', this.sessionId),
  });
  readonly #feedback = new QueryController(this, 'feedback/messages', {
    input: () => this.#features.inputFor('changeReview', this.sessionId),
  });

  constructor() {
    super();
    overhear(this, 'restore-close', () => this.requestUpdate());
    new DefaultAction(this, 'evidence-open', {
      accepts: ({ detail: { sessionId, place } }) =>
        sessionId === this.sessionId && place.kind !== 'changes' && place.turn === this.#standing?.turn.number,
      rank: (event) => this.#distanceFrom(event),
      act: (event) => event.waitUntil(this.#mark()),
    });
  }

  override disconnectedCallback(): void {
    this.#recheck();
    super.disconnectedCallback();
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (this.hasUpdated && changed.has('index')) this.#recheck();
  }

  /** The application may have deleted messages, so that each index now means another. */
  #recheck(): void {
    const { client } = this.#session;
    if (client) recheck(client, this.sessionId);
  }

  /** The page may not draw the message that is quoted. The nearest before it then stands in, or else the nearest after. */
  #distanceFrom({ detail: { place } }: EvidenceOpenEvent): number {
    const messages = this.#session.value?.messages ?? [];
    const quoted = messages.findLastIndex(({ id }) => 'messageId' in place && id === place.messageId);
    return this.index <= quoted ? quoted - this.index : messages.length + this.index;
  }

  get #standing(): Standing | undefined {
    const session = this.#session.value;
    const message = session?.messages[this.index];
    const turn = message && session.turns[indexAt(session.turns, message.turn, ({ number }) => number)];
    if (!turn || turn.number !== message.turn) return undefined;
    const isEnd = turn.state !== 'running' && message.id === (turn.replyId ?? turn.messageId);
    return { message, turn, isPrompt: message.id === turn.messageId, isEnd };
  }

  protected override render(): TemplateResult {
    const standing = this.#standing;
    return html`
      <div class="content">${this.#renderContent(standing?.message)}</div>
      ${standing?.isEnd ? this.#renderOutcome(standing.turn) : nothing}
      ${standing && (standing.isPrompt || standing.isEnd) ? this.#renderActions(standing) : nothing}
    `;
  }

  #renderContent(message: ChatMessageState | undefined): TemplateResult {
    const sent = this.#feedback.value?.messages.find(({ messageId }) => messageId === message?.id);
    if (sent) return html`<sent-feedback .kind=${sent.kind} .feedback=${sent.feedback}></sent-feedback>`;
    return message?.summary ? html`<p class="summary muted">${message.summary}</p>` : html`<slot></slot>`;
  }

  #renderOutcome({ number, isGuessed }: ChatTurnState): TemplateResult {
    const { sessionId } = this;
    if (isGuessed)
      return html`<p class="summary muted" lang=${this.language}>${this.translateWith(chatStrings).guessed}</p>`;
    return html`
      ${when(this.#features.isOn('changeReview'), () => html`<turn-changes .sessionId=${sessionId} .turn=${number}></turn-changes>`)}
      ${when(this.#checkpoints.value, () => html`<checkpoint-gap .sessionId=${sessionId} .turn=${number}></checkpoint-gap>`)}
    `;
  }

  #renderActions({ message, turn, isPrompt, isEnd }: Standing): TemplateResult {
    const { sessionId } = this;
    const { number, messageId } = turn;
    const canBranch = !turn.isGuessed && this.#branches.value?.fixedTurns.includes(number) === false;
    const canComment = message.id === turn.replyId && this.#features.isOn('changeReview');
    const hasPager = this.#features.isOn('branches') && (isPrompt || messageId === undefined);
    const restores = isEnd ? this.#restoreTargets(turn) : [];
    return html`
      <div part="actions" class="actions ${isPrompt ? 'own' : ''}">
        ${when(hasPager, () => html`<branch-pager .sessionId=${sessionId} .turn=${number}></branch-pager>`)}
        ${when(isPrompt && canBranch, () => html`<edit-message-button .sessionId=${sessionId} .messageId=${message.id}></edit-message-button>`)}
        ${when(canComment, () => html`<reply-comment-button .sessionId=${sessionId} .messageId=${message.id}></reply-comment-button>`)}
        ${restores.map((target) => html`<restore-button .target=${target}></restore-button>`)}
        ${when(isEnd && canBranch, () => html`<retry-button .sessionId=${sessionId} .turn=${number}></retry-button>`)}
      </div>
    `;
  }

  /** The last turn also keeps Undo within reach, once its card is dismissed. */
  #restoreTargets({ number: turn, isGuessed }: ChatTurnState): RestoreTarget[] {
    const { sessionId } = this;
    const checkpoints = this.#checkpoints.value;
    if (!checkpoints) return [];
    const targets: RestoreTarget[] =
      !isGuessed && canRestore(marksOf(checkpoints), turn) ? [{ kind: 'before', sessionId, turn }] : [];
    if (turn !== checkpoints.turns.at(-1)?.turn) return targets;
    const receipts = restoresIn(this.#restores.value?.restores ?? []);
    const standing = receipts.findLast(({ isUndone }) => !isUndone);
    const hasCard = standing !== undefined && standing === receipts.at(-1) && !isRestoreDismissed(standing.id);
    return standing && !hasCard ? [...targets, { kind: 'undo', sessionId, restoreId: standing.id }] : targets;
  }

  /** Outlines the message for as long as focus stays on it. */
  async #mark(): Promise<void> {
    await this.updateComplete;
    const { content } = this;
    if (!content) return;
    // A page folds a tool's call or result away.
    for (const folded of this.querySelectorAll('details')) folded.open = true;
    content.tabIndex = -1;
    content.addEventListener('blur', () => content.removeAttribute('tabindex'), { once: true });
    content.scrollIntoView({ block: 'center' });
    content.focus({ preventScroll: true });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'review-kit-message': ReviewKitMessage;
  }
}
