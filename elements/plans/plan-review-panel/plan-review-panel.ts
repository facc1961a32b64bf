import { ContextConsumer } from '@lit/context';
import { html, nothing, type CSSResultGroup, type PropertyValues, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { OpenQuestion } from '../../../host/contract/answer.js';
import { draftsContext, hostContext } from '../../foundation/contexts.js';
import { browserDraftStorage } from '../../feedback/draft-storage.js';
import { focusedElement } from '../../foundation/focus.js';
import { KitElement } from '../../foundation/kit-element.js';
import { toOwnPixels } from '../../foundation/placement.js';
import type { Heading } from '../../markdown/blocks.js';
import { Review } from './review.js';
import { handleKey, type Layout } from './shortcuts.js';
import { panelStrings } from './strings.js';
import { panelStyles } from './styles.js';
import { renderHeader, renderToolbar, type HeaderFacts } from './views/header.js';
import { renderHelp } from './views/help.js';
import { renderNotices } from './views/notices.js';
import { renderOutline } from './views/outline.js';
import { renderRail } from './views/rail.js';
import { renderSheet } from './views/sheet.js';

/** From this width the outline has a column of its own. Matches the container query in the styles. */
const WIDE = 1100;

/**
 * Lets a person read a plan, comment on its passages, see what changed since earlier rounds, and decide.
 * Works from `markdown` alone. With a provided host it also reads files and keeps rounds and a draft backup.
 *
 * @tag plan-review-panel
 * @fires {PlanDecisionEvent} plan-decision - The person accepted the plan or asked for a revision.
 * @fires {PlanCloseEvent} plan-close - The person closed the review without answering.
 * @slot context - Shown below the comments, such as an inline `requirements-card`.
 * @csspart document - The rendered plan.
 * @csspart changes - The rendered comparison with an earlier round.
 * @cssprop [--review-kit-panel-height=min(80vh, 760px)] - The panel's height.
 */
export class PlanReviewPanel extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, panelStyles];

  /** The plan. Setting a revised text starts the next round, and an unrelated one starts at round 1. */
  @property() markdown = '';

  /** The plan's file. The host reads it if `markdown` is empty. */
  @property() path = '';

  /** With `path`, names the draft and the rounds. Without one, the draft belongs to the plan's text. */
  @property({ attribute: 'session-id' }) sessionId = '';

  /** What the agent said along with the plan. */
  @property() heading = '';

  /** The label of the option that accepts. Sent back verbatim. */
  @property({ attribute: 'accept-label' }) acceptLabel = 'Accept plan';

  /** The label of the option that asks for a revision. Sent back verbatim. */
  @property({ attribute: 'revise-label' }) reviseLabel = 'Revise plan';

  /** The question that the host's agent is waiting on. Its labels become the buttons, and the host delivers whatever its answer cannot hold. */
  @property({ attribute: false }) question: OpenQuestion | undefined;

  /** Whether the panel fills the window. */
  @property({ type: Boolean, reflect: true }) expanded = false;

  /** Whether the panel is the whole page: as high as the window, with no border and nothing to expand into. */
  @property({ type: Boolean, attribute: 'fills-page', reflect: true }) fillsPage = false;

  /** Whether the panel takes focus when it appears, unless the person is writing, and gives it back when it goes. */
  @property({ type: Boolean, attribute: 'takes-focus' }) takesFocus = false;

  @state() private isWide = false;
  /** Undefined until the person chooses; the outline then shows where there is room. */
  @state() private wantsOutline: boolean | undefined;

  readonly #client = new ContextConsumer(this, { context: hostContext, subscribe: true });
  readonly #drafts = new ContextConsumer(this, { context: draftsContext, subscribe: true });
  readonly #review = new Review(this);
  #resizing: ResizeObserver | undefined;
  #focusedBefore: HTMLElement | undefined;
  #outlineEntry: Element | null = null;

  readonly #onOtherInput = { passive: true, handleEvent: (): void => this.#review.decision.guard.noteOtherInput() };

  readonly #layout: Layout = {
    toggleOutline: () => {
      this.wantsOutline = !this.#showsOutline;
      void this.#review.focus(this.wantsOutline ? '.outline [tabindex="0"]' : '.scroller');
    },
    toggleExpanded: () => {
      this.expanded = !this.expanded && !this.fillsPage;
    },
    closeLayer: () => {
      if (this.#showsOutline && !this.isWide) this.#layout.toggleOutline();
      else if (this.expanded) this.expanded = false;
      else return false;
      return true;
    },
  };

  /** Resolves once the plan, its rounds and its draft have loaded, and the whole plan is in the DOM. */
  get renderComplete(): Promise<void> {
    return (async () => {
      await this.updateComplete;
      await this.#review.plan.loaded;
      await this.updateComplete;
      await this.#review.draft.loaded;
      await this.updateComplete;
      await this.#review.view?.renderComplete;
      await this.updateComplete;
    })();
  }

  /** Adds to the overall note, keeping what it holds, and moves focus there. */
  addToNote(text: string): void {
    this.#review.draft.appendNote(text);
    this.requestUpdate();
    void this.#review.focus('.overall textarea');
  }

  get #showsOutline(): boolean {
    return this.wantsOutline ?? this.isWide;
  }

  get #frame(): HTMLElement | null {
    return this.renderRoot.querySelector('.frame');
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#resizing?.disconnect();
    this.#resizing = undefined;
    const previous = this.#focusedBefore;
    requestAnimationFrame(() => {
      if (document.activeElement === document.body) previous?.focus({ preventScroll: true });
    });
  }

  protected override firstUpdated(): void {
    const focused = focusedElement();
    // Keys meant for a half-written message must not reach a panel in which Ctrl+Enter accepts.
    const isFree =
      focused === document.body ||
      (focused instanceof HTMLTextAreaElement && (focused.value === '' || focused.readOnly));
    if (!this.takesFocus || !isFree) return;
    this.#focusedBefore = focused;
    this.#frame?.focus({ preventScroll: true });
  }

  protected override willUpdate(): void {
    const { plan, draft, decision } = this.#review;
    // A removed attribute gives null, and a framework may give undefined.
    const [markdown, path, sessionId] = [this.markdown || '', this.path || '', this.sessionId || ''];
    const client = this.#client.value;
    const isNewPlan = plan.follow({ markdown, path, sessionId, client });
    if (isNewPlan) decision.startOver();

    const isAnonymous = !sessionId && !path;
    const scope = sessionId || (path ? 'no-session' : `text:${plan.source?.version ?? ''}`);
    const storage = this.#drafts.value ?? browserDraftStorage;
    const { source, identity, realPath = path } = plan;
    draft.follow(
      {
        scope,
        path: realPath,
        alias: path,
        storage,
        client: sessionId ? client : undefined,
        isAnonymous,
        source,
        identity,
      },
      plan.rounds,
    );
    decision.guard.follow(source);
    // The rail turns inert while an answer is on its way, which would drop focus to the page.
    if (decision.isLocked && this.shadowRoot?.activeElement?.closest('.rail, .notices'))
      this.#frame?.focus({ preventScroll: true });
    this.#review.derive();
  }

  protected override updated(changed: PropertyValues): void {
    super.updated(changed);
    const frame = this.#frame;
    if (!frame || !this.isConnected) return;
    this.#review.paint();
    // The top layer escapes ancestors that clip or contain fixed positioning, as DSH's composer does.
    if (this.expanded && !frame.matches(':popover-open')) frame.showPopover();
    if (!this.#resizing) {
      this.#resizing = new ResizeObserver(() => {
        this.isWide = frame.clientWidth >= WIDE;
        this.#review.overlay.schedule();
      });
      for (const part of [frame, ...frame.querySelectorAll('.sheet')]) this.#resizing.observe(part);
    }
    this.#keepSectionInSight();
  }

  protected override render(): TemplateResult {
    const review = this.#review;
    const strings = this.translateWith(panelStrings);
    const { heading, path, expanded, fillsPage } = this;
    const facts: HeaderFacts = {
      heading,
      path,
      expanded,
      fillsPage,
      showsOutline: this.#showsOutline,
    };
    const onJump = (target: Heading): void => {
      if (!this.isWide) this.wantsOutline = undefined;
      void review.jumpTo(target);
    };
    return html`
      <div
        class="frame"
        tabindex="-1"
        lang=${this.language}
        role=${expanded ? 'dialog' : 'region'}
        aria-modal=${expanded ? 'true' : nothing}
        aria-label=${strings.title}
        popover=${expanded ? 'manual' : nothing}
        @keydown=${(event: KeyboardEvent) => handleKey(event, review, this.#layout)}
        @pointerdown=${this.#onOtherInput}
        @wheel=${this.#onOtherInput}
      >
        ${this.#renderFocusGuard('last')} ${renderHeader(review, facts, this.#layout, strings)}
        ${renderNotices(review, strings)} ${renderToolbar(review, facts, this.#layout, strings)}
        <div class="body">
          ${facts.showsOutline ? renderOutline(review, onJump, strings) : nothing} ${renderSheet(review, path, strings)}
          ${renderRail(review, strings)} ${review.showsHelp ? renderHelp(review, fillsPage, strings) : nothing}
        </div>
        ${this.#renderFocusGuard('first')}
      </div>
    `;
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

  #keepSectionInSight(): void {
    const entry = this.renderRoot.querySelector<HTMLElement>('.outline [aria-current]');
    const outline = entry?.closest('.outline');
    if (entry && outline && entry !== this.#outlineEntry) {
      const [port, box] = [outline.getBoundingClientRect(), entry.getBoundingClientRect()];
      if (box.top < port.top || box.bottom > port.bottom)
        outline.scrollTop += toOwnPixels(outline, box.top - port.top - port.height / 2);
    }
    this.#outlineEntry = entry;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'plan-review-panel': PlanReviewPanel;
  }
}
