import { encodeDecision, type EncodedDecision } from '../contract/answer.js';
import type { DecisionRequest } from '../contract/plan-routes.js';
import { toDecision } from '../contract/decision.js';
import { KitError, messageOf } from '../contract/errors.js';
import type { AgentPort, QuestionOutcome } from '../ports.js';
import type { PlanHistory } from './plan-history.js';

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
  readonly #history: PlanHistory;
  readonly #agent: AgentPort | undefined;
  readonly #report: (problem: string) => void;

  constructor(history: PlanHistory, agent: AgentPort | undefined, report: (problem: string) => void) {
    this.#history = history;
    this.#agent = agent;
    this.#report = report;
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
    this.#byTicket.set(ticket, encoded && this.#agent ? { request, encoded } : { request });
    return ticket;
  }

  /** Takes the browser's word on whether the answer was sent. */
  async conclude(ticket: string, sent: boolean): Promise<void> {
    const pending = this.#byTicket.get(ticket);
    if (!pending || (sent && pending.encoded)) return;
    this.#byTicket.delete(ticket);
    if (sent) await this.#history.recordDecision(pending.request);
  }

  /** Takes the runtime's word. Synchronous, so that the follow-up is in the agent's very next request. */
  questionEnded(outcome: QuestionOutcome): void {
    for (const [ticket, { request, encoded }] of this.#byTicket) {
      if (!encoded || request.plan.sessionId !== outcome.sessionId || !outcome.questionIds.includes(encoded.answer.id))
        continue;
      this.#byTicket.delete(ticket);
      if (!outcome.received(encoded.answer)) continue;
      this.#history.recordDecision(request).catch((error: unknown) => {
        this.#report(`A plan round was not recorded: ${messageOf(error)}`);
      });
      if (encoded.followUp) this.#agent?.tell(outcome.sessionId, encoded.followUp);
    }
  }
}
