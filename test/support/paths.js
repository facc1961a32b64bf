import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const cacheDir = join(root, 'node_modules/.cache/dsh-review-kit');

let scratchRoot;

/** A new empty folder outside the checkout, removed when the process ends. */
export function scratch() {
  if (!scratchRoot) {
    scratchRoot = realpathSync(mkdtempSync(join(tmpdir(), 'review-kit-')));
    process.on('exit', () => rmSync(scratchRoot, { recursive: true, force: true, maxRetries: 3 }));
  }
  return mkdtempSync(join(scratchRoot, 'd'));
}
