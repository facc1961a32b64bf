import { html, nothing, type CSSResultGroup, type PropertyValues, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { OpenQuestion } from '../../../host/contract/answer.js';
import type { PlanRecord } from '../../../host/contract/plans/records.js';
import { browserDraftStorage } from '../../feedback/draft-storage.js';
import { renderHelp } from '../../feedback/views/help.js';
import { renderRail } from '../../feedback/views/rail.js';
import { draftsContext, hostContext } from '../../foundation/contexts.js';
import { DefaultAction } from '../../foundation/default-action.js';
import { KitElement } from '../../foundation/kit-element.js';
import { Provided } from '../../foundation/provided.js';
import { worded } from '../../foundation/worded.js';
import { providePlace } from '../../markdown/files/place.js';
import { recordStrings } from '../record-strings.js';
import { RevisionWatcher } from './controllers/revision-watcher.js';
import { PanelModel } from './panel-model.js';
import { renderPastHeader } from './past/header.js';
import { OpenedPlan } from './past/opened-plan.js';
import { PastController } from './past/past-controller.js';
import { renderPastRail } from './past/rail.js';
import { readingKeys } from './past/view.js';
import { panelStrings } from './strings.js';
import { panelStyles } from './styles/index.js';
import { renderHeader, renderToolbar } from './views/header.js';
import { renderPlanNotices } from './views/notices.js';
import { renderOtherPlans } from './views/other-plans.js';
import { renderOutline } from './views/outline.js';
import { renderPlanSheet } from './views/plan-sheet.js';

/** Firefox would press the focused button, which opens the panel for a second press to decide. */
function ignoreSendKey(event: KeyboardEvent): void {
  if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) event.preventDefault();
}

/**
 * Lets a person read a plan, comment on its passages, see what changed since earlier rounds, and decide.
 * Works from `markdown` alone. With a provided host it also reads files and keeps rounds and a draft backup.
 * With a `record` it is read-only, and shows a plan that was reviewed. With no plan at all, it shows the one that a
 * `plan-open` from an element beside it asks for.
 *
 * @tag plan-review-panel
 * @fires {PlanDecisionEvent} plan-decision - The person accepted the plan or asked for a revision.
 * @fires {PlanCloseEvent} plan-close - The person closed the review without answering.
 * @fires {PlanOpenEvent} plan-open - The person chose "All plans".
 * @slot context - Shown below the comments, such as an inline `requirements-card`.
 * @csspart document - The rendered plan.
 * @csspart changes - The rendered comparison with an earlier round.
 * @cssprop [--review-kit-panel-height=min(80vh, 760px)] - The panel's height.
 */
