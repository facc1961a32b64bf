/** Bytes that were refused as text. The message names the file and the cause. */
export class NotTextError extends Error {
  override readonly name = 'NotTextError';

  constructor(
    readonly reason: 'holds-nul' | 'wrong-encoding',
    message: string,
    /** Where the first NUL is. */
    readonly line?: number,
  ) {
    super(message);
  }
}

const UTF_16_MARKS: Record<string, string> = { '255,254': 'utf-16le', '254,255': 'utf-16be' };

/** A byte order mark decides, and anything else is UTF-8. Nothing is guessed. */
export function encodingOf(bytes: Uint8Array): string {
  return UTF_16_MARKS[bytes.subarray(0, 2).join()] ?? 'utf-8';
}

/** An editor may show a stray NUL as nothing, so the person is told where to look. */
function holdsNul(text: string, name: string): NotTextError {
  const first = text.indexOf('\0');
  const line = text.slice(0, first).split(/\r\n?|\n/).length;
  const message = text.includes('\0', first + 1)
    ? `${name} holds binary data (NUL characters, the first on line ${line}), or is UTF-32, or UTF-16 with no byte order mark. Save it as UTF-8.`
    : `${name} holds binary data: a NUL character on line ${line}.`;
  return new NotTextError('holds-nul', message, line);
}

/** Words a refusal. The lenient reading only finds the line, and is never returned. */
function refusal(bytes: Uint8Array, name: string): NotTextError {
  const lenient = new TextDecoder(encodingOf(bytes)).decode(bytes);
  if (lenient.includes('\0')) return holdsNul(lenient, name);
  const message = `${name} is not UTF-8, or UTF-16 with a byte order mark. Save it as UTF-8.`;
  return new NotTextError('wrong-encoding', message);
}

/** Why bytes are not text, or undefined if they are. */
export function encodingProblem(bytes: Uint8Array, name: string): NotTextError | undefined {
  try {
    decodeText(bytes, name);
    return undefined;
  } catch (error) {
    return error as NotTextError;
  }
}

/** The text of any file that the kit reads, without its byte order mark. Throws a {@link NotTextError}. */
export function decodeText(bytes: Uint8Array, name: string): string {
  let text: string;
  try {
    text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    throw refusal(bytes, name);
  }
  if (text.includes('\0')) throw holdsNul(text, name);
  return text;
}
