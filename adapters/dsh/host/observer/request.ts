import type { Snapshot } from '../../../../host/observer/port.js';
import { inputOf } from '../seams/tool-effects.js';

export interface Block {
  type: string;
  text?: string;
  /** Of a tool call. */
  id?: string;
  arguments?: string;
  /** Of a tool result in 0.1. */
  content?: readonly Block[];
}

export interface RequestMessage {
  role: string;
  content: readonly Block[];
}

/** What `llm.stream` takes. Releases add fields, so a request is spread and never rebuilt. */
export interface ModelRequest {
  provider: string;
  model: string;
  messages: readonly RequestMessage[];
  reasoningEffort?: string | undefined;
  temperature?: number | undefined;
  maxTokens?: number | undefined;
  stop?: string[] | undefined;
  sessionId?: string;
  purpose?: string;
  signal?: AbortSignal;
}

export interface DshSnapshot extends Snapshot {
  request: ModelRequest;
}

function* stringsIn(value: unknown): Generator<string> {
  if (typeof value === 'string') yield value;
  else if (typeof value === 'object' && value) for (const inner of Object.values(value)) yield* stringsIn(inner);
}

function* textsIn(blocks: readonly Block[]): Generator<string> {
  for (const block of blocks) {
    if (block.type === 'text') yield block.text ?? '';
    else if (block.type === 'tool-call') yield* stringsIn([block.arguments, inputOf(block.arguments)]);
    else if (block.type === 'tool-result') yield* textsIn(block.content ?? []);
  }
}

/** The request is frozen, so holding it is enough. */
export function snapshotOf(request: ModelRequest): DshSnapshot {
  return {
    request,
    model: { provider: request.provider, model: request.model },
    *texts() {
      // In 0.2 the system prompt is among the messages.
      for (const { role, content } of request.messages) {
        if (role !== 'system' && role !== 'developer') yield* textsIn(content);
      }
    },
  };
}
