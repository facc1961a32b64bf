// The modules that scripts/bundles/gallery.js supplies.

declare module 'demo:worker-scripts' {
  /** By file name. Each call of a script's function runs the script anew. */
  export const workerScripts: Partial<Record<string, () => Promise<{ default: () => void }>>>;
}

declare module 'demo:api' {
  /** By tag. */
  const api: Record<string, unknown>;
  export default api;
}

declare module 'demo:api-in-chinese' {
  /** By the English description. */
  const translations: Partial<Record<string, string>>;
  export default translations;
}

declare module '*.md' {
  const text: string;
  export default text;
}
