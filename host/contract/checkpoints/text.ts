import { decodeText, encodingOf, NotTextError } from '../text-encoding.js';
import type { FileContent } from './states.js';
import { MAX_TEXT_BYTES } from './turns.js';

const UTF_8_MARK = '239,187,191';

/** A file as text, with its line endings and without its byte order mark. No encoding is guessed. */
export function textContentOf(bytes: Uint8Array): Exclude<FileContent, { kind: 'picture' }> {
  if (bytes.length > MAX_TEXT_BYTES) return { kind: startsAsBinary(bytes) ? 'binary' : 'oversized' };
  try {
    const encoding = bytes.subarray(0, 3).join() === UTF_8_MARK ? 'utf-8-bom' : encodingOf(bytes);
    return { kind: 'text', text: decodeText(bytes, 'The file'), encoding };
  } catch (error) {
    if (error instanceof NotTextError) return { kind: error.reason === 'holds-nul' ? 'binary' : 'other-encoding' };
    throw error;
  }
}

/** Git's test, for a file that is too large to decode. */
function startsAsBinary(bytes: Uint8Array): boolean {
  return encodingOf(bytes) === 'utf-8' && bytes.subarray(0, 8000).includes(0);
}
