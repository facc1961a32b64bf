import { encodeDecision, type EncodedDecision } from '../contract/answer.js';
import type { DecisionRequest } from '../contract/plans/index.js';
import { toDecision } from '../contract/plans/decision.js';
import { KitError, messageOf } from '../contract/errors.js';
import type { AgentPort, QuestionOutcome } from '../ports.js';
import type { Storage } from '../storage/record-store.js';
import type { PlanHistory } from './plan-history.js';

const RETRY_MS = 5000;

interface Pending {
  request: DecisionRequest;
  /** Present when the runtime, not the browser, will say whether the answer arrived. */
  encoded?: EncodedDecision;
}

/**
 * Holds a decision between the click and the moment the agent has its answer. Only then is the round
 * recorded and any follow-up told, so a failed or dismissed answer leaves nothing behind.
 */
export class PendingDecisions {
  readonly #byTicket = new Map<string, Pending>();
  readonly #retries = new Map<DecisionRequest, NodeJS.Timeout>();
  readonly #history: PlanHistory;
  readonly #agent: AgentPort | undefined;
  readonly #storage: Storage;
  #isClosed = false;

  constructor(history: PlanHistory, agent: AgentPort | undefined, storage: Storage) {
    this.#history = history;
    this.#agent = agent;
    this.#storage = storage;
  }

  /** Returns a ticket for {@link conclude}. A later decision on the same question replaces this one. */
  hold(request: DecisionRequest): string {
    const { plan, question, verdict, label, feedback } = request;
    const encoded = question && encodeDecision(question, verdict, toDecision(label, feedback));
    if (encoded?.followUp && !this.#agent?.canTell(plan.sessionId)) {
      throw new KitError(
        'AGENT_UNREACHABLE',
        "The notes need a message of their own, and this session's agent cannot be reached.",
      );
    }
    for (const [ticket, { request: other }] of this.#byTicket) {
      if (other.plan.sessionId === plan.sessionId && other.question?.id === question?.id) this.#byTicket.delete(ticket);
    }
    const ticket = crypto.randomUUID();
    const named = { ...request, id: request.id ?? ticket };
    this.#byTicket.set(ticket, encoded && this.#agent ? { request: named, encoded } : { request: named });
    return ticket;
  }

  /** Takes the browser's word on whether the answer was sent. */
  async conclude(ticket: string, sent: boolean): Promise<void> {
    const pending = this.#byTicket.get(ticket);
    if (!pending || (sent && pending.encoded)) return;
    this.#byTicket.delete(ticket);
    if (!sent) return;
    try {
      await this.#history.recordDecision(pending.request);
    } catch (error) {
      void this.#recordOrRetry(pending.request);
      throw error;
    }
  }

  /** Takes the runtime's word. Synchronous, so that the follow-up is in the agent's very next request. */
  questionEnded(outcome: QuestionOutcome): void {
    for (const [ticket, { request, encoded }] of this.#byTicket) {
      if (!encoded || request.plan.sessionId !== outcome.sessionId || !outcome.questionIds.includes(encoded.answer.id))
        continue;
      this.#byTicket.delete(ticket);
      if (!outcome.received(encoded.answer)) continue;
      void this.#recordOrRetry(request);
      if (encoded.followUp) this.#agent?.tell(outcome.sessionId, encoded.followUp);
    }
  }

  /** Makes a last attempt at the rounds that are not recorded yet. */
  async close(): Promise<void> {
    this.#isClosed = true;
    for (const timer of this.#retries.values()) clearTimeout(timer);
    await Promise.all([...this.#retries.keys()].map((request) => this.#recordOrRetry(request)));
  }

  /** The browser tries too, and tells the person; this is for when it has been closed. */
  async #recordOrRetry(request: DecisionRequest): Promise<void> {
    const subject = `round ${request.id ?? ''}`;
    try {
      await this.#history.recordDecision(request);
      this.#retries.delete(request);
      this.#storage.withdraw?.(subject);
    } catch (error) {
      this.#storage.report(`A plan round is not recorded yet: ${messageOf(error)}`, subject);
      if (this.#isClosed) return;
      this.#retries.set(request, setTimeout(() => void this.#recordOrRetry(request), RETRY_MS).unref());
    }
  }
}
