import type { Answer } from '../../../../host/contract/answer.js';
import { ASK_TOOL, readAsk, readReply } from '../../../../host/sessions/asking.js';
import type { QuestionOutcome } from '../../../../host/sessions/ports.js';
import { inputOf } from '../../../../host/sessions/tool-input.js';
import { authorOf, textOf, type UserMessage } from '../seams/messages.js';
import { carriesPlanAnswer, EXIT_PLAN_QUESTION, EXIT_PLAN_TOOL } from '../seams/plan-mode.js';
import type { Execution, ExecutionResult } from '../seams/tool-calls.js';

// These come from DSH's hooks, because the log cuts a long result, and has a late answer only once its step has begun.

function isSameAnswer(one: Answer, other: Answer): boolean {
  return one.id === other.id && one.custom === other.custom && one.selected.join('\0') === other.selected.join('\0');
}

function outcomeOf(sessionId: string, input: unknown, value: unknown): QuestionOutcome | undefined {
  const { questions } = readAsk(input);
  const { answers, staysOpen } = readReply(value);
  if (questions.length === 0 || staysOpen) return undefined;
  return {
    sessionId,
    questionIds: questions.map(({ id }) => id),
    received: (answer) => answers.some((given) => isSameAnswer(given, answer)),
  };
}

/** The end of a question, from its tool's result. */
export function outcomeOfTool(
  sessionId: string,
  call: Execution,
  result: ExecutionResult,
): QuestionOutcome | undefined {
  if (call.name === ASK_TOOL) return outcomeOf(sessionId, call.arguments, result.isError ? undefined : result.value);
  if (call.name !== EXIT_PLAN_TOOL) return undefined;
  return { sessionId, questionIds: [EXIT_PLAN_QUESTION], received: (answer) => carriesPlanAnswer(result, answer) };
}

/** The late answer to a timed question, which 0.2 delivers as a message. */
export function outcomeOfMessage(sessionId: string, message: UserMessage): QuestionOutcome | undefined {
  if (authorOf(message) !== 'answer') return undefined;
  const reply = inputOf(textOf(message));
  return outcomeOf(sessionId, reply, reply);
}
