import type { ReactiveController, ReactiveElement } from 'lit';
import { CopyController } from '../foundation/clipboard.js';
import { toOwnPixels } from '../foundation/placement.js';
import { TextBoxSizer } from '../foundation/text-box-sizer.js';
import { EDITOR_BOX, FocusKeeper } from './focus-keeper.js';
import { PressGuard } from './press-guard.js';
import { FeedbackSession, type FocusTarget, type PlacerOf, type SessionView } from './session.js';
import type { Subject } from './subject.js';
import type { Surface } from './surface.js';

/** The room left around a card that is scrolled into sight. */
const CARD_MARGIN = 8;

/** Where the views of this folder put each target. */
const SELECTORS = { editor: EDITOR_BOX, note: '.overall textarea', undo: '.undo', help: '.help' };

/** Runs a feedback session in an element that renders the rail and a surface. */
export class FeedbackController<Refusal = unknown> implements ReactiveController, SessionView {
  readonly session: FeedbackSession<Refusal>;
  readonly guard: PressGuard;
  readonly keeper: FocusKeeper;
  readonly copier: CopyController;
  showsHelp = false;

  /** Listens for `pointerdown` and `wheel` on the element's frame. */
  readonly onOtherInput = { passive: true, handleEvent: (): void => this.guard.noteOtherInput() };

  constructor(
    private readonly host: ReactiveElement,
    subject: Subject,
    surface: Surface,
    placerOf?: PlacerOf,
  ) {
    this.session = new FeedbackSession(subject, surface, this, placerOf);
    this.guard = new PressGuard(host);
    this.keeper = new FocusKeeper(host, this.session);
    this.copier = new CopyController(host);
    host.addController(new TextBoxSizer(host));
    host.addController(this);
  }

  hostUpdate(): void {
    this.session.update();
    this.guard.follow(this.session.subject.version);
  }

  hostUpdated(): void {
    const { surface, comments, earlier, activeId } = this.session;
    surface.mark({ own: comments, earlier, activeId });
  }

  requestUpdate(): void {
    this.host.requestUpdate();
  }

  /** A target that is not there gives way to the surface. */
  focus(target: FocusTarget | 'help'): Promise<void> {
    return this.keeper.during(async () => {
      await this.host.updateComplete;
      const element = this.#elementOf(target);
      if (element) element.focus({ preventScroll: true });
      else this.session.surface.focus();
    });
  }

  async revealActiveCard(): Promise<void> {
    await this.host.updateComplete;
    const list = this.#find('.cards');
    const card = this.#find('.card.active .editor') ?? this.#find('.card.active');
    if (!list || !card) return;
    // scrollIntoView would also move the page around the element.
    const port = list.getBoundingClientRect();
    const box = card.getBoundingClientRect();
    const covered = parseFloat(getComputedStyle(list).scrollPaddingTop) || 0;
    const toTop = toOwnPixels(list, box.top - port.top) - covered - CARD_MARGIN;
    const toBottom = toOwnPixels(list, box.bottom - port.bottom) + CARD_MARGIN;
    list.scrollTop += Math.min(toTop, Math.max(0, toBottom));
  }

  async toggleHelp(): Promise<void> {
    this.showsHelp = !this.showsHelp;
    this.host.requestUpdate();
    await this.focus(this.showsHelp ? 'help' : 'surface');
  }

  async copyFeedback(): Promise<void> {
    await this.copier.copy(this.session.asMarkdown());
  }

  #elementOf(target: FocusTarget | 'help'): HTMLElement | undefined {
    if (target === 'surface') return undefined;
    if (typeof target === 'string') return this.#find(SELECTORS[target]);
    const card = `[data-comment="${CSS.escape(target.card)}"]`;
    // A reply has no quote of its own.
    return this.#find(`${card} .quote`) ?? this.#find(`${card} button`);
  }

  #find(selector: string): HTMLElement | undefined {
    return this.host.shadowRoot?.querySelector<HTMLElement>(selector) ?? undefined;
  }
}