export class PlanReviewPanel extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, panelStyles];

  /** The plan. Setting a revised text starts the next round, and an unrelated one starts at round 1. */
  @property() markdown = '';

  /** The plan's file. The host reads it if `markdown` is empty. After Revise, the next round starts when it changes. */
  @property() path = '';

  /** With `path`, names the draft and the rounds. Without one, the draft belongs to the plan's text. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /**
   * What the agent wrote with this version, in Markdown. Its answers to comments go under those comments. Set it with each
   * version. After feedback, another message starts the next round even if `markdown` is the same. In DSH the host reads it.
   */
  @property() message = '';

  /** A line about the plan, shown in the header. */
  @property() heading = '';

  /** The label of the option that accepts. Sent back verbatim. */
  @property({ attribute: 'accept-label' }) acceptLabel = 'Accept plan';

  /** The label of the option that asks for a revision. Sent back verbatim. */
  @property({ attribute: 'revise-label' }) reviseLabel = 'Revise plan';

  /** The question that the host's agent is waiting on. Its labels become the buttons, and the host delivers whatever its answer cannot hold. */
  @property({ attribute: false }) question: OpenQuestion | undefined;

  /** Whether the panel fills the window. */
  @property({ type: Boolean, reflect: true }) expanded = false;

  /** Whether only the header shows. Nothing typed is lost, and the next plan opens the panel again. */
  @property({ type: Boolean, reflect: true }) collapsed = false;

  /** Whether the panel is the whole page: as high as the window, with no border and nothing to expand into. */
  @property({ type: Boolean, attribute: 'fills-page', reflect: true }) fillsPage = false;

  /** Whether the panel takes focus when it appears, unless the person is writing, and gives it back when it goes. */
  @property({ type: Boolean, attribute: 'takes-focus' }) takesFocus = false;

  /** With `takesFocus`: whether it takes the place of a box that the person is writing in. Keys then do nothing until they stop. */
  @property({ type: Boolean }) interrupts = false;

  /** A plan that was reviewed, as `plans/history` gives it. The panel is then read-only, and touches no draft or round. */
  @property({ attribute: false }) record: PlanRecord | undefined;

  /** With `record`: the round on screen, from 1, or 0 for the last. It follows the person's choice. */
  @property({ type: Number }) round = 0;

  /** With `record`: whether the agent is waiting for an answer on its last round. */
  @property({ type: Boolean }) waiting = false;

  /** With `record`: whether to offer "All plans". */
  @property({ type: Boolean, attribute: 'with-back' }) withBack = false;

  readonly #past = new PastController(this);
  readonly #client = new Provided(this, hostContext);
  readonly #drafts = new Provided(this, draftsContext);
  readonly #model = new PanelModel(this);
  readonly #opened = new OpenedPlan(
    this,
    () => this.#client.value,
    () => this.#frame?.focus(),
  );
  readonly #onCorrect = new DefaultAction(this, 'requirements-correct', {
    accepts: (event) => event.composedPath().includes(this),
    act: ({ detail }) => this.addToNote(detail.text),
  });

  constructor() {
    super();
    providePlace(this, () => this.#opened.record?.path ?? this.path);
    new RevisionWatcher(this, this.#model.plan, () => this.reload());
  }

  /** Resolves once the plan, its rounds and its draft have loaded, and the whole plan is in the DOM. */
  get renderComplete(): Promise<void> {
    const { subject, session, surface } = this.#model;
    return (async () => {
      await this.updateComplete;
      await subject.loaded;
      await this.updateComplete;
      await subject.draftHome.loaded;
      await this.updateComplete;
      await session.placed;
      await this.updateComplete;
      await surface.view?.renderComplete;
      await this.updateComplete;
    })();
  }

  /** Adds to the overall note, keeping what it holds, and moves focus there. */
  addToNote(text: string): void {
    const { session, feedback } = this.#model;
    this.#onCorrect.standDown();
    session.draft.appendNote(text);
    this.collapsed = false;
    void feedback.focus('note');
  }

  /** Reads `path` again, for when the agent asks anew about a file that it has not changed, or that was accepted. */
  reload(): void {
    this.#startOver();
    this.#model.plan.reload();
  }

  get #frame(): HTMLElement | null {
    return this.renderRoot.querySelector('.frame');
  }

  protected override firstUpdated(): void {
    if (this.takesFocus) this.#model.feedback.keeper.takeIfFree(this.interrupts);
  }

  protected override willUpdate(): void {
    const { subject, session } = this.#model;
    // A removed attribute gives null, and a framework may give undefined.
    const input = {
      markdown: this.markdown || '',
      message: this.message || '',
      path: this.path || '',
      sessionId: this.sessionId || '',
      client: this.#client.value,
    };
    const past = this.#past.follow(this.record ?? this.#opened.record, input.client);
    const readOnly = past && { markdown: '', path: '', sessionId: '', client: undefined, past };
    subject.follow(readOnly ?? input, this.#drafts.value ?? browserDraftStorage, () => this.#startOver());
    // The rail turns inert while an answer is on its way, which would drop focus to the page.
    if (!past && session.sender.isLocked && this.shadowRoot?.activeElement?.closest('.rail, .notices'))
      this.#frame?.focus({ preventScroll: true });
  }

  protected override updated(changed: PropertyValues): void {
    super.updated(changed);
    const frame = this.#frame;
    // The top layer escapes ancestors that clip or contain fixed positioning, as DSH's composer does.
    if (this.expanded && frame?.isConnected && !frame.matches(':popover-open')) frame.showPopover();
  }

  protected override render(): TemplateResult {
    const model = this.#model;
    const { feedback, keyboard } = model;
    const strings = this.translateWith(panelStrings);
    const { heading, path, expanded } = this;
    const subtitle = [heading, path].filter(Boolean).join(' · ');
    const belowComments = html`${renderOtherPlans(model, strings)}<slot name="context"></slot>`;
    const { plan } = this.#past;
    const past = plan && { model, past: this.#past, plan, strings, words: this.translateWith(recordStrings) };
    const keys = past ? { shortcuts: readingKeys(keyboard.shortcuts) } : keyboard;
    return html`
      <div
        class="frame"
        tabindex="-1"
        lang=${this.language}
        role=${expanded ? 'dialog' : 'region'}
        aria-modal=${expanded ? 'true' : nothing}
        aria-label=${strings.title}
        popover=${expanded ? 'manual' : nothing}
        @keydown=${this.collapsed ? ignoreSendKey : keyboard}
        @pointerdown=${feedback.onOtherInput}
        @wheel=${feedback.onOtherInput}
      >
        ${this.#renderFocusGuard('last')}
        ${past ? renderPastHeader(past) : [renderHeader(model, subtitle, strings), renderPlanNotices(model, strings)]}
        ${this.#renderOpenFailure()} ${renderToolbar(model, strings)}
        <div class="body">
          ${renderOutline(model, strings)} ${renderPlanSheet(model, strings)}
          ${past ? renderPastRail(past) : renderRail(feedback, strings, belowComments)}
          ${renderHelp(feedback, keys, strings)}
        </div>
        ${this.#renderFocusGuard('first')}
      </div>
    `;
  }

  #renderOpenFailure(): TemplateResult | typeof nothing {
    const { failure } = this.#opened;
    if (!failure) return nothing;
    const words = worded(failure, this.translateWith(recordStrings).listFailed);
    return html`<div class="notices" role="alert"><div class="notice error">${words}</div></div>`;
  }

  #startOver(): void {
    this.#model.decision.startOver();
    if (this.hasUpdated) this.collapsed = false;
  }

  /** While the panel covers the page, Tab goes round inside it. */
  #renderFocusGuard(wrapTo: 'first' | 'last'): TemplateResult | typeof nothing {
    const wrap = (): void => {
      const stops = this.renderRoot.querySelectorAll<HTMLElement>(
        '.header button, .scroller, .rail:not([inert]) :is(button, textarea), .help button',
      );
      stops[wrapTo === 'first' ? 0 : stops.length - 1]?.focus();
    };
    return this.expanded ? html`<span class="visually-hidden" tabindex="0" @focus=${wrap}></span>` : nothing;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'plan-review-panel': PlanReviewPanel;
  }
}
