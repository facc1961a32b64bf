import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from './paths.js';

/** A new folder that DSH can add as a plugin, once the caller has written `host.js` in it. */
export function pluginFolder(name) {
  const folder = scratch();
  const manifest = {
    name,
    version: '0.0.0',
    type: 'module',
    main: 'host.js',
    dsh: { bundle: { patch: './patch.yml' } },
  };
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest));
  writeFileSync(join(folder, 'patch.yml'), JSON.stringify([{ insert: [{ id: name, name }] }]));
  return folder;
}
