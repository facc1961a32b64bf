import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './paths.js';
import { chromium } from './playwright.js';
import { onPath, run } from './programs.js';
import { installWithApt } from './system-packages.js';

const HEADLESS_SHELL = 'chromium-headless-shell';
const COMMANDS = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'microsoft-edge',
  'microsoft-edge-stable',
];

function installedBrowser() {
  const mac = ['Google Chrome', 'Microsoft Edge', 'Chromium'].map(
    (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
  );
  const windows = ['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].flatMap((variable) =>
    ['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe'].map((path) =>
      join(process.env[variable] ?? '/', path),
    ),
  );
  return [...COMMANDS.map(onPath), ...mac, ...windows, chromium().executablePath()].find(
    (path) => path && existsSync(path),
  );
}

function installFromDebian() {
  installWithApt(['chromium', HEADLESS_SHELL, 'fonts-noto-cjk']);
}

function installWithPlaywright() {
  run(process.execPath, [join(root, 'node_modules/playwright-core/cli.js'), 'install', 'chromium', '--no-shell']);
}

/** The path of Chrome, Edge or Chromium, which is installed if need be. */
export function findBrowser() {
  const chosen = process.env.CHROME_PATH;
  if (chosen && !existsSync(chosen)) throw new Error(`CHROME_PATH is ${chosen}, which does not exist.`);
  let found = chosen || installedBrowser();
  for (const install of [installFromDebian, installWithPlaywright]) {
    if (found) return found;
    console.error('No browser found. Installing Chromium…');
    try {
      install();
    } catch (error) {
      console.error(error.message);
    }
    found = installedBrowser();
  }
  if (found) return found;
  throw new Error(
    'Install Chrome, Edge or Chromium (on Debian: sudo apt-get install chromium), or set CHROME_PATH to its executable.',
  );
}

/** Prefers Chromium's headless shell: the same engine, with no window and toolbar to build for each new profile. */
export function findLightestBrowser() {
  const shell = process.env.CHROME_PATH ? undefined : onPath(HEADLESS_SHELL);
  return shell ?? findBrowser();
}
