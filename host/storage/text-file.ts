import { readFile, stat } from 'node:fs/promises';
import { decodeText } from '../contract/text-encoding.js';
import { codeOf } from './disk.js';

/** Whether a file operation failed only because nothing is at the path. */
export function isAbsent(error: unknown): boolean {
  return codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR';
}

/** Reads a text file that someone else wrote. A refusal gives its cause, and calls the file `name`. */
export async function readTextFile(path: string, maxBytes: number, name: string = path): Promise<string> {
  const stats = await stat(path);
  if (!stats.isFile()) throw new Error(`${name} is not a file.`);
  if (stats.size > maxBytes) throw new Error(`${name} is over ${maxBytes} bytes.`);
  return decodeText(await readFile(path), name);
}
