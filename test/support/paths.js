import { existsSync, mkdtempSync, realpathSync, renameSync, rmSync } from 'node:fs';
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

let sharedRoot = process.env.TEST_RUN_DIR;

/**
 * A folder that `fill` writes once for all the files of a run, and that they only read. It goes when the run ends,
 * so it never holds an earlier build.
 */
export function sharedFolder(name, fill) {
  sharedRoot ??= scratch();
  const folder = join(sharedRoot, name);
  if (existsSync(folder)) return folder;
  const draft = mkdtempSync(`${folder}-`);
  fill(draft);
  try {
    renameSync(draft, folder);
  } catch (error) {
    // Another file may have filled it meanwhile.
    if (!existsSync(folder)) throw error;
  }
  return folder;
}
