import { createElement as h, type ComponentType, type ReactNode } from 'react';
import type { SlotEntry, Slots } from './slots.js';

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

export interface RowDrawing {
  Row: ComponentType<{ call: ToolCall }>;
  /** Leaves other calls to the row that would show without it. Where a tool has none, nothing is drawn. */
  only?: (call: ToolCall) => boolean;
  /** Two drawings of one tool need a priority each. The lower is asked first. */
  priority?: number;
}

/** Draws the transcript's rows for a tool. Returns a function that gives them back. */
export function drawToolCalls(slots: Slots, key: string, { Row, only, priority = -9 }: RowDrawing): () => void {
  let drawn: { stock: SlotEntry | undefined; release: (() => void) | undefined } | undefined;
  const follow = (): void => {
    const stock =
      only && slots.entries(TOOL_SLOT).find(({ options }) => options.key === key && (options.priority ?? 0) > priority);
    if (drawn && stock === drawn.stock) return;
    drawn?.release?.();
    function View(props: ViewProps): ReactNode {
      const call = callOf(props);
      return stock && !only?.(call) ? h(stock.component as ComponentType<ViewProps>, props) : h(Row, { call });
    }
    // Only DSH can render its generic row, or an entry that has slots of its own.
    const canDraw = !only || (stock && !stock.children);
    const { locale, inject, store } = stock ?? {};
    drawn = {
      stock,
      release: canDraw ? slots.fill(TOOL_SLOT, { key, priority, locale, inject, store }, View) : undefined,
    };
  };
  const stop = slots.watch(TOOL_SLOT, follow);
  return () => {
    stop();
    drawn?.release?.();
  };
}
