/** A project's folder, with its parents only where another project has the same name. */
export function projectName(path: string, all: string[]): string {
  const folderOf = (each: string): string => /([^\\/]+)[\\/]*$/.exec(each)?.[1] ?? each;
  return all.some((other) => other !== path && folderOf(other) === folderOf(path)) ? path : folderOf(path);
}
