import * as v from 'valibot';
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

const FINISHES: Record<string, Generation['finish']> = { stop: 'stop', tool_calls: 'tool-calls', length: 'max-tokens' };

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
  const { delta, message, finish_reason: reason } = chunk.choices?.[0] ?? {};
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
  if (reason) {
    completion.finish = Object.hasOwn(FINISHES, reason) ? (FINISHES[reason] ?? 'error') : 'error';
    completion.failure = `The reply ended with "${reason}".`;
  }
  if (!chunk.usage) return;
  const { prompt_tokens: input, completion_tokens: output, ...cache } = chunk.usage;
  const cached = cache.prompt_tokens_details?.cached_tokens ?? cache.prompt_cache_hit_tokens;
  completion.tokens = { input: input ?? 0, cached: cached ?? 0, output: output ?? 0 };
}

/** Only a finish reason proves that a reply is whole. */
export async function assemble(events: AsyncIterable<string> | Iterable<string>): Promise<Completion> {
  const tokens = { input: 0, cached: 0, output: 0 };
  const completion: Completion = { text: '', reasoning: '', toolCalls: [], finish: 'error', failure: CUT_OFF, tokens };
  const calls = new Map<number, Completion['toolCalls'][number]>();
  for await (const event of events) {
    if (event === '[DONE]') break;
    const chunk = parseChunk(event);
    // What follows the finish reason is only the usage.
    if (!chunk && completion.finish !== 'error') break;
    if (!chunk) return { ...completion, failure: 'The reply was cut off, or is not a chat completion.' };
    if (chunk.error)
      return { ...completion, finish: 'error', failure: errorIn(event) ?? 'The endpoint gave an error.' };
    add(completion, calls, chunk);
  }
  // Some servers end a tool call with "stop".
  const finish = completion.finish === 'stop' && calls.size > 0 ? 'tool-calls' : completion.finish;
  return { ...completion, finish, toolCalls: [...calls.values()] };
}
