import type { ReactiveController, ReactiveElement } from 'lit';
import type { FeedbackController } from '../../../feedback/feedback-controller.js';

export interface Collapsible {
  collapsed: boolean;
  expanded: boolean;
  readonly fillsPage: boolean;
  readonly record: unknown;
}

/** Folds the panel down to its header. The rest stays in the DOM, with all that was typed there. */
export class CollapseController implements ReactiveController {
  #hasFocusToMove = false;
  /** How far each part was scrolled, while it is folded away. WebKit would forget. */
  #scrollTops: Map<Element, number> | undefined;

  constructor(
    private readonly host: ReactiveElement & Collapsible,
    private readonly feedback: FeedbackController,
  ) {
    host.addController(this);
  }

  /** A panel that is a page or a dialog of its own has nothing to make room for. */
  get isPossible(): boolean {
    return !this.host.fillsPage && !this.host.record;
  }

  async toggle(): Promise<void> {
    const { host, feedback } = this;
    host.collapsed = !host.collapsed;
    // Letters that were meant for an open comment would otherwise act as shortcuts.
    if (!host.collapsed && feedback.session.draft.editing) await feedback.focus('editor');
  }

  hostUpdate(): void {
    const { host } = this;
    if (!this.isPossible) host.collapsed = false;
    if (!host.collapsed) return;
    host.expanded = false;
    this.#scrollTops ??= this.#readScrollTops();
    const focused = host.shadowRoot?.activeElement;
    this.#hasFocusToMove = Boolean(focused?.closest('.body, .toolbar, .decisions'));
  }

  hostUpdated(): void {
    if (this.#hasFocusToMove) this.host.shadowRoot?.querySelector<HTMLElement>('.fold')?.focus({ preventScroll: true });
    this.#hasFocusToMove = false;
    if (this.host.collapsed) return;
    for (const [part, top] of this.#scrollTops ?? []) part.scrollTop = top;
    this.#scrollTops = undefined;
  }

  #readScrollTops(): Map<Element, number> {
    const parts = this.host.shadowRoot?.querySelectorAll('.scroller, .cards, .outline') ?? [];
    return new Map([...parts].map((part) => [part, part.scrollTop]));
  }
}
