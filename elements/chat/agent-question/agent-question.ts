import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property, query, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { encodeDecision, type Answer } from '../../../host/contract/answer.js';
import type { OpenAsk } from '../../../host/contract/chat/index.js';
import type { QuestionCard } from '../../../host/contract/clarify/index.js';
import type { PlanQuestion } from '../../../host/contract/plans/question.js';
import { ActionController } from '../../foundation/action-controller.js';
import { DefaultAction } from '../../foundation/default-action.js';
import { dockRowStyles } from '../../foundation/dock-styles.js';
import { isComposing } from '../../foundation/focus.js';
import { swallowRestOfGesture } from '../../foundation/gesture.js';
import { iconButton } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { dispatchAndWait } from '../../foundation/kit-event.js';
import { QueryController } from '../../foundation/query-controller.js';
import { TextBoxSizer } from '../../foundation/text-box-sizer.js';
import { worded } from '../../foundation/worded.js';
import type { PlanCloseEvent, PlanDecisionEvent } from '../../plans/events.js';
import type { PlanReviewPanel } from '../../plans/plan-review-panel/plan-review-panel.js';
import { QuestionAnswerEvent, QuestionDismissEvent } from '../events.js';
import { FeaturesController } from '../features-controller.js';
import { AnswerDraft, isGiven } from './answer-draft.js';
import { CardReporter } from './card-reporter.js';
import { renderQuestion } from './question-view.js';
import { questionStrings, type QuestionStrings } from './strings.js';
import { questionStyles } from './styles.js';

/**
 * What the agent is waiting on: its plan, in a `plan-review-panel`, or its questions with their options. Shows nothing
 * while it waits on neither. A host from `createChat` supplies them and takes the answer.
 *
 * @tag agent-question
 * @fires {QuestionAnswerEvent} question-answer - The person answered, or decided on the plan.
 * @fires {QuestionDismissEvent} question-dismiss - The person closed it without answering.
 * @csspart card - The card that holds the questions.
 * @csspart document - The rendered plan.
 * @csspart changes - The plan's comparison with an earlier round.
 * @cssprop [--review-kit-panel-height=min(80vh, 760px)] - The plan's height, and the card's greatest.
 */
