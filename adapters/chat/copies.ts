// Checks and prints an application's messages, each only when it is new or has changed.
import * as v from 'valibot';
import { forEachInSlices } from '../../host/storage/slices.js';
import { isInstruction, printOf, type Printed } from './messages.js';
import { chatMessage, faultIn } from './shapes.js';
import type { ChatMessage, ChatPart, ChatToolCall } from './types.js';

/** What the kit reads of a message, as it was then. The application may change its own in place. */
export interface Copy extends ChatMessage, Printed {
  isInjected: boolean;
}

export interface CopyOptions {
  /** Copies of much the same messages, in much the same order. */
  earlier: readonly Copy[];
  refuse: (fault: string) => Error;
  isInjected?: (message: ChatMessage) => boolean;
}

type Unchecked<Value> = Value | null | undefined;

function isSamePart(copy: ChatPart, part: Unchecked<ChatPart>): boolean {
  return copy.type === part?.type && copy.text === part.text && copy.image_url?.url === part.image_url?.url;
}

function isSameCall({ id, function: copied }: ChatToolCall, call: Unchecked<ChatToolCall>): boolean {
  return id === call?.id && copied?.name === call.function?.name && copied?.arguments === call.function?.arguments;
}

function isSameList<Item>(
  copy: Unchecked<readonly Item[] | string>,
  list: unknown,
  isSameItem: (copied: Item, item: Unchecked<Item>) => boolean,
): boolean {
  if (typeof copy !== 'object' || copy === null) return copy === list;
  if (!Array.isArray(list) || list.length !== copy.length) return false;
  return copy.every((item, index) => isSameItem(item, list[index] as Unchecked<Item>));
}

/** Equal strings cost nothing to compare if they are the same one, and little if they were read anew. */
function isUnchanged(copy: Copy, message: Unchecked<ChatMessage>): boolean {
  return (
    copy.role === message?.role &&
    copy.tool_call_id === message.tool_call_id &&
    isSameList(copy.content, message.content, isSamePart) &&
    isSameList(copy.tool_calls, message.tool_calls, isSameCall)
  );
}

function copyOf(message: ChatMessage, index: number, { refuse, isInjected }: CopyOptions): Copy {
  const parsed = v.safeParse(chatMessage, message, { abortEarly: true });
  const name = `messages.${index}`;
  if (!parsed.success) throw refuse(faultIn(v.object({ [name]: chatMessage }), { [name]: message }) ?? name);
  const { role, content, tool_calls, tool_call_id } = parsed.output as ChatMessage;
  const { print } = printOf(message);
  return { role, content, tool_calls, tool_call_id, print, isInjected: role === 'user' && !!isInjected?.(message) };
}

/** One for each message. It pauses as it goes. */
export async function copiesOf(messages: readonly ChatMessage[], options: CopyOptions): Promise<Copy[]> {
  const { earlier } = options;
  const copies: Copy[] = [];
  let placeByPrint: Map<string, number> | undefined;
  let next = 0;
  await forEachInSlices(messages, (message) => {
    const expected = earlier[next];
    if (expected && isUnchanged(expected, message)) {
      copies.push(expected);
      next++;
      return;
    }
    const copy = copyOf(message, copies.length, options);
    copies.push(copy);
    // A request begins with a system message that the conversation lacks.
    if (!expected || isInstruction(copy)) return;
    // Messages were dropped or added, so the comparison goes on from wherever this one was.
    placeByPrint ??= new Map(earlier.map(({ print }, place) => [print, place] as const).reverse());
    next = (placeByPrint.get(copy.print) ?? next - 1) + 1;
  });
  return copies;
}
