import { createElement as h, type ReactElement } from 'react';
import { HELD_BACK } from '../../../../host/contract/clarify/held-back.js';
import type { Mount } from '../feature.js';
import { useRowStrings } from '../row-strings.js';
import { RowLine } from '../seams/row-line.js';
import { drawToolCalls, parseJson, type ToolCall } from '../seams/tool-calls.js';

/** The tools that can be held back, and that DSH may have a row of their own for. */
const TOOLS = ['write', 'edit', 'apply_patch', 'bash', 'pwsh', 'run_code', 'ask_user_question'];
const REASONS = [...Object.values(HELD_BACK).map((reason) => `Refused: ${reason}`), 'Not asked again:'];

function isHeldBack({ result }: ToolCall): boolean {
  return result?.isError === true && REASONS.some((reason) => result.text.startsWith(`Error: ${reason}`));
}

function HeldCall({ call: { name, input } }: { call: ToolCall }): ReactElement {
  const strings = useRowStrings();
  const fields = {
    ...(parseJson(input) as { questions?: { question?: string }[]; file_path?: string; command?: string }),
  };
  if (Array.isArray(fields.questions))
    return h(RowLine, { icon: 'question', title: strings.notAskedAgain, summary: fields.questions[0]?.question });
  const details = Object.entries(fields).flatMap(([field, value]) =>
    typeof value === 'string' ? `${field}: ${value}` : [],
  );
  const summary = `${name} ${fields.file_path ?? fields.command ?? ''}`;
  return h(RowLine, { icon: 'waiting', title: strings.heldBack, summary }, details.join('\n'));
}

/** A call that waited for the person did not fail, so it is not drawn as an error. */
export function drawHeldCalls({ slots }: Mount): (() => void)[] {
  return TOOLS.map((name) => drawToolCalls(slots, name, { Row: HeldCall, only: isHeldBack, priority: -11 }));
}
