import * as v from 'valibot';
import { finishOf } from '../../host/observer/finish.js';
import type { Generation } from '../../host/observer/port.js';

export interface Completion extends Omit<Generation, 'canLowerEffort'> {
  reasoning: string;
  toolCalls: { id: string; type: 'function'; function: { name: string; arguments: string } }[];
}

const CUT_OFF = 'The reply was cut off before its end.';

const text = v.nullish(v.string());
const count = v.nullish(v.number());
const part = v.nullish(
  v.object({
    content: text,
    reasoning_content: text,
    tool_calls: v.nullish(
      v.array(v.object({ index: count, id: text, function: v.nullish(v.object({ name: text, arguments: text })) })),
    ),
  }),
);
/** A server that does not stream sends one of these, with `message` in place of `delta`. */
const chunkSchema = v.object({
  choices: v.nullish(v.array(v.object({ delta: part, message: part, finish_reason: text }))),
  usage: v.nullish(
    v.object({
      prompt_tokens: count,
      completion_tokens: count,
      prompt_cache_hit_tokens: count,
      prompt_tokens_details: v.nullish(v.object({ cached_tokens: count })),
    }),
  ),
  error: v.nullish(v.union([v.string(), v.object({ message: text })])),
});
type Chunk = v.InferOutput<typeof chunkSchema>;

/** What some servers put on every piece before the last. */
const NO_REASON = /^(?:null|none)?$/i;

function parseChunk(json: string): Chunk | undefined {
  try {
    return v.parse(chunkSchema, JSON.parse(json));
  } catch {
    return undefined;
  }
}

/** The message in an error reply, if it has the usual form. */
export function errorIn(json: string): string | undefined {
  const error = parseChunk(json)?.error;
  return typeof error === 'string' ? error : (error?.message ?? undefined);
}

function add(completion: Completion, calls: Map<number, Completion['toolCalls'][number]>, chunk: Chunk): void {
  const { delta, message } = chunk.choices?.[0] ?? {};
  const { content, reasoning_content: reasoning, tool_calls: toolCalls } = delta ?? message ?? {};
  completion.text += content ?? '';
  completion.reasoning += reasoning ?? '';
  for (const [place, piece] of (toolCalls ?? []).entries()) {
    const index = piece.index ?? place;
    const call = calls.get(index) ?? { id: `call_${index}`, type: 'function', function: { name: '', arguments: '' } };
    calls.set(index, call);
    if (piece.id) call.id = piece.id;
    if (piece.function?.name) call.function.name = piece.function.name;
    call.function.arguments += piece.function?.arguments ?? '';
  }
  if (!chunk.usage) return;
  const { prompt_tokens: input, completion_tokens: output, ...cache } = chunk.usage;
  const cached = cache.prompt_tokens_details?.cached_tokens ?? cache.prompt_cache_hit_tokens;
  completion.tokens = { input: input ?? 0, cached: cached ?? 0, output: output ?? 0 };
}

/** The reason that stands after a chunk. A later one never hides a fault, and an end that more text follows was none. */
function reasonAfter(earlier: string | undefined, { choices }: Chunk): string | undefined {
  if (earlier !== undefined && ['error', 'max-tokens'].includes(finishOf(earlier))) return earlier;
  const { delta, finish_reason: reason } = choices?.[0] ?? {};
  if (reason && !NO_REASON.test(reason)) return reason;
  return delta?.content ? undefined : earlier;
}

/** For a reply that has ended, with a reason or without. */
function concluded(completion: Completion, reason: string | undefined, maxTokens: number): Completion {
  const { text, toolCalls, tokens } = completion;
  const failure = reason === undefined ? 'The reply is empty.' : `The reply ended with "${reason}".`;
  const named = finishOf(reason ?? '');
  if (named === 'error' || named === 'max-tokens') return { ...completion, finish: named, failure };
  // Some servers end a tool call with "stop".
  if (toolCalls.length > 0) return { ...completion, finish: 'tool-calls', failure };
  if (reason === 'stop') return { ...completion, finish: 'stop', failure };
  // Any other end is believed only if the reply itself looks whole.
  if (tokens.output >= maxTokens) return { ...completion, finish: 'max-tokens' };
  return { ...completion, finish: text.trim() ? 'stop' : 'error', failure };
}

/** A reply has ended once it has a finish reason or `[DONE]`. `maxTokens` is the limit that was asked for. */
export async function assemble(
  events: AsyncIterable<string> | Iterable<string>,
  maxTokens = Infinity,
): Promise<Completion> {
  const tokens = { input: 0, cached: 0, output: 0 };
  const completion: Completion = { text: '', reasoning: '', toolCalls: [], finish: 'error', failure: CUT_OFF, tokens };
  const calls = new Map<number, Completion['toolCalls'][number]>();
  let reason: string | undefined;
  let isWhole = false;
  for await (const event of events) {
    if (event === '[DONE]') {
      isWhole = true;
      break;
    }
    const chunk = parseChunk(event);
    // What follows the finish reason is only the usage.
    if (!chunk && reason !== undefined) break;
    if (!chunk) return { ...completion, failure: 'The reply was cut off, or is not a chat completion.' };
    if (chunk.error) return { ...completion, failure: errorIn(event) ?? 'The endpoint gave an error.' };
    add(completion, calls, chunk);
    reason = reasonAfter(reason, chunk);
  }
  if (!isWhole && reason === undefined) return completion;
  return concluded({ ...completion, toolCalls: [...calls.values()] }, reason, maxTokens);
}
