import { KitError } from '../errors.js';
import { decodeText, NotTextError } from '../text-encoding.js';
import { normalizeText } from '../text.js';

/** Reads UTF-8, or UTF-16 with a byte order mark. Anything else is refused, never guessed. */
export function decodePlan(bytes: Uint8Array, path: string): string {
  try {
    return normalizeText(decodeText(bytes, path));
  } catch (cause) {
    if (!(cause instanceof NotTextError)) throw cause;
    throw new KitError(cause.reason === 'holds-nul' ? 'PLAN_BINARY' : 'PLAN_WRONG_ENCODING', cause.message, { cause });
  }
}
