import type { Section } from './sections.js';

/** A row of the file tree. A folder's `path` ends in `/`. */
export interface TreeRow {
  path: string;
  name: string;
  depth: number;
  /** Absent for a folder. */
  section?: Section;
}

/** Leads to the list of what the checkpoint skipped. No file has this path. */
export const SKIPPED_ROW: TreeRow = { path: '', name: '', depth: 0 };

export function isFolder({ path }: TreeRow): boolean {
  return path.endsWith('/');
}

interface Folder {
  folders: Map<string, Folder>;
  /** Folders by name, and files, in the order in which they came. */
  entries: (string | Section)[];
}

function toFolders(sections: readonly Section[]): Folder {
  const root: Folder = { folders: new Map(), entries: [] };
  for (const section of sections) {
    let folder = root;
    for (const name of section.file.path.split('/').slice(0, -1)) {
      const child = folder.folders.get(name) ?? { folders: new Map(), entries: [] };
      if (!folder.folders.has(name)) folder.entries.push(name);
      folder.folders.set(name, child);
      folder = child;
    }
    folder.entries.push(section);
  }
  return root;
}

/** A folder that holds only a folder shares its row. What is in a `closed` folder has no row. */
export function treeRowsOf(sections: readonly Section[], closed: ReadonlySet<string>): TreeRow[] {
  const rows: TreeRow[] = [];
  const addFolder = (folder: Folder, parent: string, name: string, depth: number): void => {
    const [only] = folder.folders;
    const path = `${parent}${name}/`;
    if (only && folder.entries.length === 1) {
      addFolder(only[1], parent, `${name}/${only[0]}`, depth);
      return;
    }
    rows.push({ path, name, depth });
    if (!closed.has(path)) addEntries(folder, path, depth + 1);
  };
  const addEntries = ({ folders, entries }: Folder, parent: string, depth: number): void => {
    for (const entry of entries) {
      if (typeof entry === 'string') addFolder(folders.get(entry) as Folder, parent, entry, depth);
      else rows.push({ path: entry.file.path, name: entry.file.path.slice(parent.length), depth, section: entry });
    }
  };
  addEntries(toFolders(sections), '', 0);
  return rows;
}
