let directory: URL | undefined;

/**
 * Says where `markdown-worker.js`, `diagrams.js` and `formulas.js` are served. Needed only if they are not beside
 * the kit's own scripts, and your bundler does not follow `new URL(..., import.meta.url)`.
 */
export function setAssetDirectory(url: string | URL): void {
  directory = new URL(String(url).replace(/\/?$/, '/'), document.baseURI);
}

export function markdownWorkerUrl(): URL {
  return directory ? new URL('markdown-worker.js', directory) : new URL('./markdown-worker.js', import.meta.url);
}

export function diagramLibraryUrl(): URL {
  return directory ? new URL('diagrams.js', directory) : new URL('./diagrams.js', import.meta.url);
}

export function formulaLibraryUrl(): URL {
  return directory ? new URL('formulas.js', directory) : new URL('./formulas.js', import.meta.url);
}
