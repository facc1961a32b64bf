import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { ChangeLocation, ChangeScope } from '../../../host/contract/change-review/index.js';
import { renderHelp } from '../../feedback/views/help.js';
import { renderNotice, renderNotices } from '../../feedback/views/notices.js';
import { renderOverall } from '../../feedback/views/rail.js';
import { bringForward } from '../../foundation/bring-forward.js';
import { DefaultAction } from '../../foundation/default-action.js';
import { KitElement } from '../../foundation/kit-element.js';
import { spelledOut } from '../../markdown/code/visible-text.js';
import { providePlace } from '../../markdown/files/place.js';
import type { Criterion } from '../acceptance-criteria/criterion.js';
import type { ChangesOpenEvent } from '../open-events.js';
import { PanelModel } from './panel-model.js';
import type { GivenFile } from './source/change-source.js';
import { panelStrings, type PanelStrings } from './strings.js';
import { panelStyles } from './styles/index.js';
import { renderCriteria, renderCriterionCards } from './views/criteria.js';
import { renderFiles } from './views/files.js';
import { renderHeader, renderToolbar } from './views/header.js';
import { renderSkipped, renderState } from './views/remarks.js';
import { renderOutcomes, renderRounds } from './views/rounds.js';
import { renderTree } from './views/tree.js';

/**
 * Lets a person read what an agent changed, comment on its lines and files, see what became of earlier comments,
 * and revert. Works from `files` alone. With a provided host it shows a session's checkpoints, and sends the
 * feedback to its agent. It shows what a `changes-open` or an `evidence-open` from an element beside it asks for.
 *
 * @tag change-review-panel
 * @fires {FeedbackSendEvent} feedback-send - The person sent feedback on `files`. Pass its delivery to `waitUntil`.
 * @fires {ChangesRevertEvent} changes-revert - The person reverted one of `files` or a part of it, or undid that.
 * @fires {CriterionTickEvent} criterion-tick - The person ticked one of `criteria` off, or took that back.
 * @fires {ChangesCloseEvent} changes-close - The person closed the review.
 * @cssprop [--review-kit-panel-height=min(80vh, 760px)] - The panel's height.
 */
