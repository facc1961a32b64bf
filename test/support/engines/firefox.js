import { existsSync } from 'node:fs';
import { playwright } from '../playwright.js';
import { onPath } from '../programs.js';
import { findOrInstall } from '../system-packages.js';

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
  // A machine with no screen would report no mouse. This is a fine pointer that can hover.
  'ui.primaryPointerCapabilities': 6,
  'ui.allPointerCapabilities': 6,
  // A test has no use for spare processes, and each costs a second of work.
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

/**
 * Playwright sets the colour scheme with a command that Firefox ESR lacks. This sets Firefox's own preference in its
 * place, which holds for every open page.
 */
async function emulateColourScheme(browser) {
  const session = browser._connection.toImpl(browser)._browserSession;
  const { contexts } = await session.send('browsingContext.getTree', { 'moz:scope': 'chrome' });
  const sessions = Object.getPrototypeOf(session);
  const { send } = sessions;
  sessions.send = function (method, parameters) {
    if (method !== 'emulation.setMediaFeaturesOverride') return send.call(this, method, parameters);
    const isLight = parameters.features['prefers-color-scheme'] !== 'dark';
    return send.call(session, 'script.evaluate', {
      expression: `Services.prefs.setIntPref('layout.css.prefers-color-scheme.content-override', ${Number(isLight)})`,
      target: { context: contexts[0].context },
      awaitPromise: false,
    });
  };
  browser.once('disconnected', () => (sessions.send = send));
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
  await emulateColourScheme(browser);
  return browser;
}

/** A stock Firefox, which Playwright drives through WebDriver BiDi. */
export const firefoxEngine = { name: 'firefox', prepare: findFirefox, launch };
