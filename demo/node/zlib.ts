import checksum from 'crc-32';
import * as fflate from 'fflate';
import { Buffer } from './buffer.js';

type Content = string | Uint8Array;
type Options = Pick<fflate.DeflateOptions, 'level'>;

const bytesOf = (content: Content): Uint8Array => (typeof content === 'string' ? Buffer.from(content) : content);

export const constants = { Z_NO_COMPRESSION: 0, Z_BEST_SPEED: 1, Z_MIN_CHUNK: 64 };

export const crc32 = (content: Content, start = 0): number => checksum.buf(bytesOf(content), start) >>> 0;

export function deflateRawSync(content: Content, { level = 6 }: Options = {}): Buffer {
  return Buffer.from(fflate.deflateSync(bytesOf(content), { level }));
}

export function inflateRawSync(bytes: Uint8Array): Buffer {
  return Buffer.from(fflate.inflateSync(bytes));
}

export function gzipSync(content: Content, { level = 6 }: Options = {}): Buffer {
  return Buffer.from(fflate.gzipSync(bytesOf(content), { level }));
}

/** Through the streaming form, which reads on past the first of several members. */
export function gunzipSync(bytes: Uint8Array): Buffer {
  const parts: Uint8Array[] = [];
  new fflate.Gunzip((part) => parts.push(part)).push(bytes, true);
  return Buffer.concat(parts);
}
