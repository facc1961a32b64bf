import { KitError } from './errors.js';
import { normalizeText } from './text.js';

// Text files hold no control characters but tab, line breaks, form feed, escape and the DOS end mark.
// eslint-disable-next-line no-control-regex
const CONTROL = /[\u0001-\u0008\u000e-\u0019]/g;
const SAMPLE_LENGTH = 512;

function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  return bytes[0] === 0xfe && bytes[1] === 0xff ? 'utf-16be' : 'utf-8';
}

function decodeStrictly(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

function hasManyControls(sample: string): boolean {
  return (sample.match(CONTROL)?.length ?? 0) > sample.length / 20;
}

/** Whether the bytes begin like UTF-32, or like UTF-16 with no byte order mark. */
function isWideText(bytes: Uint8Array): boolean {
  if (/^(?:255,254,0,0|0,0,254,255)$/.test(bytes.subarray(0, 4).join())) return true;
  return ['utf-16le', 'utf-16be'].some((encoding) => {
    const sample = new TextDecoder(encoding).decode(bytes.subarray(0, SAMPLE_LENGTH), { stream: true });
    return /\n|^[ -~]+$/.test(sample) && !sample.includes('\0') && sample.search(CONTROL) < 0;
  });
}

/** Reads UTF-8, or UTF-16 with a byte order mark. Anything else is refused, never guessed. */
export function decodePlan(bytes: Uint8Array, path: string): string {
  const text = decodeStrictly(bytes, encodingOf(bytes));
  const readsAsText = text !== undefined && !hasManyControls(text.slice(0, SAMPLE_LENGTH));
  if (readsAsText && !text.includes('\0')) return normalizeText(text);

  const sample = String.fromCharCode(...bytes.subarray(0, SAMPLE_LENGTH));
  const isText = bytes.includes(0) ? isWideText(bytes) : !hasManyControls(sample);
  if (isText)
    throw new KitError(
      'PLAN_WRONG_ENCODING',
      `${path} is not UTF-8, or UTF-16 with a byte order mark. Save it as UTF-8.`,
    );
  // An editor shows such a file as ordinary text, so the person needs to be told where to look.
  const line = readsAsText && normalizeText(text.slice(0, text.indexOf('\0'))).split('\n').length;
  throw new KitError(
    'PLAN_BINARY',
    `${path} holds binary data${line ? `: a NUL character on line ${line}` : ', not text'}.`,
  );
}
