import type { EncodedDecision } from '../contract/answer.js';
import { KitError } from '../contract/errors.js';
import type { AgentPort, QuestionOutcome } from '../ports.js';
import type { RoundRecorder, WriteRound } from './round-recorder.js';

/** Feedback that a page is about to give as the answer to a question. */
export interface OutgoingAnswer {
  /** Names its round. */
  id: string;
  sessionId: string;
  /** Present when the host's runtime asked, so that the host will see the answer arrive. */
  encoded: EncodedDecision | undefined;
  writeRound: WriteRound;
}

/**
 * Holds an answer between the click and the moment the agent has it. Only then is its round recorded and any
 * follow-up told, so a failed or dismissed answer leaves nothing behind.
 */
export class AnswerDelivery {
  readonly #byTicket = new Map<string, OutgoingAnswer>();
  readonly #agent: AgentPort | undefined;
  readonly #recorder: RoundRecorder;

  constructor(agent: AgentPort | undefined, recorder: RoundRecorder) {
    this.#agent = agent;
    this.#recorder = recorder;
  }

  /** Returns a ticket for {@link conclude}. A later answer to the same question replaces this one. */
  hold(outgoing: OutgoingAnswer): string {
    const { sessionId, encoded } = outgoing;
    if (encoded?.followUp && !this.#agent?.canTell(sessionId)) {
      throw new KitError(
        'AGENT_UNREACHABLE',
        "The notes need a message of their own, and this session's agent cannot be reached.",
        { params: { reason: 'notes-need-agent' } },
      );
    }
    for (const [ticket, other] of this.#byTicket) {
      if (other.sessionId === sessionId && other.encoded?.answer.id === encoded?.answer.id)
        this.#byTicket.delete(ticket);
    }
    const ticket = crypto.randomUUID();
    this.#byTicket.set(ticket, outgoing);
    return ticket;
  }

  /** Takes the page's word on whether the answer was sent, unless the runtime is going to say. */
  async conclude(ticket: string, sent: boolean): Promise<void> {
    const held = this.#byTicket.get(ticket);
    if (!held || (sent && held.encoded && this.#agent)) return;
    this.#byTicket.delete(ticket);
    if (!sent) return;
    try {
      await held.writeRound();
    } catch (error) {
      // The page tries again too, and tells the person. This is for when it has been closed.
      void this.#recorder.record(held.id, held.writeRound);
      throw error;
    }
  }

  /** Takes the runtime's word. Synchronous, so that the follow-up is in the agent's very next request. */
  questionEnded(outcome: QuestionOutcome): void {
    for (const [ticket, { id, sessionId, encoded, writeRound }] of this.#byTicket) {
      if (!encoded || sessionId !== outcome.sessionId || !outcome.questionIds.includes(encoded.answer.id)) continue;
      this.#byTicket.delete(ticket);
      if (!outcome.received(encoded.answer)) continue;
      void this.#recorder.record(id, writeRound);
      if (encoded.followUp) this.#agent?.tell(sessionId, encoded.followUp);
    }
  }
}
