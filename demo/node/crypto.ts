// Web Crypto has no synchronous hash, and on plain http it has only `getRandomValues`.
import { sha256 } from '@noble/hashes/sha2.js';
import { Buffer } from './buffer.js';

type Content = string | Uint8Array;

class Hash {
  readonly #state = sha256.create();

  update(content: Content, encoding?: string): this {
    this.#state.update(typeof content === 'string' ? Buffer.from(content, encoding) : content);
    return this;
  }

  digest(encoding?: string): Buffer | string {
    const bytes = Buffer.from(this.#state.digest());
    return encoding ? bytes.toString(encoding) : bytes;
  }
}

export function createHash(algorithm: string): Hash {
  if (algorithm !== 'sha256') throw new Error(`The demo has no ${algorithm} hash.`);
  return new Hash();
}

export function hash(algorithm: string, content: Content, encoding = 'hex'): Buffer | string {
  return createHash(algorithm)
    .update(content)
    .digest(encoding === 'buffer' ? undefined : encoding);
}

export function getRandomValues(bytes: Uint8Array<ArrayBuffer>): Uint8Array {
  return globalThis.crypto.getRandomValues(bytes);
}

export function randomBytes(count: number): Buffer {
  return Buffer.from(getRandomValues(new Uint8Array(count)));
}

export function randomUUID(): string {
  return randomBytes(15)
    .toString('hex')
    .replace(/(.{8})(.{4})(.{3})(.{3})/, '$1-$2-4$3-8$4-');
}

export function timingSafeEqual(a: Uint8Array, b: Uint8Array): boolean {
  return a.reduce((difference, byte, index) => difference | (byte ^ (b[index] ?? 0)), a.length ^ b.length) === 0;
}
