import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { engine } from './engines/index.js';
import { recordsIn } from './host.js';

/** Files of `memory-candidates/`, as release 0.1.0 wrote them. */
const RELEASED_FILES = {
  'imported-lessons.json':
    '{"version":1,"data":{"open":[{"reviewId":"91e17130-8271-46c0-8aae-62503d9b4637","title":"","project":"","texts":["Try a rota on one week first.","Water at dawn."],"sources":[null,null]}],"answered":[]}}\n',
  'session-one.json':
    '{"version":1,"data":{"open":[{"reviewId":"review-1","title":"Move the store","project":"/work/shop","texts":["Use pnpm.","Port 8081"]},{"reviewId":"review-2","title":"Move the store","project":"/work/shop","texts":["Node 22"]}],"answered":[]}}\n',
};

/** Stores two imported lessons of unknown project, and two offers for the session `session-one`. */
export function storeReleasedOffers(dataDir) {
  const folder = join(dataDir, 'memory-candidates');
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(RELEASED_FILES)) writeFileSync(join(folder, name), content);
}

/** Every memory on disk as `[text, project]`, sorted. */
export function storedMemories(dataDir) {
  const memories = recordsIn(dataDir, 'memories').flatMap((record) => record.memories);
  return memories.map(({ text, project }) => [text, project]).sort();
}

/**
 * A double click whose second half comes after `between`, which waits for the page to change. It lands on `second`,
 * as if that had moved under the pointer.
 */
export async function slowDoubleClick(first, between, second) {
  const { mouse } = first.page();
  await first.click();
  await between();
  await second.hover();
  // The other drivers count clicks by the time between them.
  if (engine.name !== 'chromium') return second.dispatchEvent('click', { detail: 2 });
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });
}
