import { join } from 'node:path';
import { normalizeText } from '../../contract/text.js';
import { readTextFile } from '../../storage/text-file.js';

const MAX_FILE_BYTES = 500_000_000;

/** A file under the home. The message of a failure completes a sentence about the file. */
export async function textOf(home: string, file: string): Promise<string> {
  return normalizeText(await readTextFile(join(home, file), MAX_FILE_BYTES, 'it'));
}
