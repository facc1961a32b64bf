import type { ObserverModel } from '../../../../host/contract/observer/index.js';
import { finishOf } from '../../../../host/observer/finish.js';
import type { Generation, ModelCall } from '../../../../host/observer/port.js';
import type { Context } from '../../cordis.js';
import { LogReader } from '../seams/log/reader.js';
import { kitMessage, type Block, type Message } from '../seams/messages.js';
import {
  apartFromAgent,
  streamReply,
  unknownFinishIn,
  type Chunk,
  type ModelRequest,
} from '../seams/model-requests.js';
import { defaultModel, modelInfo } from '../seams/models.js';
import { liveSession } from '../seams/sessions.js';
import { storedSession } from '../seams/stored-sessions.js';
import type { DshSnapshot } from './request.js';

export interface DshReply extends Generation {
  blocks: Block[];
  /** What the provider needs to accept its own reply back. */
  replayState?: unknown;
}

type Call = ModelCall<DshSnapshot, DshReply>;

/** Providers name their own efforts. One that is not here is never chosen. */
const EFFORTS_RISING = ['off', 'none', 'minimal', 'low', 'medium', 'high'];
/** From this session format on, a tool's result is a message with a role of its own. */
const TOOL_ROLE_FORMAT = 4;

async function logOf(ctx: Context, sessionId: string): Promise<LogReader> {
  const session = liveSession(ctx, sessionId);
  if (session) return LogReader.of(session);
  const stored = await storedSession(ctx, sessionId);
  if (!stored) throw new Error(`There is no session ${sessionId}.`);
  return LogReader.ofStored(stored);
}

/**
 * A provider may find its cache by the session's id, so the session's own is told it. But where DSH extends DeepSeek's
 * requests, one that names a session uploads that session's raw log, and logs that it did.
 */
function mayNameSession(ctx: Context, provider: string, own: ObserverModel | undefined): boolean {
  const uploadsLog = provider.startsWith('deepseek') && ctx.get('deepseekLlmApiExtensions') !== undefined;
  return provider === own?.provider && !uploadsLog;
}

function refusal({ refused }: Call, { provider, model }: ObserverModel, format: number): Message[] {
  if (!refused) return [];
  const { blocks, replayState } = refused.reply;
  const content = [{ type: 'text', text: refused.result }];
  const source = { kind: 'model', provider, model, ...(replayState === undefined ? {} : { replayState }) };
  const results = blocks
    .filter(({ type }) => type === 'tool-call')
    .map(({ id: callId }) => {
      const result = { toolCallId: callId, content, isError: true };
      const shape =
        format >= TOOL_ROLE_FORMAT
          ? { role: 'tool', ...result }
          : { role: 'user', content: [{ type: 'tool-result', ...result }] };
      return { ...shape, source: { kind: 'tool', callId } };
    });
  return [{ role: 'assistant', content: blocks, source }, ...results].map((message) => ({
    id: crypto.randomUUID(),
    ...message,
  }));
}

async function requestFor(ctx: Context, call: Call): Promise<{ request: ModelRequest; canLowerEffort: boolean }> {
  const { sessionId, snapshot, prompt, signal } = call;
  const log = await logOf(ctx, sessionId);
  // Unless the person chose another, the session's own, so that its words go to no provider that has not had them.
  const own = snapshot?.model ?? log.settings.usedModel;
  const target = call.model ?? own ?? defaultModel(ctx)?.currentSelection();
  if (!target) throw new Error("The session's model is unknown.");
  const { provider, model } = target;
  const { reasoning, defaultMaxTokens } = await modelInfo(ctx, target);

  const { reasoningEffort, temperature, maxTokens, stop, ...shared } = snapshot?.request ?? { messages: [] };
  // Another model may not take the main one's options.
  const tuning = call.model ? {} : { reasoningEffort, temperature, maxTokens, stop };
  const least = EFFORTS_RISING.find((effort) => reasoning?.efforts.some(({ id }) => id === effort));
  const effort = (call.leastEffort ? least : undefined) ?? tuning.reasoningEffort;
  const options = {
    ...tuning,
    reasoningEffort: effort,
    maxTokens: Math.min(call.maxTokens, tuning.maxTokens ?? defaultMaxTokens ?? Infinity),
  };
  const messages = [
    ...shared.messages,
    kitMessage(log, { summary: 'Observer', text: prompt }),
    ...refusal(call, { provider, model }, log.header.version ?? 0),
  ];
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
  const request: ModelRequest = { ...shared, ...given, provider, model, messages, sessionId, signal };
  if (!mayNameSession(ctx, provider, own)) delete request.sessionId;
  return { request, canLowerEffort: least !== undefined && least !== (effort ?? reasoning?.defaultEffort) };
}

/** A reason that DSH does not know is believed only of a reply that holds something. */
function finishAfter({ text, blocks }: DshReply, reason: string): Generation['finish'] {
  if (reason === 'stop' || reason === 'tool-calls') return reason;
  const finish = finishOf(reason);
  if (finish === 'error' || finish === 'max-tokens') return finish;
  if (blocks.some(({ type }) => type === 'tool-call')) return 'tool-calls';
  return text.trim() ? 'stop' : 'error';
}

async function collect(chunks: AsyncIterable<Chunk>, canLowerEffort: boolean): Promise<DshReply> {
  const reply: DshReply = {
    text: '',
    finish: 'error',
    failure: 'The reply ended early.',
    tokens: { input: 0, cached: 0, output: 0 },
    canLowerEffort,
    blocks: [],
  };
  for await (const chunk of chunks) {
    switch (chunk.type) {
      case 'text-delta':
        reply.text += chunk.text;
        break;
      case 'block-end':
        reply.blocks.push(chunk.block);
        break;
      case 'usage': {
        const { inputTokens, outputTokens: output, cacheReadTokens: cached = 0, cacheWriteTokens = 0 } = chunk.usage;
        reply.tokens = { input: inputTokens + cached + cacheWriteTokens, cached, output };
        break;
      }
      case 'finish': {
        const { kind, failure } = chunk.reason;
        reply.finish = finishAfter(reply, (failure && unknownFinishIn(failure)) ?? kind);
        reply.failure = failure ? `${failure.message} (${failure.code})` : `The reply ended with "${kind}".`;
        reply.replayState = chunk.replayState;
      }
    }
  }
  return reply;
}

export function generate(ctx: Context, call: Call): Promise<DshReply> {
  return apartFromAgent(ctx, async () => {
    const { request, canLowerEffort } = await requestFor(ctx, call);
    return collect(streamReply(ctx, request), canLowerEffort);
  });
}
