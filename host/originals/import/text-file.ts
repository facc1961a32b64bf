import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { decodePlan } from '../../contract/plan-encoding.js';

const MAX_FILE_BYTES = 500_000_000;

/** A file under the home. The message of a failure completes a sentence about the file. */
export async function textOf(home: string, file: string): Promise<string> {
  const path = join(home, file);
  const stats = await stat(path);
  if (!stats.isFile()) throw new Error('it is not a file.');
  if (stats.size > MAX_FILE_BYTES) throw new Error(`it is over ${MAX_FILE_BYTES} bytes.`);
  return decodePlan(await readFile(path), 'it');
}
