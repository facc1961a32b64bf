import * as v from 'valibot';
import type { Passage, Passages } from '../../host/observer/evidence/passages.js';
import type { ObserverPort } from '../../host/observer/port.js';
import { inputOf } from '../../host/sessions/tool-input.js';
import { misbehaved } from './application.js';
import { assemble, type Completion } from './completion.js';
import type { Said } from './journal.js';
import { callsOf, textOf } from './messages.js';
import { modelOptions, offers } from './models.js';
import type { Runtime } from './runtime.js';
import type { Opened } from './session-pool.js';
import { chatMessage, faultIn } from './shapes.js';
import { messagesOf, type ChatReply, type ChatSnapshot } from './side-call.js';
import type { ChatCompletion, ChatMessage, SideRequest } from './types.js';

const completion = v.object({
  choices: v.pipe(
    v.array(v.object({ message: v.partial(chatMessage, ['role']), finish_reason: v.nullish(v.string()) })),
    v.nonEmpty('must not be empty'),
  ),
});

function asCompletion(result: unknown): unknown {
  if (typeof result === 'string') return { choices: [{ message: { content: result } }] };
  const isMessage = typeof result === 'object' && result !== null && ('content' in result || 'tool_calls' in result);
  return isMessage ? { choices: [{ message: result }] } : result;
}

/** Reads a completion, its message or its text. The function has returned, so a reply that gives no reason is whole. */
function replyOf(result: unknown): Promise<Completion> {
  const whole = asCompletion(result);
  const fault = faultIn(completion, whole);
  if (fault) throw misbehaved('complete', `must return a chat completion, its message or its text: ${fault}.`);
  const { choices, usage } = whole as ChatCompletion;
  const { message, finish_reason: reason } = choices[0] as ChatCompletion['choices'][number];
  const choice = { message: { ...message, content: textOf(message) }, finish_reason: reason ?? 'stop' };
  return assemble([JSON.stringify({ choices: [choice], usage })]);
}

function* stringsIn(value: unknown): Generator<string> {
  if (typeof value === 'string') yield value;
  else if (typeof value === 'object' && value) for (const inner of Object.values(value)) yield* stringsIn(inner);
}

function* passagesOf(
  message: ChatMessage,
  { id: messageId, time }: Said,
  turn: number,
  step: number,
): Generator<Passage> {
  const texts = (): string[] => [textOf(message)];
  if (message.role === 'user') yield { place: { kind: 'message', turn, messageId }, time, texts };
  if (message.role === 'assistant') yield { place: { kind: 'reply', turn, step, messageId }, time, texts };
  if (message.role === 'tool')
    yield { place: { kind: 'tool-result', turn, messageId, callId: message.tool_call_id ?? '' }, time, texts };
  for (const { id: callId, function: called } of callsOf(message)) {
    const written = (): Iterable<string> => stringsIn([called?.arguments, inputOf(called?.arguments)]);
    yield { place: { kind: 'tool-call', turn, messageId, callId }, time, texts: written };
  }
}

function* passagesIn({ session: { marks, messages } }: Opened): Passages {
  let [turn, step, index] = [0, 0, 0];
  for (const mark of marks) {
    if (mark.type === 'turn') [turn, step] = [mark.number, 0];
    const message = mark.type === 'said' ? messages[index++] : undefined;
    if (message?.role === 'assistant') step++;
    if (message) yield* passagesOf(message, mark as Said, turn, step);
  }
}

export function observerPort({ application, hooks, pool }: Runtime): ObserverPort<ChatSnapshot, ChatReply> {
  return {
    onRequest: hooks.requests.listen,
    onClosed: hooks.closed.listen,
    models: () => Promise.resolve(modelOptions(application)),
    hasModel: (choice) => Promise.resolve(offers(application, choice)),

    async passages(sessionId) {
      const opened = await pool.find(sessionId);
      return opened ? passagesIn(opened) : [];
    },

    async generate(call) {
      const { sessionId, snapshot, signal } = call;
      const model = (call.model ?? snapshot?.model ?? (await pool.find(sessionId))?.session)?.model;
      const request = {
        ...(model && { model }),
        messages: messagesOf(call),
        ...(snapshot?.tools?.length ? { tools: snapshot.tools } : {}),
        max_tokens: call.maxTokens,
      };
      const result = await application.call('complete', request as SideRequest, { sessionId, signal });
      return { ...(await replyOf(result)), canLowerEffort: false };
    },
  };
}
