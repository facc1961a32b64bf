let directory: URL | undefined;

/**
 * Says where `markdown-worker.js`, `diagrams.js` and `formulas.js` are served. Needed only if they are not beside
 * the kit's own scripts, and your bundler does not follow `new URL(..., import.meta.url)`.
 */
export function setAssetDirectory(url: string | URL): void {
  directory = new URL(String(url).replace(/\/?$/, '/'), document.baseURI);
}

/** Each caller spells out `beside`, since that is the form which bundlers follow. */
function locate(name: string, beside: URL): URL {
  // In development, Vite before version 8 moves the kit's code to its cache and leaves these files in the package.
  return new URL(directory ? name : beside.href.replace('/.vite/deps/', '/dsh-review-kit/dist/'), directory);
}

export function markdownWorkerUrl(): URL {
  return locate('markdown-worker.js', new URL('./markdown-worker.js', import.meta.url));
}

export function diagramLibraryUrl(): URL {
  return locate('diagrams.js', new URL('./diagrams.js', import.meta.url));
}

export function formulaLibraryUrl(): URL {
  return locate('formulas.js', new URL('./formulas.js', import.meta.url));
}
