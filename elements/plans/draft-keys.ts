/* The key of a plan's draft is its path. Further plans of the same path add a line that names their series. */

export function draftKey(path: string, series: string): string {
  return series === '' ? path : `${path}\n${series}`;
}

export function pathOfDraft(key: string): string {
  return key.replace(/\n[^\n]*$/, '');
}
