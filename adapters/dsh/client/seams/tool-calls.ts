import { createElement as h, type ComponentType, type ReactElement } from 'react';
import { drawSome } from './keyed-rows.js';
import type { Slots } from './slots.js';

/** Keyed by the tool's name. */
export const TOOL_SLOT = 'tool.call.toolview';

/** A call in the transcript, at any stage. */
export interface ToolCall {
  sessionId: string;
  name: string;
  /** JSON that a model wrote. Empty while 0.2 is still receiving it. */
  input: string;
  startedAt: number;
  /** Absent while it runs. */
  result?: { text: string; isError: boolean; code: string | undefined; at: number } | undefined;
}

interface RunningBlock {
  time: number;
  argsRaw?: string;
}

interface SettledBlock {
  kind: 'tool-result';
  time: number;
  callTime?: number | null;
  call: { argsRaw: string } | null;
  content: readonly { text?: string }[];
  isError: boolean;
  error?: { code: string };
}

interface ViewProps {
  sessionId: string;
  toolName: string;
  block: RunningBlock | SettledBlock;
}

function callOf({ sessionId, toolName: name, block }: ViewProps): ToolCall {
  if (!('kind' in block)) return { sessionId, name, input: block.argsRaw ?? '', startedAt: block.time };
  const { time: at, isError } = block;
  const text = block.content.map((part) => part.text ?? '').join('');
  const result = { text, isError, code: block.error?.code, at };
  return { sessionId, name, input: block.call?.argsRaw ?? '', startedAt: block.callTime ?? at, result };
}

export interface CallDrawing {
  Row: ComponentType<{ call: ToolCall }>;
  /** Leaves other calls to the row that would show without it. Where a tool has none, nothing is drawn. */
  only?: (call: ToolCall) => boolean;
  /** Two drawings of one tool need a priority each. The lower is asked first. */
  priority?: number;
}

/** Draws the transcript's rows for a tool. Returns a function that gives them back. */
export function drawToolCalls(slots: Slots, key: string, { Row, only, priority = -9 }: CallDrawing): () => void {
  const draw = (props: ViewProps): ReactElement | undefined => {
    const call = callOf(props);
    return !only || only(call) ? h(Row, { call }) : undefined;
  };
  return only ? drawSome(slots, TOOL_SLOT, { key, priority }, draw) : slots.fill(TOOL_SLOT, { key, priority }, draw);
}

/** Any value, or undefined for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Whether Stop or a crash ended the call. One that a program made has no code, so its words decide. */
export function wasStopped({ result }: ToolCall): boolean {
  return (
    result?.isError === true &&
    (/ABORTED|^interrupted|OUTCOME_UNKNOWN/.test(result.code ?? '') ||
      /^Error: (?:tool call aborted|ask_user_question was aborted|Refused: this call was stopped)/.test(result.text))
  );
}
