import { existsSync } from 'node:fs';
import { playwright } from '../playwright.js';
import { onPath } from '../programs.js';
import { findOrInstall } from '../system-packages.js';
import { completeDriver } from './firefox-driver.js';

/** Playwright's own profile already switches off updates, health reports and Safe Browsing. */
const NO_BACKGROUND_TRAFFIC = {
  'app.normandy.enabled': false,
  'browser.region.network.url': '',
  'browser.region.update.enabled': false,
  'browser.topsites.contile.enabled': false,
  'dom.push.connection.enabled': false,
  'extensions.blocklist.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'network.captive-portal-service.enabled': false,
  'network.dns.disablePrefetch': true,
  'network.trr.mode': 5,
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
  'toolkit.telemetry.enabled': false,
  'toolkit.telemetry.server': '',
  'toolkit.telemetry.unified': false,
};

const PREFERENCES = {
  ...NO_BACKGROUND_TRAFFIC,
  'dom.events.testing.asyncClipboard': true,
  // The list of downloads would open and take the keyboard from the next page.
  'browser.download.alwaysOpenPanel': false,
  'browser.download.panel.shown': true,
  // A machine with no screen would report no mouse. This is a fine pointer that can hover.
  'ui.primaryPointerCapabilities': 6,
  'ui.allPointerCapabilities': 6,
  // Each new process costs seconds of work, so all pages share one that stays. Profiles still keep their own storage.
  'fission.webContentIsolationStrategy': 0,
  'dom.ipc.processCount': 1,
  'dom.ipc.keepProcessesAlive.web': 1,
  'dom.ipc.processPrelaunch.enabled': false,
};

function installedFirefox() {
  const usual = [
    '/Applications/Firefox.app/Contents/MacOS/firefox',
    `${process.env.PROGRAMFILES}/Mozilla Firefox/firefox.exe`,
  ];
  return [onPath('firefox-esr'), onPath('firefox'), ...usual].find((path) => path && existsSync(path));
}

function findFirefox() {
  return findOrInstall('Firefox', installedFirefox, ['firefox-esr']);
}

async function launch() {
  const browser = await playwright().firefox.launch({
    channel: 'moz-firefox',
    executablePath: findFirefox(),
    args: ['--remote-allow-system-access'],
    firefoxUserPrefs: PREFERENCES,
    // Without this, a release build ignores `services.settings.server`.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' },
  });
  await completeDriver(browser);
  return browser;
}

/** Firefox logs what it refuses to load as an error. The page itself only gets an event. */
const isBrowserLog = ({ stack }) => /^(?:Content-Security-Policy:|Loading Worker from)/.test(stack);

/** A stock Firefox, which Playwright drives through WebDriver BiDi. */
export const firefoxEngine = { name: 'firefox', prepare: findFirefox, launch, isBrowserLog };
