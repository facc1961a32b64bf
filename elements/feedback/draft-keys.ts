/* A draft's `plan` is the plan's path. Further plans of the same path add a line that names their series. */

export function draftKey(path: string, series: string): string {
  return series === '' ? path : `${path}\n${series}`;
}

export function pathOfDraft(key: string): string {
  return key.replace(/\n[^\n]*$/, '');
}

/** `crypto.randomUUID` is absent on plain http. */
export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join('');
}
