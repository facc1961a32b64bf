import type { FileContent } from '../contract/checkpoints/states.js';
import { textContentOf } from '../contract/checkpoints/text.js';

/** Those that browsers draw. */
const PICTURES = /^image\/(?:png|apng|jpeg|gif|webp|avif|bmp|x-icon)$/;

export async function contentOf(bytes: Uint8Array): Promise<FileContent> {
  const content = textContentOf(bytes);
  if (content.kind !== 'binary' && content.kind !== 'other-encoding') return content;
  const { filetypemime } = await import('magic-bytes.js');
  const mediaType = filetypemime(bytes.subarray(0, 256)).find((type) => PICTURES.test(type));
  if (!mediaType) return content;
  return {
    kind: 'picture',
    mediaType,
    data: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('base64'),
  };
}
