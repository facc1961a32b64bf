/** The folders above a path, nearest first. */
export function* parentsOf(path: string): Generator<string> {
  for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) yield path.slice(0, end);
}

/** The folders that hold any of the paths. */
export function foldersAbove(paths: Iterable<string>): Set<string> {
  const folders = new Set<string>();
  for (const path of paths) {
    for (const parent of parentsOf(path)) {
      if (folders.has(parent)) break;
      folders.add(parent);
    }
  }
  return folders;
}

/** Leaves out each folder that holds another of the paths, as a person who counts files would. */
export function countFiles(paths: string[]): number {
  const folders = foldersAbove(paths);
  return paths.filter((path) => !folders.has(path)).length;
}
