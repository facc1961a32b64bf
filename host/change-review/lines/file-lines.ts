import { splitLines } from '../../contract/change-review/lines.js';
import { encodingOf } from '../../contract/text-encoding.js';

const UTF_8_MARK = Buffer.from('\uFEFF');
const UTF_16_MARK_BYTES = 2;

/** A file's lines, in a form that gives the same bytes back whatever they mean. */
export interface FileLines {
  encoding: string;
  mark: Buffer;
  lines: string[];
}

export function linesOf(bytes: Uint8Array): FileLines {
  const file = Buffer.from(bytes);
  const encoding = encodingOf(file);
  if (encoding === 'utf-8') {
    const markBytes = UTF_8_MARK.equals(file.subarray(0, UTF_8_MARK.length)) ? UTF_8_MARK.length : 0;
    return { encoding, mark: file.subarray(0, markBytes), lines: splitLines(file.toString('latin1', markBytes)) };
  }
  const body = file.subarray(UTF_16_MARK_BYTES);
  if (encoding === 'utf-16be') body.swap16();
  return { encoding, mark: file.subarray(0, UTF_16_MARK_BYTES), lines: splitLines(body.toString('utf16le')) };
}

/** A line that was a file's last, and no longer is, gets the ending of the first line that has one. */
export function bytesOf({ encoding, mark, lines }: FileLines): Uint8Array {
  const ending = lines.find((line) => line.endsWith('\n'))?.endsWith('\r\n') ? '\r\n' : '\n';
  const ended = lines.map((line, index) => (line.endsWith('\n') || index === lines.length - 1 ? line : line + ending));
  const body = Buffer.from(ended.join(''), encoding === 'utf-8' ? 'latin1' : 'utf16le');
  if (encoding === 'utf-16be') body.swap16();
  return Buffer.concat([mark, body]);
}
