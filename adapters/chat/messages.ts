import { fingerprint } from '../../host/contract/text.js';
import type { Image, Prompt } from '../../host/sessions/ports.js';
import type { ChatMessage, ChatPart, ChatToolCall, ChatUserMessage } from './types.js';

const INLINE_IMAGE = /^data:(image\/([\w.+-]+));base64,/;
/** How much of each end of a text goes into its print. Every step prints the whole conversation. */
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

export function printOf(message: ChatMessage): Printed {
  const text = textOf(message);
  const callIds = callsOf(message).map(({ id }) => id);
  const sample = [text.slice(0, SAMPLED), text.slice(-SAMPLED), message.tool_call_id, ...callIds].join('\0');
  return { role: message.role, print: fingerprint(`${message.role} ${text.length} ${sample}`) };
}
