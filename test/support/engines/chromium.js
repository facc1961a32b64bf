import { findBrowser, findLightestBrowser } from '../find-browser.js';
import { chromium } from '../playwright.js';

export function launchChromium(executablePath) {
  return chromium().launch({ executablePath, args: ['--disable-quic'] });
}

export const chromiumEngine = {
  name: 'chromium',
  prepare: findBrowser,
  launch: () => launchChromium(findLightestBrowser()),
  permissions: ['clipboard-read', 'clipboard-write'],
};