export class ChangeReviewPanel extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, panelStyles];

  /** The session whose changes the host gives. With `files` it only names the draft, which otherwise belongs to those files. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** Which of the session's turns to show: a turn's number, `session`, `since-approval` or `since-review`. */
  @property() scope: ChangeScope = 'session';

  /**
   * The changed files, in place of the host's: `{ path, before, after }` with the texts, and a side left out where
   * there was no file. Set the next list once the agent has worked on the feedback, and each comment shows its outcome.
   * A file that it leaves out counts as untouched.
   */
  @property({ attribute: false }) files: readonly GivenFile[] | undefined;

  /**
   * The acceptance criteria to stand beside the files, in place of the host's:
   * `{ id, text, isTicked, claim: { isMet, evidence, turn } }`. A claim says so if its turn is before a numeric `scope`.
   */
  @property({ attribute: false }) criteria: readonly Criterion[] | undefined;

  /** With `files`: what the agent said to the last feedback, in Markdown. Setting it also ends the wait for its turn. */
  @property() answer: string | undefined;

  /**
   * Where to take the person: `{ path, side, line, lastLine }`. The file is opened, and its lines are scrolled to,
   * picked and focused. Only `path` is needed, and `side` is `after` by default.
   */
  @property({ attribute: false }) location: ChangeLocation | undefined;

  /** `unified` or `split`. By default, what the person last chose in this browser. */
  @property() view: 'unified' | 'split' | undefined;

  /** Whether changes to whitespace alone are hidden. */
  @property({ type: Boolean, attribute: 'hide-whitespace' }) hideWhitespace = false;

  /** Whether the panel fills the box that it is in, with no border. Escape then closes it. */
  @property({ type: Boolean, attribute: 'fills-page', reflect: true }) fillsPage = false;

  /** Whether the panel takes focus when it appears. */
  @property({ type: Boolean, attribute: 'takes-focus' }) takesFocus = false;

  readonly #model = new PanelModel(this);

  constructor() {
    super();
    providePlace(this);
    new DefaultAction(this, 'changes-open', { act: ({ detail }) => this.#open(detail) });
    new DefaultAction(this, 'evidence-open', {
      accepts: ({ detail }) => detail.place.kind === 'changes',
      act: (event) => {
        const { sessionId, place } = event.detail;
        if (place.kind === 'changes') this.#open({ sessionId, scope: place.turn, location: place.location });
        event.waitUntil(this.updateComplete);
      },
    });
  }

  /** Resolves once the changes, the draft and the sent comments have loaded, and the files that are near are drawn. */
  get renderComplete(): Promise<void> {
    const model = this.#model;
    const steps = [
      () => model.source.settled(),
      () => model.list.viewport.filled,
      () => Promise.all([model.source.settled(), model.subject.draftHome.loaded, model.criteria.source.settled()]),
      () => model.subject.tracker.settled,
      // A card may be looked for on one side of its diff, and then on the other.
      () => model.subject.tracker.settled,
      () => model.list.drawn(),
      () => model.locator.arrived,
    ];
    return (async () => {
      for (const step of steps) {
        await this.updateComplete;
        await step();
      }
    })();
  }

  /** A card can take focus only once its diff has made room for it. */
  protected override async getUpdateComplete(): Promise<boolean> {
    const isSettled = await super.getUpdateComplete();
    const pending = this.#model.list.diffs.filter(({ isUpdatePending }) => isUpdatePending);
    await Promise.all(pending.map(({ updateComplete }) => updateComplete));
    return isSettled;
  }

  protected override firstUpdated(): void {
    if (this.takesFocus) this.#model.list.viewport.scroller?.focus({ preventScroll: true });
  }

  protected override willUpdate(): void {
    const model = this.#model;
    model.follow();
    // The cards and the note turn inert while feedback is on its way, which would drop focus to the page.
    if (model.session.sender.isLocked && this.shadowRoot?.activeElement?.closest('.thread, .footer, .round'))
      this.#focusFrame();
  }

  protected override render(): TemplateResult {
    const model = this.#model;
    const { feedback, keyboard, session, list } = model;
    const strings = this.translateWith(panelStrings);
    return html`
      <div
        class="frame"
        tabindex="-1"
        lang=${this.language}
        role="region"
        aria-label=${strings.title}
        @keydown=${keyboard}
      >
        ${renderHeader(model, strings)} ${renderNotices(session, strings, { status: this.#renderStatus(strings) })}
        ${renderToolbar(model, strings)} ${renderOutcomes(model, strings)}
        <div class="body">
          ${renderTree(model, strings)}
          <div class="work">
            ${renderCriteria(model, strings)}
            <div class="main">
              <div
                class="scroller cards"
                tabindex="0"
                role="group"
                aria-label=${strings.list}
                @scroll=${list.viewport.onScroll}
              >
                ${renderState(model, strings)} ${renderRounds(model, strings)} ${renderCriterionCards(model, strings)}
                ${renderFiles(model, strings)} ${renderSkipped(model, strings)}
              </div>
              <div class="footer" ?inert=${session.sender.isLocked}>${renderOverall(feedback, strings)}</div>
            </div>
          </div>
          ${renderHelp(feedback, keyboard, strings)}
        </div>
      </div>
    `;
  }

  #open({ sessionId, scope, location }: ChangesOpenEvent['detail']): void {
    if (!this.files) Object.assign(this, { sessionId, scope });
    this.location = location;
    // A location takes focus by itself.
    void bringForward(this, () => location ?? this.#model.list.viewport.scroller?.focus(), 'changes-close');
  }

  #renderStatus(strings: PanelStrings): TemplateResult {
    const { reverts, isBehind, locator } = this.#model;
    const { done } = reverts;
    const said = done && strings[done.isUndo ? 'undoDone' : 'revertDone'](spelledOut(done.path));
    return html`
      <span class="visually-hidden">${said}</span>
      ${isBehind ? html`<div class="behind">${renderNotice(strings.behind, 'info')}</div>` : nothing}
      ${locator.missingPath === undefined ? nothing : renderNotice(strings.notAmong(spelledOut(locator.missingPath)), 'info')}
    `;
  }

  #focusFrame(): void {
    this.renderRoot.querySelector<HTMLElement>('.frame')?.focus({ preventScroll: true });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'change-review-panel': ChangeReviewPanel;
  }
}
