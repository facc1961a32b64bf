import type { ChatMessage, ChatRequest, ChatTool } from 'dsh-review-kit/chat';
import { newId } from '../new-id.js';
import { translator, type Language, type Translate } from '../sections/exhibit.js';

/** The script's steps that call tools. A call's id names its step, so the conversation itself says where the script is. */
export type Step =
  | 'look'
  | 'reproduce'
  | 'clarify'
  | 'recall'
  | 'record'
  | 'plan'
  | 'revise'
  | 'work'
  | 'claim'
  | 'reread'
  | 'rework'
  | 'open'
  | 'extend'
  | 'remember';

export type Call = [tool: string, input: object];

export interface MadeCall {
  step: Step;
  tool: string;
  input: Record<string, unknown>;
  /** Empty if there is none yet. */
  result: string;
}

export function textOf({ content }: ChatMessage): string {
  return typeof content === 'string' ? content : (content ?? []).map(({ text = '' }) => text).join('\n');
}

/** Undefined for anything but JSON, such as a tool's error. */
export function parsed(text: string | undefined): unknown {
  try {
    return JSON.parse(text ?? '');
  } catch {
    return undefined;
  }
}

export const say = (content: string): ChatMessage => ({ role: 'assistant', content });

export function act(step: Step, calls: Call[], content = ''): ChatMessage {
  const toolCalls = calls.map(([name, input]) => ({
    id: `${step}_${newId()}`,
    type: 'function',
    function: { name, arguments: JSON.stringify(input) },
  }));
  return { ...say(content), tool_calls: toolCalls };
}

/** The calls of one message, with their results from among `messages`. */
export function callsOf(message: ChatMessage | undefined, messages: readonly ChatMessage[]): MadeCall[] {
  return (message?.tool_calls ?? []).map(({ id, function: called }) => {
    const result = messages.find(({ tool_call_id: answered }) => answered === id);
    const input = parsed(called?.arguments) as MadeCall['input'];
    return { step: id.split('_')[0] as Step, tool: called?.name ?? '', input, result: result ? textOf(result) : '' };
  });
}

/** A request to the model, as the script reads it. */
export class Scene {
  readonly t: Translate;
  /** Every call so far, oldest first. */
  readonly calls: MadeCall[];
  /** The calls of the agent's last message. */
  readonly latest: MadeCall[];
  /** What the person and the kit have said since that message. */
  readonly heard: string;

  constructor(
    private readonly request: ChatRequest,
    readonly language: Language,
  ) {
    const { messages } = request;
    const last = messages.findLastIndex(({ role }) => role === 'assistant');
    const news = messages.slice(last + 1).filter(({ role }) => role === 'user');
    this.t = translator(language);
    this.calls = messages.flatMap((message) => callsOf(message, messages));
    this.latest = callsOf(messages[last], messages);
    this.heard = news.map(textOf).join('\n\n');
  }

  did(step: Step): boolean {
    return this.calls.some((call) => call.step === step);
  }

  /** A feature that is switched off takes its tool away. */
  hasTool(name: string): boolean {
    return (this.request.tools as ChatTool[] | undefined)?.some((tool) => tool.function.name === name) ?? false;
  }

  isInstructed(words: string): boolean {
    return this.request.messages.some((message) => message.role === 'system' && textOf(message).includes(words));
  }

  /** The last message to the agent that holds these words. */
  lastSaid(words: string): string {
    const said = this.request.messages.filter(({ role }) => role === 'user').map(textOf);
    return said.findLast((text) => text.includes(words)) ?? '';
  }

  /** The calls from the last time that the script took this step. */
  lastCallsOf(step: Step): MadeCall[] {
    const { messages } = this.request;
    return messages.map((message) => callsOf(message, messages)).findLast(([first]) => first?.step === step) ?? [];
  }

  /** What the agent last wrote to a file. */
  written(path: string): string | undefined {
    return this.calls.findLast(({ tool, input }) => tool === 'write_file' && input.path === path)?.input.text as
      string | undefined;
  }
}
