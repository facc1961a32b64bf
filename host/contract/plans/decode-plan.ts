import { KitError } from '../errors.js';
import { decodeText, NotTextError } from '../text-encoding.js';
import { normalizeText } from '../text.js';

/** Reads UTF-8, or UTF-16 with a byte order mark. Anything else is refused, never guessed. */
export function decodePlan(bytes: Uint8Array, path: string): string {
  try {
    return normalizeText(decodeText(bytes, path));
  } catch (cause) {
    if (!(cause instanceof NotTextError)) throw cause;
    const { message, line } = cause;
    if (line !== undefined)
      throw new KitError('PLAN_BINARY', message, { cause, params: { reason: 'holds-nul', path, line } });
    throw new KitError('PLAN_WRONG_ENCODING', message, { cause, params: { reason: 'wrong-encoding', path } });
  }
}
