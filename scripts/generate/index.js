import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { elementFolders } from '../element-folders.js';
import { root } from '../paths.js';
import { analyze } from './analyze.js';
import { ELEMENT_LISTS, generatedSources, REACT_COMPONENTS } from './sources.js';

/** The build finds an element by its folder, and the manifest by its `@tag`. One without the other would be half built. */
function checkFolders({ manifest, sources }) {
  const described = manifest.modules.map(({ declarations: [{ name, tagName }] }) => [tagName, sources.get(name)]);
  const folders = elementFolders();
  for (const [tag, file] of described) {
    if (file !== `${folders.get(tag)}/${tag}.ts`)
      throw new Error(`${file} declares <${tag}>, which belongs in elements/<feature>/${tag}/${tag}.ts.`);
  }
  for (const [tag, folder] of folders) {
    if (!described.some(([name]) => name === tag))
      throw new Error(`The class in ${folder}/${tag}.ts needs "@tag ${tag}" in its comment.`);
  }
}

/** Writes the lists of elements and the React components. Returns the manifest that they follow. */
export function generate() {
  const analysis = analyze();
  checkFolders(analysis);
  for (const folder of [ELEMENT_LISTS, REACT_COMPONENTS]) {
    rmSync(join(root, folder), { recursive: true, force: true });
    mkdirSync(join(root, folder));
  }
  for (const [path, text] of generatedSources(analysis)) writeFileSync(join(root, path), text);
  return analysis.manifest;
}
