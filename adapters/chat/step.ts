import * as v from 'valibot';
import { problemOf } from '../../host/contract/wording/problems.js';
import { ASK_DEFINITION } from './asks.js';
import { copiesOf, type Copy } from './copies.js';
import type { Runtime } from './runtime.js';
import type { ChatSession } from './session.js';
import { faultIn, messageList } from './shapes.js';
import type { ChatMessage, ChatRequest, ChatTool } from './types.js';
import { Weaver, withInstructions } from './weaving.js';

const chatRequest = v.object({
  model: v.optional(v.string()),
  messages: messageList,
  tools: v.optional(v.array(v.object({ function: v.optional(v.object({ name: v.string() })) }))),
});

const refuse = (fault: string): Error => new TypeError(`turn.step takes a request for a chat completion: ${fault}.`);

/** A request's messages as they were when it was made, and their copies. */
export interface Checked {
  messages: readonly ChatMessage[];
  copies: readonly Copy[];
}

export async function checkRequest(request: ChatRequest, earlier: readonly Copy[]): Promise<Checked> {
  const fault = faultIn(chatRequest, request);
  if (fault) throw refuse(fault);
  const messages = [...request.messages];
  return { messages, copies: await copiesOf(messages, { earlier, refuse }) };
}

export function offersAsking({ isOn }: Runtime): boolean {
  return isOn('planReview') || isOn('clarify');
}

function toolsOf(runtime: Runtime, own: readonly Partial<ChatTool>[]): ChatTool[] {
  const hosted = runtime.tools().map(({ name, description, parameters }) => ({
    name,
    description,
    parameters: { ...parameters },
  }));
  const added = [...(offersAsking(runtime) ? [ASK_DEFINITION] : []), ...hosted];
  const clash = added.find(({ name }) => own.some((tool) => tool.function?.name === name));
  if (clash) throw new TypeError(`The kit offers the tool ${clash.name} itself. Leave yours out, or rename it.`);
  return [...(own as ChatTool[]), ...added.map((tool): ChatTool => ({ type: 'function', function: tool }))];
}

function instructionsOf({ hooks }: Runtime, sessionId: string, tools: ChatTool[]): string {
  const hasTool = (name: string): boolean => tools.some((tool: Partial<ChatTool>) => tool.function?.name === name);
  return [...hooks.sections]
    .filter(({ aboutTool }) => aboutTool === undefined || hasTool(aboutTool))
    .sort((one, other) => one.order - other.order)
    .map(({ text }) => text(sessionId))
    .filter((text) => text !== '')
    .join('\n\n');
}

/** A feature that cannot say its piece does not cost the person the turn. */
async function inform({ hooks, report }: Runtime, session: ChatSession, weaver: Weaver): Promise<void> {
  const fail = (error: unknown): void =>
    report(problemOf({ en: 'Reminding the agent failed', zh: '未能提醒智能体' }, error), 'chat note');
  for (const { prepare, note } of hooks.informers) {
    await prepare?.(session.id, session.id).catch(fail);
    try {
      const added = note(session.id, weaver);
      if (added) session.tell(added);
    } catch (error) {
      fail(error);
    }
  }
}

/** What the model is to be sent in place of the request's own messages and tools. */
export async function prepareStep(
  runtime: Runtime,
  session: ChatSession,
  request: ChatRequest,
  checked: Checked,
): Promise<{ messages: ChatMessage[]; tools: ChatTool[] }> {
  const tools = toolsOf(runtime, request.tools ?? []);
  const weaver = new Weaver(checked.messages, checked.copies, session);
  session.takePrompts();
  session.takeNotes();
  await inform(runtime, session, weaver);
  if (session.isRunning) session.takeNotes();
  return { messages: withInstructions(weaver.weave(), instructionsOf(runtime, session.id, tools)), tools };
}
