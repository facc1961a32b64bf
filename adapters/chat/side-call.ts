import type { Generation, ModelCall, Snapshot } from '../../host/observer/port.js';
import type { Completion } from './completion.js';

export interface ChatSnapshot extends Snapshot {
  messages: object[];
  tools: object[] | undefined;
}

export type ChatReply = Completion & Generation;

/** The fields of a chat message that lead to its words. */
const WORDED = ['content', 'text', 'tool_calls', 'function', 'arguments'];

/** What was said in chat messages, apart from the system prompt. */
export function* textsIn(value: unknown): Generator<string> {
  if (typeof value === 'string') yield value;
  else if (Array.isArray(value)) for (const item of value) yield* textsIn(item);
  else if (
    typeof value === 'object' &&
    value &&
    !['system', 'developer'].includes(Reflect.get(value, 'role') as string)
  )
    for (const field of WORDED) yield* textsIn(Reflect.get(value, field));
}

/** The agent's messages, then the observer's prompt, then the tool call that was refused, if there was one. */
export function messagesOf({ snapshot, prompt, refused }: ModelCall<ChatSnapshot, ChatReply>): object[] {
  const messages = [...(snapshot?.messages ?? []), { role: 'user', content: prompt }];
  if (!refused) return messages;
  const { text, reasoning, toolCalls } = refused.reply;
  return [
    ...messages,
    { role: 'assistant', content: text, tool_calls: toolCalls, ...(reasoning ? { reasoning_content: reasoning } : {}) },
    ...toolCalls.map(({ id }) => ({ role: 'tool', tool_call_id: id, content: refused.result })),
  ];
}
