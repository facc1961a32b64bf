import { createRequire } from 'node:module';

/** Loaded when first needed, and by `require`, because `import` takes twice as long over it. */
export function playwright() {
  return createRequire(import.meta.url)('playwright-core');
}

export function chromium() {
  return playwright().chromium;
}
