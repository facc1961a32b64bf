import type { ReactiveController, ReactiveElement } from 'lit';
import { failureOf, ownFailure, WordedError, type Failure } from '../../foundation/failure.js';
import { dispatchAndWait } from '../../foundation/kit-event.js';
import { QueryController } from '../../foundation/query-controller.js';
import { areCriteria, type Criterion } from './criterion.js';
import { CriterionTickEvent } from './events.js';

type Host = ReactiveElement & { readonly criteria: readonly Criterion[] | undefined };

const INVALID = failureOf(
  new WordedError({
    en: '`criteria` must be a list of { id, text }, each with its own id. A `claim` needs isMet and evidence.',
    zh: '`criteria` 必须是 { id, text } 的列表，且 id 互不相同。`claim` 需要 isMet 和 evidence。',
  }),
);

/** An element's acceptance criteria: those that it was given, or else those of a session's requirements. */
export class CriteriaSource implements ReactiveController {
  readonly #query: QueryController<'requirements'>;
  /** The person's ticks on the given criteria, by id. They last until other criteria are given. */
  #ticks = new Map<string, boolean>();
  #given = '';

  constructor(
    private readonly host: Host,
    private readonly sessionId: () => string,
  ) {
    this.#query = new QueryController(host, 'requirements', {
      input: () => (!host.criteria && sessionId() ? { sessionId: sessionId() } : undefined),
    });
    host.addController(this);
  }

  get all(): readonly Criterion[] {
    const { criteria } = this.host;
    if (!criteria) return this.#query.value?.items.filter(({ part }) => part === 'acceptance') ?? [];
    if (!areCriteria(criteria)) return [];
    return criteria.map((criterion) => ({
      ...criterion,
      isTicked: this.#ticks.get(criterion.id) ?? criterion.isTicked,
    }));
  }

  /** Whether the person has said more since the agent last wrote the requirements. */
  get isStale(): boolean {
    return this.#query.value?.current?.readiness === 'stale';
  }

  get failure(): Failure | undefined {
    const { criteria } = this.host;
    return criteria && !areCriteria(criteria) ? INVALID : ownFailure(this.#query.failure);
  }

  hostUpdate(): void {
    const given = JSON.stringify([this.sessionId(), this.host.criteria]);
    if (given !== this.#given) this.#ticks = new Map();
    this.#given = given;
  }

  settled(): Promise<void> {
    return this.#query.settled();
  }

  refresh(): Promise<void> {
    return this.#query.refresh();
  }

  async tick(criterion: Criterion, isTicked: boolean): Promise<void> {
    const { id, text } = criterion;
    if (this.#query.client) {
      const item = { id, text, part: 'acceptance' as const };
      await this.#query.send('requirements/tick', { sessionId: this.sessionId(), item, isTicked });
      return;
    }
    const ticks = this.#ticks;
    await dispatchAndWait(this.host, new CriterionTickEvent(criterion, isTicked));
    ticks.set(id, isTicked);
    this.host.requestUpdate();
  }
}
