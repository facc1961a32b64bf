import { existsSync, readdirSync } from 'node:fs';
import { onPath } from '../programs.js';
import { findOrInstall } from '../system-packages.js';
import { startDisplay } from './display.js';

function installedMiniBrowser() {
  if (!['WebKitWebDriver', 'Xvfb', 'ss'].every(onPath)) return undefined;
  const folders = ['/usr/libexec', ...readdirSync('/usr/lib').map((name) => `/usr/lib/${name}`)];
  return folders.map((folder) => `${folder}/webkit2gtk-4.1/MiniBrowser`).find(existsSync);
}

function findMiniBrowser() {
  return findOrInstall('WebKitGTK', installedMiniBrowser, ['webkit2gtk-driver', 'xvfb', 'iproute2']);
}

async function launch() {
  const executable = findMiniBrowser();
  const [display, { WebKitProfile }] = await Promise.all([startDisplay(), import('./webkit-profile.js')]);
  const profiles = [];
  return {
    async newContext(options) {
      const profile = new WebKitProfile(options);
      profiles.push(profile);
      await profile.start(executable, display.name);
      return profile;
    },
    async close() {
      await Promise.all(profiles.map((profile) => profile.close()));
      display.close();
    },
  };
}

/** The PDF viewer complains that it may not fill the screen. A request that a reload cuts off is logged, even if caught. */
const isBrowserLog = ({ stack }) => /webkit-pdfjs-viewer:|^Fetch API cannot load/.test(stack);

/** A stock WebKitGTK, the engine of Safari. */
export const webkitEngine = { name: 'webkit', prepare: findMiniBrowser, launch, isBrowserLog };
