import { chromiumEngine } from './chromium.js';
import { firefoxEngine } from './firefox.js';
import { webkitEngine } from './webkit.js';

/**
 * Each has a `name`, a `prepare` that finds or installs it, and a `launch`. It may have the `permissions` of a profile,
 * and `isBrowserLog`, which tells the browser's own messages from what a page has thrown.
 */
export const ENGINES = { chromium: chromiumEngine, firefox: firefoxEngine, webkit: webkitEngine };

/** The engine of this process. */
export const engine = ENGINES[process.env.TEST_BROWSER ?? 'chromium'];
if (!engine) throw new Error(`TEST_BROWSER is ${process.env.TEST_BROWSER}. Use ${Object.keys(ENGINES).join(', ')}.`);
