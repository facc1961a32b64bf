import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { launchChromium } from './engines/chromium.js';
import { engine } from './engines/index.js';
import { findBrowser } from './find-browser.js';
import { addLag } from './lag.js';
import { root } from './paths.js';

export function launchBrowser(executablePath = findBrowser()) {
  return launchChromium(executablePath);
}

/** Runs in the page. DSH's spinners would have it draw frames for as long as a turn is open. */
function pauseEndlessAnimations() {
  document.addEventListener('animationstart', ({ target }) => {
    for (const animation of target.getAnimations({ subtree: true })) {
      if (animation.effect.getTiming().iterations === Infinity) animation.pause();
    }
  });
}

/**
 * Gives a suite one browser, of the engine that `TEST_BROWSER` names. Each `newContext` is a fresh profile, closed after the test unless it `outlivesTest`.
 * A page error fails the file.
 */
export function useBrowser(test) {
  let browser;
  const contextsOfTest = [];
  test.before(async () => (browser = await engine.launch()));
  test.afterEach(() => Promise.all(contextsOfTest.splice(0).map((context) => context.close())));
  test.after(() => browser?.close());
  return async function newContext({ outlivesTest = false, ...options } = {}) {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 860 },
      locale: 'en-US',
      permissions: engine.permissions,
      ...options,
    });
    if (!outlivesTest) contextsOfTest.push(context);
    context.setDefaultTimeout(20_000);
    // tsx names inner functions through this helper, which must exist where they are evaluated.
    await context.addInitScript('globalThis.__name = (value) => value');
    await context.addInitScript(pauseEndlessAnimations);
    await addLag(context);
    context.on('weberror', (failure) => {
      if (engine.isBrowserLog?.(failure.error())) return;
      console.error('Uncaught in the page:', failure.error());
      process.exitCode = 1;
    });
    return context;
  };
}

export const NO_FIND = { webkit: '`window.find` enters no shadow root, and the driver cannot use the real Find.' };

/** Gives `test`, or in an engine for which `reasons` has an entry, a stand-in that skips the test for that reason. */
export function exceptIn(test, reasons) {
  const reason = reasons[engine.name];
  // eslint-disable-next-line no-restricted-syntax -- The one way to skip. Chromium still runs every test.
  return reason ? (title) => test.skip(title, reason) : test;
}

export async function assertAccessible(page, include) {
  const hasAxe = await page.evaluate('"axe" in globalThis');
  if (!hasAxe) await page.evaluate(readFileSync(join(root, 'node_modules/axe-core/axe.min.js'), 'utf8'));
  const violations = await page.evaluate(async (selector) => {
    // Every rule runs. `resultTypes` only spares axe from describing each node that passed.
    const options = { iframes: false, resultTypes: ['violations'], rules: { 'target-size': { enabled: true } } };
    return (await globalThis.axe.run(selector ?? document, options)).violations;
  }, include);
  assert.equal(
    violations.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`)),
    [],
  );
}

export function readClipboard(page) {
  return page.evaluate(() => navigator.clipboard.readText());
}
