import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { root } from './paths.js';

/** The host's `*-worker.ts` by name. Each is built beside the code that starts it, and found there by that name. */
export function workerScripts() {
  const files = readdirSync(join(root, 'host'), { recursive: true }).filter((file) => file.endsWith('-worker.ts'));
  return Object.fromEntries(files.map((file) => [basename(file, '.ts'), join(root, 'host', file)]));
}
