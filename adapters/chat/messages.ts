import { fingerprint } from '../../host/contract/text.js';
import type { Image, Prompt } from '../../host/sessions/ports.js';
import type { ChatMessage, ChatPart, ChatToolCall, ChatUserMessage } from './types.js';

const INLINE_IMAGE = /^data:(image\/([\w.+-]+));base64,/;
/** How much of each end of a tool's input or result goes into a print. */
const SAMPLED = 48;
const MAX_NAME_LENGTH = 200;

function partsOf({ content }: ChatMessage): readonly ChatPart[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []);
}

export function textOf(message: ChatMessage): string {
  if (typeof message.content === 'string') return message.content;
  return partsOf(message)
    .flatMap(({ type, text }) => (type === 'text' ? (text ?? []) : []))
    .join('\n');
}

export function callsOf(message: ChatMessage): readonly ChatToolCall[] {
  return message.tool_calls ?? [];
}

/** Names a call within its reply, where some providers give several the same id. `earlier` are the ids before it. */
function callKey(id: string, earlier: readonly (string | undefined)[]): string {
  const count = earlier.filter((other) => other === id).length;
  return count === 0 ? id : `${id}#${count}`;
}

/** A reply's calls, each with its key for an id. */
export function keyedCallsOf(reply: ChatMessage): ChatToolCall[] {
  const ids = callsOf(reply).map(({ id }) => id);
  return callsOf(reply).map((call, place) => ({ ...call, id: callKey(call.id, ids.slice(0, place)) }));
}

/** The key of one of a reply's calls, or of a copy of one. */
export function keyIn(reply: ChatMessage, call: ChatToolCall): string {
  const isCopy = ({ id, function: called }: ChatToolCall): boolean =>
    id === call.id && called?.name === call.function?.name && called?.arguments === call.function?.arguments;
  const calls = callsOf(reply);
  const place = calls.includes(call) ? calls.indexOf(call) : calls.findIndex(isCopy);
  return keyedCallsOf(reply)[place]?.id ?? call.id;
}

/** The key of the call that the tool message at `index` answers. */
export function keyAnsweredAt(messages: readonly ChatMessage[], index: number): string {
  let first = index;
  while (messages[first - 1]?.role === 'tool') first--;
  const earlier = messages.slice(first, index).map(({ tool_call_id: id }) => id);
  return callKey(messages[index]?.tool_call_id ?? '', earlier);
}

export function isInstruction({ role }: { role: string }): boolean {
  return role === 'system' || role === 'developer';
}

/** An application may store an empty reply first, and fill it as the model writes. */
export function isBlankReply(message: ChatMessage): boolean {
  return message.role === 'assistant' && callsOf(message).length === 0 && textOf(message) === '';
}

/** The images that a message holds itself. One that is only an address is never fetched. */
export function imagesOf(message: ChatMessage): Image[] {
  const inline = partsOf(message).flatMap(({ image_url: image }) => {
    const [head, mediaType = '', extension = ''] = INLINE_IMAGE.exec(image?.url ?? '') ?? [];
    return image && head ? { mediaType, extension, data: image.url.slice(head.length) } : [];
  });
  return inline.map(({ extension, ...image }, index) => ({ ...image, name: `image-${index + 1}.${extension}` }));
}

/** Names the parts that cannot be sent again. */
export function attachmentsOf(message: ChatMessage): string[] {
  return partsOf(message)
    .filter(({ type, image_url: image }) => type !== 'text' && !INLINE_IMAGE.test(image?.url ?? ''))
    .map(({ type, image_url: image }) => image?.url.slice(0, MAX_NAME_LENGTH) ?? type);
}

export function userMessage({ text, images }: Pick<Prompt, 'text' | 'images'>): ChatUserMessage {
  if (images.length === 0) return { role: 'user', content: text };
  const pictures = images.map(({ mediaType, data }) => ({
    type: 'image_url' as const,
    image_url: { url: `data:${mediaType};base64,${data}` },
  }));
  return { role: 'user', content: [...(text.trim() === '' ? [] : [{ type: 'text' as const, text }]), ...pictures] };
}

/** Tells a message that has no id from its neighbours, without keeping its words. */
export interface Printed {
  role: string;
  print: string;
}

const sampleOf = (text = ''): string => `${text.length} ${text.slice(0, SAMPLED)} ${text.slice(-SAMPLED)}`;

/** What was said counts whole, since the log holds those words and must follow any edit of them. */
export function printOf(message: ChatMessage): Printed {
  const { role, tool_call_id: answeredId } = message;
  const words = role === 'tool' ? sampleOf(textOf(message)) : textOf(message);
  const calls = callsOf(message).map(({ id, function: called }) => `${id} ${sampleOf(called?.arguments)}`);
  return { role, print: fingerprint([role, words, answeredId, ...calls].join('\0')) };
}
