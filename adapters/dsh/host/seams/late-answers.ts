import type { Answer } from '../../../../host/contract/answer.js';
import type { Context } from '../../cordis.js';
import type { Agent } from './sessions.js';

interface UserQuestions {
  /** Only releases with timed questions have it. False unless the call has timed out in this very session. */
  answer?(agent: Agent, callId: string, reply: { answers: Answer[] }): boolean;
}

/**
 * Answers each question of a call that has timed out, as its card would: the agent is woken, and the card closes in
 * every page. Returns whether the call now has an answer.
 */
export function answerLate(ctx: Context, agent: Agent, callId: string, answers: Answer[]): boolean {
  const questions = ctx.get('userQuestions') as UserQuestions | undefined;
  try {
    return questions?.answer?.(agent, callId, { answers }) ?? false;
  } catch (error) {
    // The person's own answer came first, and stands.
    if ((error as { code?: unknown }).code === 'REPLY_QUEUED') return true;
    throw error;
  }
}
