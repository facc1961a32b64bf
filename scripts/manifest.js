import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './paths.js';

/** Each element as the built custom-elements manifest describes it, in the order of their tags. */
export function manifestElements() {
  const { modules } = JSON.parse(readFileSync(join(root, 'dist/custom-elements.json'), 'utf8'));
  return modules
    .map(({ declarations: [element] }) => ({ events: [], slots: [], cssParts: [], cssProperties: [], ...element }))
    .sort((a, b) => (a.tagName < b.tagName ? -1 : 1));
}
