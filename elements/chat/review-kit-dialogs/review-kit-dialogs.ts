import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { query, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { keyed } from 'lit/directives/keyed.js';
import type { ChangesOpenEvent, ReplyOpenEvent } from '../../change-review/open-events.js';
import { openerStrings } from '../../change-review/opener-strings.js';
import { DefaultAction } from '../../foundation/default-action.js';
import { iconButton } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { QueryController } from '../../foundation/query-controller.js';
import type { SessionOpenEvent } from '../../foundation/session-open.js';
import type { PlanAddress, PlanOpenEvent } from '../../plans/open-event.js';
import { outcomeStrings } from '../../plans/outcome-strings.js';
import { recordStrings } from '../../plans/record-strings.js';
import { reviewStrings } from '../../reviews/strings.js';
import { SETTINGS_TITLE } from '../../settings/title.js';
import type { PageOpenEvent } from '../events.js';
import { FeaturesController } from '../features-controller.js';
import { dialogsStyles } from './styles.js';

type View =
  | ({ kind: 'changes' } & ChangesOpenEvent['detail'])
  | ({ kind: 'reply' } & ReplyOpenEvent['detail'])
  | ({ kind: 'plan' } & PlanAddress);

type Page = PageOpenEvent['detail'] & { markedIds?: string[] };

/** A plan can open over the page of reviews, so each has a dialog. */
type Layer = 'page' | 'view';

interface Content {
  label: string;
  body: unknown;
}

/** A panel that the page has placed itself comes first. */
const LAST_RANK = 2;

/**
 * Everything that opens over the page: Edit and Retry, a restore, changes, a reply, earlier plans, the reviews and
 * memories, and the settings. It answers the elements under its provider, so a page needs one. It needs a provided host.
 *
 * @tag review-kit-dialogs
 * @fires {SessionOpenEvent} session-open - A branch was made, or the person chose a review's session. Show that session.
 */
export class ReviewKitDialogs extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, dialogsStyles];

  @state() private page: Page | undefined;
  @state() private view: View | undefined;

  @query('#page') private readonly pageDialog!: HTMLDialogElement | null;
  @query('#view') private readonly viewDialog!: HTMLDialogElement | null;

  readonly #features = new FeaturesController(this);
  readonly #plans = new QueryController(this, 'plans/history', {
    input: () => (this.view?.kind === 'plan' ? { sessionId: this.view.sessionId } : undefined),
  });
  readonly #asks = new QueryController(this, 'chat/asks', {
    input: () => (this.view?.kind === 'plan' ? { sessionId: this.view.sessionId } : undefined),
  });

  constructor() {
    super();
    const rank = LAST_RANK;
    new DefaultAction(this, 'changes-open', {
      rank,
      act: ({ detail }) => (this.view = { kind: 'changes', ...detail }),
    });
    new DefaultAction(this, 'reply-open', { rank, act: ({ detail }) => (this.view = { kind: 'reply', ...detail }) });
    new DefaultAction(this, 'plan-open', { rank, act: ({ detail }) => (this.view = { kind: 'plan', ...detail }) });
    new DefaultAction(this, 'page-open', { rank, act: ({ detail }) => (this.page = detail) });
    new DefaultAction(this, 'memory-open', {
      rank,
      act: ({ detail }) => (this.page = { page: 'reviews', sessionId: '', markedIds: detail.ids }),
    });
    new DefaultAction(this, 'evidence-open', {
      rank,
      accepts: ({ detail }) => detail.place.kind === 'changes',
      act: (event) => {
        const { sessionId, place } = event.detail;
        if (place.kind === 'changes')
          this.view = { kind: 'changes', sessionId, scope: place.turn, location: place.location };
        event.waitUntil(this.updateComplete);
      },
    });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // A dialog that is moved stays open, but no longer modal.
    this.page = undefined;
    this.view = undefined;
  }

  protected override updated(): void {
    for (const dialog of [this.pageDialog, this.viewDialog]) {
      if (!dialog?.firstElementChild) dialog?.close();
      else if (!dialog.open && this.isConnected) dialog.showModal();
    }
  }

  protected override render(): TemplateResult {
    return html`
      <message-edit-dialog></message-edit-dialog>
      <restore-dialog></restore-dialog>
      <restore-recovery></restore-recovery>
      ${this.#renderLayer('page', this.page && this.#contentOfPage(this.page))}
      ${this.#renderLayer('view', this.view && this.#contentOfView(this.view))}
    `;
  }

  #renderLayer(layer: Layer, content: Content | undefined): TemplateResult {
    const close = (): void => this.#close(layer);
    const onPlanOpen = (event: PlanOpenEvent): void => {
      // A panel in the page would be out of reach behind this dialog.
      event.preventDefault();
      this.view = { kind: 'plan', ...event.detail };
    };
    // Not a click, which a selection that is dragged out of a panel also ends in.
    const onPress = ({ target, currentTarget }: Event): unknown => target === currentTarget && close();
    return html`
      <dialog
        id=${layer}
        lang=${this.language}
        aria-label=${content?.label ?? nothing}
        @close=${({ target }: Event) => (target as HTMLDialogElement).open || close()}
        @pointerdown=${onPress}
        @keydown=${(event: Event) => event.stopPropagation()}
        @changes-close=${close}
        @reply-close=${close}
        @plan-close=${close}
        @plan-open=${onPlanOpen}
        @session-open=${(event: SessionOpenEvent) => this.#closeOnceOpened(event)}
      >
        ${content?.body}
      </dialog>
    `;
  }

  #contentOfPage({ page, sessionId, markedIds }: Page): Content {
    const closeButton = html`
      <span class="close"
        >${iconButton('close', this.translateWith(recordStrings).close, () => this.#close('page'))}</span
      >
    `;
    if (page === 'settings') {
      const body = html`
        ${closeButton}
        <div class="settings">
          <review-kit-settings><ysk-settings slot="observer"></ysk-settings></review-kit-settings>
        </div>
      `;
      return { label: this.translateWith(SETTINGS_TITLE), body };
    }
    const memoriesOnly = !this.#features.isOn('reviews');
    const body = html`
      ${closeButton}
      <reviews-page
        .sessionId=${sessionId}
        .markedIds=${guard([markedIds], () => markedIds)}
        .memoriesOnly=${memoriesOnly}
      ></reviews-page>
    `;
    return { label: this.translateWith(reviewStrings)[memoriesOnly ? 'memories' : 'reviews'], body };
  }

  #contentOfView(view: View): Content {
    const { review, comment } = this.translateWith(openerStrings);
    if (view.kind === 'plan') return { label: this.translateWith(outcomeStrings).plans, body: this.#renderPlans(view) };
    const { sessionId } = view;
    if (view.kind === 'reply') {
      const body = html`<reply-review-panel
        fills-page
        takes-focus
        .sessionId=${sessionId}
        .messageId=${view.messageId}
      ></reply-review-panel>`;
      return { label: comment, body };
    }
    const body = html`<change-review-panel
      fills-page
      takes-focus
      .sessionId=${sessionId}
      .scope=${view.scope}
      .location=${guard([view], () => view.location)}
    ></change-review-panel>`;
    return { label: review, body };
  }

  /** The plan that was asked for, or the only one, or else a list to choose from. */
  #renderPlans({ sessionId, planId, round = 0 }: PlanAddress): unknown {
    const plans = this.#plans.value?.plans ?? [];
    const record = plans.find(({ id }) => id === planId || (planId === undefined && plans.length === 1));
    const isWaiting = this.#asks.value?.asks.some(({ plan }) => plan) ?? false;
    if (!record) return html`<plan-list takes-focus .sessionId=${sessionId} .waiting=${isWaiting}></plan-list>`;
    const panel = html`
      <plan-review-panel
        fills-page
        takes-focus
        .sessionId=${sessionId}
        .record=${record}
        .path=${record.path ?? ''}
        .round=${round}
        .waiting=${isWaiting && record === plans[0]}
        .withBack=${plans.length > 1}
      ></plan-review-panel>
    `;
    return keyed(record.id, panel);
  }

  #close(layer: Layer): void {
    // Before the content goes, so that focus returns to the control that opened it.
    (layer === 'page' ? this.pageDialog : this.viewDialog)?.close();
    this[layer] = undefined;
  }

  async #closeOnceOpened(event: SessionOpenEvent): Promise<void> {
    // The page's listeners come after this one. The list says so itself if they fail.
    await Promise.resolve();
    await event.settled().then(
      () => this.#close('page'),
      () => undefined,
    );
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'review-kit-dialogs': ReviewKitDialogs;
  }
}