export class AgentQuestion extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, dockRowStyles, questionStyles];

  /** The session. With a provided host, the questions are the host's. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** The questions or the plan, in place of the host's. Answering clears it. */
  @property({ attribute: false }) ask: OpenAsk | undefined;

  /** The draft that the person tried to send with no answer. */
  @state() private triedEmpty: AnswerDraft | undefined;

  @query('plan-review-panel') private readonly panel!: PlanReviewPanel | null;

  readonly #asks = new QueryController(this, 'chat/asks', { given: () => this.ask && { asks: [this.ask] } });
  readonly #features = new FeaturesController(this);
  readonly #sending = new ActionController(this, { scope: () => this.#shown?.id });
  readonly #reporter = new CardReporter(this, () => ({
    client: this.#features.isOn('clarify') ? this.#asks.client : undefined,
    draft: this.#draft,
  }));
  readonly #startsWide = innerWidth >= 900;
  #lastDraft: AnswerDraft | undefined;

  constructor() {
    super();
    this.addController(new TextBoxSizer(this));
    // While a plan waits, the agent reads the feedback on it and no message.
    new DefaultAction(this, 'requirements-correct', {
      accepts: ({ detail }) => detail.sessionId === this.sessionId && this.panel !== null,
      act: ({ detail }) => this.panel?.addToNote(detail.text),
    });
  }

  /** What the person has chosen or typed and not yet sent, as `clarify-waiting` takes it. */
  readCard(): QuestionCard | undefined {
    return this.#reporter.card;
  }

  get #shown(): OpenAsk | undefined {
    return this.#asks.value?.asks[0];
  }

  get #draft(): AnswerDraft | undefined {
    const ask = this.#shown;
    if (!ask || ask.plan) return undefined;
    if (this.#lastDraft?.ask.id !== ask.id || (this.ask && this.ask !== this.#lastDraft.ask))
      this.#lastDraft = new AnswerDraft(this.sessionId, ask);
    return this.#lastDraft;
  }

  protected override render(): TemplateResult {
    const strings = this.translateWith(questionStrings);
    const ask = this.#shown;
    const draft = this.#draft;
    const view = ask?.plan ? this.#renderPlan(ask, ask.plan) : draft && this.#renderCard(draft, strings);
    // The live region is always there, since one that arrives with its text is often not read out.
    return html`
      <span class="visually-hidden" role="status">${draft ? strings.title(draft.ask.questions.length) : nothing}</span>
      ${view ? keyed(ask?.id, view) : this.#renderReadFailure(strings)}
    `;
  }

  #renderReadFailure(strings: QuestionStrings): TemplateResult | typeof nothing {
    // An unreachable host too: the agent may be waiting, and nothing else in a chat page says so.
    const { failure } = this.#asks;
    if (!failure) return nothing;
    return html`
      <div class="dock-row notice error" role="alert">
        <span class="words">${worded(failure, strings.readFailed)}</span>
        <button class="small" @click=${() => this.#asks.refresh()}>${strings.tryAgain}</button>
      </div>
    `;
  }

  #renderPlan(ask: OpenAsk, { markdown, path, heading, question, acceptLabel }: PlanQuestion): TemplateResult {
    const onDecision = (event: PlanDecisionEvent): void =>
      event.waitUntil(this.#send(ask, [encodeDecision(question, event.verdict, event.detail).answer]));
    const requirements = html`
      <requirements-card
        slot="context"
        inline
        .open=${this.#startsWide}
        .sessionId=${this.sessionId}
      ></requirements-card>
    `;
    return html`
      <plan-review-panel
        takes-focus
        exportparts="document, changes"
        accept-label=${acceptLabel ?? nothing}
        .sessionId=${this.sessionId}
        .markdown=${markdown}
        .path=${path}
        .heading=${heading}
        .question=${question}
        @plan-decision=${onDecision}
        @plan-close=${(event: PlanCloseEvent) => event.waitUntil(this.#send(ask))}
      >
        ${this.#features.isOn('requirements') ? requirements : nothing}
      </plan-review-panel>
    `;
  }

  #renderCard(draft: AnswerDraft, strings: QuestionStrings): TemplateResult {
    const { questions } = draft.ask;
    const { isBusy, failure } = this.#sending;
    const given = draft.answers.filter(isGiven).length;
    const hint =
      given === 0
        ? this.triedEmpty === draft && strings.needsAnswer
        : given < questions.length && strings.skips(questions.length - given);
    const submit = questions.length === 1 ? strings.submit : strings.submitAll;
    return html`
      <section
        part="card"
        class="card"
        lang=${this.language}
        aria-labelledby="title"
        @input=${() => this.requestUpdate()}
        @keydown=${(event: KeyboardEvent) => this.#onKey(event, draft)}
      >
        <div class="bar">
          <h2 id="title">${strings.title(questions.length)}</h2>
          ${iconButton('close', strings.dismiss, () => void this.#close(draft))}
        </div>
        <div class="questions">
          ${questions.map((question, index) => renderQuestion(question, index, { draft, strings, isLocked: isBusy }))}
        </div>
        ${failure ? html`<div class="failure notice error" role="alert">${worded(failure, strings.sendFailed)}</div>` : nothing}
        <div class="bar">
          <p class="muted" role="status">${hint || nothing}</p>
          <button class="primary" aria-disabled=${isBusy} @click=${() => this.#submit(draft)}>
            ${isBusy ? strings.sending : submit}
          </button>
        </div>
      </section>
    `;
  }

  #onKey(event: KeyboardEvent, draft: AnswerDraft): void {
    if (isComposing(event) || event.repeat || event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    void this.#submit(draft);
  }

  async #submit(draft: AnswerDraft): Promise<void> {
    const { answers } = draft;
    if (answers.some(isGiven)) await this.#close(draft, answers);
    else this.triedEmpty = draft;
  }

  async #close(draft: AnswerDraft, answers?: Answer[]): Promise<void> {
    // The agent's next question may come to lie under the pointer.
    swallowRestOfGesture();
    await this.#sending.run(async () => {
      await this.#send(draft.ask, answers);
      draft.forget();
    });
  }

  /** With no answers, it dismisses the questions. */
  async #send(ask: OpenAsk, answers?: Answer[]): Promise<void> {
    const address = { sessionId: this.sessionId, id: ask.id };
    if (answers) await this.#asks.send('chat/answer', { ...address, answers });
    else await this.#asks.send('chat/dismiss', address);
    await dispatchAndWait(
      this,
      answers ? new QuestionAnswerEvent({ ...address, answers }) : new QuestionDismissEvent(address),
    );
    if (this.ask === ask) this.ask = undefined;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'agent-question': AgentQuestion;
  }
}
