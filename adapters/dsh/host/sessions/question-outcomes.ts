import * as v from 'valibot';
import type { Answer } from '../../../../host/contract/answer.js';
import type { QuestionOutcome } from '../../../../host/ports.js';
import { answered, ASK_TOOL, asked, timedOut } from './logged-questions.js';
import type { UserMessage } from '../seams/messages.js';

export interface ToolCall {
  name: string;
  arguments: unknown;
}

export interface ToolResult {
  isError: boolean;
  value?: unknown;
  error?: { message?: string };
}

/** The id and approving label of the question that `exit_plan_mode` asks. */
const NATIVE = { id: 'plan-review', approve: 'Approve' };

function fromAnswers(sessionId: string, questions: unknown, reply: unknown): QuestionOutcome | undefined {
  if (!v.is(asked, questions)) return undefined;
  const answers = v.is(answered, reply) ? reply.answers : [];
  const same = (a: Answer, b: Answer): boolean =>
    a.id === b.id && a.custom === b.custom && a.selected.join('\0') === b.selected.join('\0');
  return {
    sessionId,
    questionIds: questions.questions.map(({ id }) => id),
    received: (answer) => answers.some((given) => same(given, answer)),
  };
}

/** Reads the end of a question from its tool's result. */
export function outcomeOfTool(sessionId: string, call: ToolCall, result: ToolResult): QuestionOutcome | undefined {
  if (call.name === ASK_TOOL) {
    if (v.is(timedOut, result.value)) return undefined;
    return fromAnswers(sessionId, call.arguments, result.isError ? undefined : result.value);
  }
  if (call.name !== 'exit_plan_mode') return undefined;
  // In later 0.2 a dismissal is a success too, with `approved: false`. Feedback comes back inside an error.
  const isApproved = !result.isError && v.is(v.object({ approved: v.literal(true) }), result.value);
  return {
    sessionId,
    questionIds: [NATIVE.id],
    received: ({ selected, custom }) =>
      custom === undefined
        ? isApproved && selected[0] === NATIVE.approve
        : (result.error?.message?.includes(custom) ?? false),
  };
}

/** Reads the late answer to a timed question, which 0.2 delivers as a message. */
export function outcomeOfMessage(sessionId: string, message: UserMessage): QuestionOutcome | undefined {
  if (message.source.kind !== 'user-question-reply') return undefined;
  try {
    const reply: unknown = JSON.parse(message.content[0]?.text ?? '');
    return fromAnswers(sessionId, reply, reply);
  } catch {
    return undefined;
  }
}
