/** The folders above a path of a project, outermost first. The project's own is not among them. */
export function parentsOf(path: string): string[] {
  return Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index));
}
