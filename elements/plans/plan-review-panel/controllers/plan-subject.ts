import type { ReactiveControllerHost } from 'lit';
import type { Feedback } from '../../../../host/contract/feedback/comments.js';
import type { Round } from '../../../../host/contract/feedback/rounds.js';
import { Talk } from '../../../feedback/answers/talk.js';
import type { DraftStorage } from '../../../feedback/draft-storage.js';
import { singleText, type SentRound, type Subject, type Version } from '../../../feedback/subject.js';
import type { SourceText } from '../../../markdown/compare/anchor.js';
import { NO_DRAFTS } from '../past/past-plan.js';
import { DraftLocator } from './draft-locator.js';
import { PlanController, type PlanInput } from './plan-controller.js';
import { PlanDelivery, type Asked } from './plan-delivery.js';

const NO_ROUNDS: readonly Round[] = [];

/** A plan as the subject of feedback. */
export class PlanSubject implements Subject {
  readonly kind = 'plan';
  readonly plan: PlanController;
  readonly draftHome: DraftLocator;
  #talk: Talk | undefined;

  constructor(private readonly host: ReactiveControllerHost & Asked) {
    this.plan = new PlanController(host);
    this.draftHome = new DraftLocator(host);
  }

  get version(): Version | undefined {
    return this.plan.version;
  }

  get rounds(): readonly Round[] {
    return this.plan.rounds?.all ?? NO_ROUNDS;
  }

  get lastSent(): SentRound | undefined {
    const { rounds } = this.plan;
    const answered = rounds?.answered;
    if (!rounds || !answered?.feedback) return undefined;
    const text = this.plan.textOfRound(answered);
    return {
      number: rounds.all.indexOf(answered) + 1,
      feedback: answered.feedback,
      version: text && singleText(text),
      isLoading: !text && rounds.error === undefined,
    };
  }

  get answered(): Feedback | undefined {
    return this.plan.past?.feedback;
  }

  get talk(): Talk {
    const { rounds } = this;
    if (this.#talk?.rounds !== rounds) this.#talk = new Talk(rounds, this.plan.text?.text ?? '');
    return this.#talk;
  }

  get loaded(): Promise<void> {
    return this.plan.loaded;
  }

  /** Feedback with no other word from the person asks for a revision. */
  get delivery(): PlanDelivery {
    return new PlanDelivery(this.host, this.plan, 'revise');
  }

  answerTo(commentId: string): string | undefined {
    return this.talk.answerTo(commentId);
  }

  textOf(version: string): SourceText | undefined {
    return this.plan.textWithVersion(version);
  }

  /** Runs before each render. `onNewPlan` runs before the draft moves along to another plan. */
  follow(input: PlanInput, storage: DraftStorage, onNewPlan: () => void): void {
    const { plan } = this;
    if (plan.follow(input)) onNewPlan();

    const { path, sessionId, client } = input;
    this.draftHome.follow({
      scope: sessionId || (path ? 'no-session' : `text:${plan.text?.version ?? ''}`),
      storage: input.past ? NO_DRAFTS : storage,
      client: sessionId ? client : undefined,
      path: plan.realPath ?? path,
      alias: path,
      isAnonymous: !sessionId && !path,
      source: plan.text,
      identity: plan.identity,
    });
  }
}
