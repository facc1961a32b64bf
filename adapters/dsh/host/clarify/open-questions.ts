import { safeJson } from '../../../../host/contract/quote.js';
import type { OwnAnswers } from '../../../../host/clarify/port.js';
import { ASK_TOOL, readAsk } from '../../../../host/sessions/asking.js';
import type { Context } from '../../cordis.js';
import type { Execution, ExecutionResult } from '../seams/tool-calls.js';

interface OpenQuestion {
  sessionId: string;
  withdraw: AbortController;
  reply?: { fallback: string; own: OwnAnswers | undefined };
}

/**
 * Lets the host answer a question that is on screen. DSH has no call for that, so the tool is wrapped:
 * its wait is called off, which closes the card in every page, and the answer is returned in its place.
 */
export class OpenQuestions {
  readonly #open = new Set<OpenQuestion>();

  constructor(ctx: Context) {
    ctx.on('tools/execute', (execution: Execution, next: () => Promise<ExecutionResult>) =>
      execution.name === ASK_TOOL && execution.agent ? this.#wrap(execution.agent.id, execution, next) : next(),
    );
  }

  answer(sessionId: string, fallback: string, own?: OwnAnswers): boolean {
    const waiting = [...this.#open].filter((question) => question.sessionId === sessionId);
    for (const question of waiting) {
      question.reply = { fallback, own };
      question.withdraw.abort();
    }
    return waiting.length > 0;
  }

  async #wrap(sessionId: string, execution: Execution, next: () => Promise<ExecutionResult>): Promise<object> {
    const { questions, isPlanReview } = readAsk(execution.arguments);
    if (isPlanReview) return next();
    const open: OpenQuestion = { sessionId, withdraw: new AbortController() };
    const { signal } = execution;
    execution.signal = AbortSignal.any([signal, open.withdraw.signal]);
    this.#open.add(open);
    try {
      const result = await next();
      // The person's own answer stands if it came first.
      if (!open.reply || !result.isError || signal.aborted) return result;
      const { fallback, own } = open.reply;
      const given = own?.get(execution.callId) ?? [];
      const value = { answers: questions.map(({ id }, at) => given[at] ?? { id, selected: [], custom: fallback }) };
      return { isError: false, value, content: [{ type: 'text', text: safeJson(value) }] };
    } finally {
      execution.signal = signal;
      this.#open.delete(open);
    }
  }
}
