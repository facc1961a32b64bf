import { css, html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property, query, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { when } from 'lit/directives/when.js';
import type { QuestionCard } from '../../../host/contract/clarify/index.js';
import type { BranchOutcome } from '../../branches/events.js';
import type { RestoreOfferEvent } from '../../checkpoints/events.js';
import { DefaultAction } from '../../foundation/default-action.js';
import { dockRowStyles } from '../../foundation/dock-styles.js';
import { ownFailure, type Failure } from '../../foundation/failure.js';
import { KitElement } from '../../foundation/kit-element.js';
import { overhear } from '../../foundation/overhear.js';
import { QueryController } from '../../foundation/query-controller.js';
import { nextFrame } from '../../foundation/scheduling.js';
import { worded } from '../../foundation/worded.js';
import type { AgentQuestion } from '../agent-question/agent-question.js';
import { SessionChangeEvent } from '../events.js';
import { FeaturesController } from '../features-controller.js';
import { chatStrings } from '../strings.js';
import { addToComposer, findComposer, type Composer } from './composer.js';
import { UndoController } from './undo-controller.js';

/** After these, the control that had focus may be gone. */
const ENDINGS = [
  'question-answer',
  'question-dismiss',
  'clarify-defaults',
  'memory-answer',
  'memory-dismiss',
  'review-decide',
  'restore-close',
  'branch-notice-close',
] as const;

/**
 * All that belongs above a session's composer: the agent's plan or questions, a note, memories to approve, how a review
 * ended, unsent feedback, a branch's files and Undo restore. It takes no room while there is none. It needs a host from
 * `createChat`, and `review-kit-dialogs` shows what it opens.
 *
 * @tag review-kit-dock
 * @fires {SessionChangeEvent} session-change - The session was first read, has other messages than before, or its agent started or stopped.
 * @fires {SessionOpenEvent} session-open - The person paged away from a branch that has no turn of its own.
 * @cssprop [--review-kit-panel-height=min(62dvh, 820px)] - The height of a plan, and the greatest of a card of questions.
 */
export class ReviewKitDock extends KitElement {
  static override styles: CSSResultGroup = [
    KitElement.styles,
    dockRowStyles,
    css`
      :host {
        display: block;
        --_panel-height: var(--review-kit-panel-height, min(62dvh, 820px));
        --review-kit-note-gap: 6px;
      }
      agent-question {
        --review-kit-panel-height: var(--_panel-height);
      }
      .row {
        display: flex;
        justify-content: flex-end;
        --_waiting-gap: 6px;
      }
    `,
  ];

  /** The session on screen. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /**
   * The id of the `textarea` or `input` in which the person writes. A note to discuss, a correction of the requirements
   * and a branch's unsent message are added to it, and it gets focus when a card goes. For another kind of editor,
   * handle `note-chat` and `requirements-correct`.
   */
  @property() composer = '';

  @state() private hasOffer = false;

  @query('agent-question') private readonly question!: AgentQuestion | null;

  readonly #features = new FeaturesController(this);
  readonly #session = new QueryController(this, 'chat/session');
  readonly #candidates = new QueryController(this, 'memory-candidates', {
    input: () => this.#features.inputFor('memory', this.sessionId),
  });
  readonly #undo = new UndoController(this, this.#features);

  /** By session, what each new branch has to tell the person, until they have read it. */
  readonly #arrivals = new Map<string, BranchOutcome>();
  #newBranch: BranchOutcome | undefined;
  #announced: string | undefined;

  constructor() {
    super();
    overhear(this, 'branch-created', ({ detail }) => {
      this.#arrivals.set(detail.sessionId, detail);
      this.#newBranch = detail;
    });
    for (const type of ENDINGS) this.addEventListener(type, () => void this.#rescueFocus());
    new DefaultAction(this, 'note-chat', {
      // A page may show two conversations, and only one with a composer.
      accepts: (event) => this.#composer !== undefined && this.#isAboutSession(event),
      act: (event) => event.waitUntil(Promise.resolve(this.#addToComposer(event.detail.text))),
    });
    new DefaultAction(this, 'requirements-correct', {
      // A waiting plan takes the correction first.
      rank: 1,
      accepts: ({ detail }) => detail.sessionId === this.sessionId,
      act: ({ detail }) => this.#addToComposer(detail.text),
    });
  }

  get #composer(): Composer | undefined {
    return findComposer(this, this.composer);
  }

  protected override updated(): void {
    this.#announceChange();
    const branch = this.#newBranch;
    if (branch?.sessionId !== this.sessionId) return;
    this.#newBranch = undefined;
    if (branch.held) this.#addToComposer(branch.text);
    void this.#rescueFocus();
  }

  protected override render(): unknown {
    const { sessionId: id } = this;
    const offersFiles = this.#features.isOn('checkpoints') && this.#features.isOn('branches');
    // The offer outlasts a change of session, from which it learns where the person came from.
    return html`
      ${id ? keyed(id, this.#renderNews(id)) : nothing}
      <restore-offer
        .sessionId=${offersFiles ? id : ''}
        @restore-offer=${({ detail }: RestoreOfferEvent) => (this.hasOffer = detail.isShown)}
      ></restore-offer>
      ${id ? keyed(id, this.#renderCards(id)) : nothing}
    `;
  }

  #renderNews(id: string): TemplateResult {
    const features = this.#features;
    const session = this.#session.value;
    const outcome = this.#arrivals.get(id);
    const noteWaits = Boolean(session?.asks[0] ?? this.#candidates.value?.offer) || this.hasOffer;
    // A branch that has no turn of its own yet still needs its way back.
    const nextTurn =
      session && !session.isRunning && features.isOn('branches') && (session.turns.at(-1)?.number ?? 0) + 1;
    return html`
      <div class="row">
        ${when(nextTurn, () => html`<branch-pager .sessionId=${id} .turn=${nextTurn}></branch-pager>`)}
        ${when(features.isOn('clarify'), () => html`<clarify-waiting .sessionId=${id} .readCard=${this.#readCard}></clarify-waiting>`)}
      </div>
      ${when(features.isOn('observer'), () => html`<ysk-note .sessionId=${id} .waits=${noteWaits}></ysk-note>`)}
      ${when(outcome, () => html`<branch-notice .outcome=${outcome} @branch-notice-close=${() => this.#arrivals.delete(id)}></branch-notice>`)}
    `;
  }

  #renderCards(id: string): TemplateResult {
    const features = this.#features;
    const session = this.#session.value;
    const failure = ownFailure(this.#session.failure);
    return html`
      ${failure ? this.#renderUnread(failure) : nothing} ${this.#undo.render()}
      ${when(session && !session.asks[0]?.plan, () => html`<plan-draft-notice .sessionId=${id}></plan-draft-notice>`)}
      <feedback-draft-notice .sessionId=${id} .copyOnly=${!features.isOn('changeReview')}></feedback-draft-notice>
      ${when(features.isOn('reviews'), () => html`<review-notice .sessionId=${id}></review-notice>`)}
      ${when(features.isOn('memory'), () => html`<memory-candidates .sessionId=${id}></memory-candidates>`)}
      <agent-question .sessionId=${id}></agent-question>
    `;
  }

  #renderUnread(failure: Failure): TemplateResult {
    const strings = this.translateWith(chatStrings);
    return html`
      <div class="dock-row notice error" role="alert" lang=${this.language}>
        <span class="words">${worded(failure, strings.unread)}</span>
        <button class="small" @click=${() => this.#session.refresh()}>${strings.tryAgain}</button>
      </div>
    `;
  }

  #isAboutSession(event: Event): boolean {
    const { sessionId } = event.composedPath()[0] as { sessionId?: string };
    return !sessionId || sessionId === this.sessionId;
  }

  readonly #readCard = (): QuestionCard | undefined => this.question?.readCard();

  #announceChange(): void {
    const { sessionId } = this;
    const session = this.#session.value;
    const { isRunning = false, revision, messages = [] } = session ?? {};
    const state = session && JSON.stringify([sessionId, isRunning, revision, messages.length, messages.at(-1)?.id]);
    if (state === this.#announced) return;
    this.#announced = state;
    if (session) this.dispatchEvent(new SessionChangeEvent({ sessionId, isRunning }));
  }

  #addToComposer(text: string): void {
    const composer = this.#composer;
    if (composer) addToComposer(composer, text);
  }

  async #rescueFocus(): Promise<void> {
    this.requestUpdate();
    await nextFrame();
    if (document.activeElement === document.body) this.#composer?.focus();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'review-kit-dock': ReviewKitDock;
  }
}
