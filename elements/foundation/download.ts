const REVOKE_AFTER_MS = 60_000;

/** Saves a file from the page. A link to the host would open a window, which a desktop client refuses. */
export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_AFTER_MS);
}

export function markdownBlob(text: string): Blob {
  return new Blob([text], { type: 'text/markdown;charset=utf-8' });
}
