import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './paths.js';

function foldersIn(folder) {
  return readdirSync(join(root, folder), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => [name, `${folder}/${name}`]);
}

/** By tag, the folder of each element: `elements/<feature>/<tag>`, with its class in `<tag>.ts`. */
export function elementFolders() {
  const folders = foldersIn('elements').flatMap(([, feature]) => foldersIn(feature));
  const elements = folders.filter(([tag, folder]) => tag.includes('-') && existsSync(join(root, folder, `${tag}.ts`)));
  return new Map(elements.sort(([a], [b]) => (a < b ? -1 : 1)));
}
