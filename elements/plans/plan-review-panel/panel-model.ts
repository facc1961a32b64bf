import type { ReactiveElement } from 'lit';
import type { Relation } from '../../../host/contract/plans/series.js';
import { FeedbackController } from '../../feedback/feedback-controller.js';
import { Keyboard, type Shortcut } from '../../feedback/keyboard.js';
import { MarkdownSurface } from '../../feedback/markdown/surface.js';
import type { FeedbackSession } from '../../feedback/session.js';
import { CopyController } from '../../foundation/clipboard.js';
import { CollapseController, type Collapsible } from './controllers/collapse-controller.js';
import { ComparisonController } from './controllers/comparison-controller.js';
import { DecisionController } from './controllers/decision-controller.js';
import { OutlineController } from './controllers/outline-controller.js';
import type { PlanController } from './controllers/plan-controller.js';
import type { Asked, Refusal } from './controllers/plan-delivery.js';
import { PlanSubject } from './controllers/plan-subject.js';
import type { PanelStrings } from './strings.js';

type Meaning = keyof PanelStrings['keys'];

type Panel = ReactiveElement & Asked & Collapsible;

/** Joins a feedback session to what only a plan has: decisions, an outline, a comparison and series. */
export class PanelModel {
  readonly subject: PlanSubject;
  readonly plan: PlanController;
  readonly surface: MarkdownSurface;
  readonly feedback: FeedbackController<Refusal>;
  readonly session: FeedbackSession<Refusal>;
  readonly decision: DecisionController;
  readonly comparison: ComparisonController;
  readonly collapse: CollapseController;
  readonly outline: OutlineController;
  readonly keyboard: Keyboard<Meaning>;
  /** For feedback on other plans. */
  readonly otherCopier: CopyController;

  constructor(readonly panel: Panel) {
    this.subject = new PlanSubject(panel);
    this.plan = this.subject.plan;
    this.surface = new MarkdownSurface(panel, {
      text: () => this.plan.text,
      comparison: () => this.comparison.shown,
      onScrolled: () => this.outline.followScroll(),
    });
    this.feedback = new FeedbackController(panel, this.subject, this.surface);
    this.session = this.feedback.session;
    this.decision = new DecisionController(panel, this.plan, this.feedback);
    this.comparison = new ComparisonController(panel, this.plan, this.surface);
    this.collapse = new CollapseController(panel, this.feedback);
    this.outline = new OutlineController(panel, this.surface);
    this.otherCopier = new CopyController(panel);
    this.keyboard = new Keyboard(this.feedback, {
      picking: this.surface.shortcuts,
      own: () => this.#shortcuts(),
      onSend: (isInTextField) => this.decision.decideByShortcut(isInTextField),
      closeLayer: () => this.#closeLayer(),
    });
  }

  toggleExpanded(): void {
    this.panel.expanded = !this.panel.expanded && !this.panel.fillsPage;
  }

  /** Takes the person's word on whether this plan revises the one before it. */
  async relate(relation: Relation): Promise<void> {
    if (this.session.sender.isLocked) return;
    const { draftHome } = this.subject;
    const written = draftHome.address;
    await this.comparison.show('plan');
    await this.plan.relate(relation);
    // The series that it was written in is gone.
    if (relation === 'same' && written) draftHome.take(written);
    await this.feedback.focus('surface');
  }

  async showLatest(): Promise<void> {
    this.session.sender.show(undefined);
    this.plan.reload();
    await this.feedback.focus('surface');
  }

  #shortcuts(): Shortcut<Meaning>[] {
    const { comparison } = this;
    const expand: Shortcut<Meaning> = { meaning: 'expand', actions: { f: () => this.toggleExpanded() } };
    return [
      { meaning: 'view', actions: { v: () => comparison.toggle() } },
      { meaning: 'change', actions: { n: () => comparison.stepChange(1), p: () => comparison.stepChange(-1) } },
      { meaning: 'outline', actions: { o: () => this.outline.toggle() } },
      ...(this.panel.fillsPage ? [] : [expand]),
    ];
  }

  #closeLayer(): boolean {
    if (this.outline.isOverText) void this.outline.toggle();
    else if (this.panel.expanded) this.panel.expanded = false;
    else return false;
    return true;
  }
}
