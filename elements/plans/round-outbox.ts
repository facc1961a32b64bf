import type { SentDecision } from '../../host/contract/plans/index.js';
import { failureOf, type Failure } from '../foundation/failure.js';
import type { HostClient } from '../foundation/host-client.js';
import { Kept } from '../foundation/kept.js';
import { isFinal, Retry } from '../foundation/retry.js';

/** A decision that was sent. `markdown` is the plan, where the host never learnt that it was shown. */
export interface UnrecordedRound {
  decision: SentDecision;
  markdown?: string | undefined;
}

function isUnrecordedRound(item: Partial<UnrecordedRound> | null): boolean {
  return typeof item?.decision?.id === 'string' && item.decision.plan instanceof Object;
}

function keptRounds(sessionId: string): Kept<UnrecordedRound[]> {
  return new Kept<UnrecordedRound[]>(`sent-rounds-v1/${sessionId}`, (stored) => Array.isArray(stored));
}

export function forgetSentRounds(sessionIds: readonly string[]): void {
  for (const sessionId of sessionIds) keptRounds(sessionId).write(undefined);
}

/** Holds one session's sent decisions, across reloads, until the host has recorded each. */
export class RoundOutbox {
  static readonly #known = new WeakMap<HostClient, Map<string, RoundOutbox>>();

  static of(client: HostClient, sessionId: string): RoundOutbox {
    const bySession = RoundOutbox.#known.get(client) ?? new Map<string, RoundOutbox>();
    const outbox = bySession.get(sessionId) ?? new RoundOutbox(client, keptRounds(sessionId));
    RoundOutbox.#known.set(client, bySession.set(sessionId, outbox));
    return outbox;
  }

  /** Why a round is not recorded yet. */
  problem: Failure | undefined;

  readonly #listeners = new Set<() => void>();
  readonly #retry = new Retry();
  #flushing = Promise.resolve();

  private constructor(
    private readonly client: HostClient,
    private readonly kept: Kept<UnrecordedRound[]>,
  ) {}

  get #rounds(): UnrecordedRound[] {
    return this.kept.read()?.filter(isUnrecordedRound) ?? [];
  }

  /** Calls `listener` when {@link problem} changes, until `signal` aborts. */
  watch(listener: () => void, signal: AbortSignal): void {
    this.#listeners.add(listener);
    signal.addEventListener('abort', () => this.#listeners.delete(listener));
  }

  holds(path: string | undefined): boolean {
    return this.#rounds.some(({ decision }) => decision.plan.path === path);
  }

  add(round: UnrecordedRound): void {
    this.kept.write([...this.#rounds, round]);
  }

  /** Never rejects. What fails is tried again later. */
  flush(): Promise<void> {
    this.#flushing = this.#flushing.then(() => this.#recordAll());
    return this.#flushing;
  }

  async #recordAll(): Promise<void> {
    const failures = new Map<string | undefined, Failure>();
    for (const round of this.#rounds) {
      const { id, plan } = round.decision;
      // One plan's rounds are recorded in order.
      if (failures.has(plan.path)) continue;
      try {
        await this.#record(round);
        this.#replace(id, undefined);
      } catch (error) {
        if (isFinal(error)) this.#replace(id, undefined);
        else failures.set(plan.path, failureOf(error));
      }
    }
    const [problem] = failures.values();
    if (problem === undefined) this.#retry.stop();
    else this.#retry.schedule(() => this.flush());
    if (problem?.message === this.problem?.message) return;
    this.problem = problem;
    for (const listener of this.#listeners) listener();
  }

  async #record({ decision, markdown }: UnrecordedRound): Promise<void> {
    if (markdown === undefined) {
      await this.client.post('plans/record', decision);
      return;
    }
    const last = (await this.client.post('plans/shown', { plan: decision.plan, markdown })).rounds.at(-1);
    const shown = { decision: { ...decision, revision: last?.revision, shownAt: last?.shownAt } };
    this.#replace(decision.id, shown);
    await this.#record(shown);
  }

  #replace(id: string, replacement: UnrecordedRound | undefined): void {
    const rounds = this.#rounds.flatMap((round) => (round.decision.id === id ? (replacement ?? []) : round));
    this.kept.write(rounds.length > 0 ? rounds : undefined);
  }
}
