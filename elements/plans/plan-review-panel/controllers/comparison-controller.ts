import type { ReactiveController, ReactiveElement } from 'lit';
import type { Round } from '../../../../host/contract/feedback/rounds.js';
import type { Comparison, MarkdownSurface } from '../../../feedback/markdown/surface.js';
import type { Version } from '../../../feedback/subject.js';
import type { MarkdownDiff } from '../../../markdown/markdown-diff/markdown-diff.js';
import type { PlanController } from './plan-controller.js';

export type ViewName = 'plan' | 'changes';

/** How much of the text that was at the top is brought back into sight. */
const RESUMED_LENGTH = 200;

/** The Changes view: whether it shows, and which earlier round it compares the plan with. */
export class ComparisonController implements ReactiveController {
  viewName: ViewName = 'plan';

  #chosen: Round | undefined;
  #version: Version | undefined;

  constructor(
    private readonly host: ReactiveElement,
    private readonly plan: PlanController,
    private readonly surface: MarkdownSurface,
  ) {
    host.addController(this);
  }

  get round(): Round | undefined {
    return this.#chosen ?? this.plan.rounds?.all.at(-2);
  }

  get view(): MarkdownDiff | undefined {
    return this.host.shadowRoot?.querySelector('markdown-diff') ?? undefined;
  }

  /** Undefined while the plan itself is on screen. */
  get shown(): Comparison | undefined {
    return this.viewName === 'changes' ? { view: this.view, earlier: this.plan.textOfRound(this.round) } : undefined;
  }

  /** Each new text opens as itself. */
  hostUpdate(): void {
    if (this.plan.version === this.#version) return;
    this.#version = this.plan.version;
    this.#chosen = undefined;
    this.viewName = 'plan';
  }

  async show(name: ViewName): Promise<void> {
    if (name === this.viewName || (name === 'changes' && !this.round)) return;
    const { surface } = this;
    const { start } = surface.visible;
    surface.clearPick();
    surface.reset();
    this.viewName = name;
    this.host.requestUpdate();
    await this.host.updateComplete;
    surface.scrollToTop();
    if (name === 'plan' && start > 0) await surface.textView?.reveal({ start, end: start + RESUMED_LENGTH }, 'top');
  }

  toggle(): Promise<void> {
    return this.show(this.viewName === 'plan' ? 'changes' : 'plan');
  }

  compareWith(round: Round): void {
    this.#chosen = round;
    void this.plan.rounds?.fetchText(round);
    this.surface.reset();
    this.host.requestUpdate();
  }

  async stepChange(direction: 1 | -1): Promise<void> {
    await this.show('changes');
    const { changeCount = 0, changePosition = 0 } = this.view ?? {};
    // The first changes of a long plan are there long before the last.
    if (direction < 0 || changePosition === changeCount) await this.view?.renderComplete;
    const span = this.viewName === 'changes' ? this.view?.moveToChange(direction) : undefined;
    if (span) this.surface.picks.resumeAt(span.start);
    this.host.requestUpdate();
  }
}
