import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import * as assert from 'uvu/assert';
import { findBrowser, findLightestBrowser } from './find-browser.js';
import { root } from './paths.js';

export function launchBrowser(executablePath = findBrowser()) {
  return chromium.launch({ executablePath, args: ['--disable-quic'] });
}

/** Gives a suite one browser. Each `newContext` is a fresh profile, closed after the test. A page error fails the file. */
export function useBrowser(test) {
  let browser;
  test.before(async () => (browser = await launchBrowser(findLightestBrowser())));
  test.afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  test.after(() => browser?.close());
  return async function newContext(options = {}) {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 860 },
      locale: 'en-US',
      permissions: ['clipboard-read', 'clipboard-write'],
      ...options,
    });
    context.setDefaultTimeout(20_000);
    // tsx names inner functions through this helper, which must exist where they are evaluated.
    await context.addInitScript('globalThis.__name = (value) => value');
    context.on('weberror', (failure) => {
      console.error('Uncaught in the page:', failure.error());
      process.exitCode = 1;
    });
    return context;
  };
}

export async function assertAccessible(page, include) {
  await page.evaluate(readFileSync(join(root, 'node_modules/axe-core/axe.min.js'), 'utf8'));
  const { violations } = await page.evaluate(
    (selector) =>
      globalThis.axe.run(selector ?? document, { iframes: false, rules: { 'target-size': { enabled: true } } }),
    include,
  );
  assert.equal(
    violations.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`)),
    [],
  );
}

export function readClipboard(page) {
  return page.evaluate(() => navigator.clipboard.readText());
}
