// The originals' settings are rows in DSH's patch files, which stay when a plugin is removed.
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { isAbsent } from '../../storage/text-file.js';
import type { RowConfig } from './patch-rows.js';
import type { Complain, ImportItem, ImportSource } from './source.js';
import { textOf } from './text-file.js';

const PATCH = 'cordis.patch.yml';

/** A file that cannot be read may name the row too, and reading it again reports why it cannot. */
async function mayNameRow(home: string, file: string, rowId: string): Promise<boolean> {
  const namesRow = new RegExp(String.raw`\bid["']?\s*:\s*["']?${rowId}(?![\w-])`);
  try {
    return namesRow.test((await textOf(home, file)).replace(/^\s*#.*/gm, ''));
  } catch (error) {
    return !isAbsent(error);
  }
}

/** The patch files that name a row: the home's, which DSH applies last, then the profiles', latest changed first. */
async function patchesNaming(home: string, rowId: string): Promise<string[]> {
  const profiles = await readdir(join(home, 'profiles')).catch(() => []);
  const found = await Promise.all(
    [PATCH, ...profiles.map((name) => `profiles/${name}/${PATCH}`)].map(async (file) => {
      if (!(await mayNameRow(home, file, rowId))) return [];
      return [{ file, time: file === PATCH ? Infinity : (await stat(join(home, file))).mtimeMs }];
    }),
  );
  return found
    .flat()
    .sort((a, b) => b.time - a.time)
    .map(({ file }) => file);
}

async function configOf(text: string, rowId: string): Promise<RowConfig | undefined> {
  const { configIn } = await import('./patch-rows.js');
  return configIn(text, rowId);
}

/** Finds and reads the configuration of one row. */
export function patchRow(
  home: string,
  rowId: string,
  itemsOf: (config: RowConfig, complain: Complain) => Promise<ImportItem[]>,
): Pick<ImportSource, 'files' | 'holds' | 'read'> {
  return {
    files: () => patchesNaming(home, rowId),
    async holds(file) {
      try {
        return (await configOf(await textOf(home, file), rowId)) !== undefined;
      } catch {
        // Reading it will report the damage.
        return true;
      }
    },
    read: async (text, complain) => itemsOf((await configOf(text, rowId)) ?? {}, complain),
  };
}
