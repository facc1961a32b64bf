import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { WebDriver } from 'selenium-webdriver';
import { Executor, HttpClient } from 'selenium-webdriver/http/index.js';
import { findFreePort } from 'selenium-webdriver/net/portprober.js';
import { WebSocket } from 'ws';
import { scratch } from '../paths.js';
import { playwright } from '../playwright.js';
import { run } from '../programs.js';
import { eventually } from '../suite.js';
import { WebKitWindow } from './webkit-window.js';

const OPTIONS = ['viewport', 'locale', 'colorScheme', 'reducedMotion'];
/** The inspector hangs up on a frame of 128 KB. */
const FRAME_BYTES = 100_000;

/** The loopback addresses on which a process listens. */
function addressesOf({ pid }) {
  const lines = run('ss', ['-Hltnp']).split('\n');
  return lines.filter((line) => line.includes(`pid=${pid},`)).map((line) => /127\.0\.0\.1:\d+/.exec(line)[0]);
}

/** A settings folder for GTK. With its usual toolbar, a window is never narrower than 447 px. */
function narrowToolbarSettings() {
  const folder = scratch();
  mkdirSync(join(folder, 'gtk-3.0'));
  writeFileSync(join(folder, 'gtk-3.0/gtk.css'), 'button, entry, box { min-width: 0; padding: 0; margin: 0; }');
  return folder;
}

/**
 * The inspector's address for a window. Once a driver has connected, the inspector lists no more of them, but they are
 * numbered in order. Number 2 is the driver's session.
 */
function targetPath(windowIndex) {
  return `/socket/1/${windowIndex === 0 ? 1 : windowIndex + 2}/WebPage`;
}

function sendInFrames(socket, bytes) {
  for (let start = 0; start < bytes.length; start += FRAME_BYTES) {
    const end = start + FRAME_BYTES;
    socket.send(bytes.subarray(start, end), { binary: false, fin: end >= bytes.length });
  }
}

/** Carries the messages of WebKit's inspector, in the form that Playwright takes. */
async function inspectorTransport(url) {
  const socket = new WebSocket(url, { perMessageDeflate: false, allowSynchronousEvents: false });
  const early = [];
  const transport = {
    onmessage: (message) => early.push(message),
    open: () => early.forEach((message) => transport.onmessage(message)),
    send: (message) => sendInFrames(socket, Buffer.from(JSON.stringify(message))),
    close: () => socket.close(),
  };
  socket.onmessage = ({ data }) => transport.onmessage?.(JSON.parse(data));
  socket.onclose = () => transport.onclose?.();
  await once(socket, 'open');
  return transport;
}

/**
 * The part of Playwright's `BrowserContext` that the tests use, as one browser process that stores nothing on disk.
 * Playwright reads each page through WebKit's inspector, and WebDriver gives it windows, a mouse and a keyboard.
 */
export class WebKitProfile extends EventEmitter {
  #options;
  #processes = [];
  #driver;
  #inspector;
  /** In the order in which they were opened. */
  #windows = [];
  #pages = [];
  #connections = [];
  /** What is done to each new page. */
  #preparations = [];
  #timeout = 30_000;
  #kill = () => this.#processes.forEach((child) => child.kill('SIGKILL'));

  /** Each page has a clock of its own, and they are set together. */
  clock = {
    install: () => void this.#preparations.push((page) => page.clock.install()),
    pauseAt: (time) => Promise.all(this.#pages.map((page) => page.clock.pauseAt(time))),
    resume: () => Promise.all(this.#pages.map((page) => page.clock.resume())),
  };

  constructor(options) {
    super();
    const unknown = Object.keys(options).filter((name) => options[name] && !OPTIONS.includes(name));
    if (unknown.length > 0) throw new Error(`A profile in WebKit cannot have ${unknown.join(' or ')}.`);
    this.#options = options;
    process.once('exit', this.#kill);
  }

  async start(executable, display) {
    const browser = this.#spawn(executable, ['--automation'], {
      DISPLAY: display,
      HOME: scratch(),
      XDG_CONFIG_HOME: narrowToolbarSettings(),
      LC_ALL: 'C',
      // An overlaid scroll bar takes the clicks on whatever floats above it.
      GTK_OVERLAY_SCROLLING: '0',
      NO_AT_BRIDGE: '1',
      GSETTINGS_BACKEND: 'memory',
      WEBKIT_DISABLE_COMPOSITING_MODE: '1',
      WEBKIT_INSPECTOR_HTTP_SERVER: (this.#inspector = `127.0.0.1:${await findFreePort('127.0.0.1')}`),
    });
    // With the inspector on HTTP, the browser picks the port for its driver by itself, and tells nobody.
    const target = await eventually(() => {
      const addresses = addressesOf(browser);
      if (addresses.length < 2) throw new Error('WebKit did not start.');
      return addresses.find((address) => address !== this.#inspector);
    });
    // The inspector must know the first window before the driver connects.
    await eventually(async () => {
      const list = await (await fetch(`http://${this.#inspector}/`)).text();
      if (!list.includes(targetPath(0))) throw new Error('WebKit lists no window.');
    });
    const port = await findFreePort('127.0.0.1');
    this.#spawn('WebKitWebDriver', [`--port=${port}`, '--host=127.0.0.1', `--target=${target}`]);
    const executor = new Executor(new HttpClient(`http://127.0.0.1:${port}`));
    this.#driver = await eventually(async () => {
      const driver = WebDriver.createSession(executor, {});
      await driver.getSession();
      return driver;
    });
  }

  setDefaultTimeout(milliseconds) {
    this.#timeout = milliseconds;
  }

  addInitScript(...script) {
    this.#preparations.push((page) => page.addInitScript(...script));
  }

  route(...rule) {
    this.#preparations.push((page) => page.route(...rule));
  }

  exposeFunction(name, callback) {
    this.#preparations.push((page) => page.exposeFunction(name, callback));
  }

  async newPage() {
    const window = await this.#freeWindow();
    const path = targetPath(this.#windows.indexOf(window));
    const transport = await inspectorTransport(`ws://${this.#inspector}${path}`);
    const connection = await playwright().webkit.connectOverCDP(transport);
    this.#connections.push(connection);
    const [context] = connection.contexts();
    const [page] = context.pages();
    context.setDefaultTimeout(this.#timeout);
    context.on('weberror', (failure) => this.emit('weberror', failure));
    context.newPage = () => this.newPage();
    this.#pages.push(page);
    window.operate(page);
    for (const prepare of this.#preparations) await prepare(page);
    const { viewport, locale, colorScheme = 'light', reducedMotion } = this.#options;
    await page.addInitScript((value) => Object.defineProperty(navigator, 'language', { value }), locale);
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme, reducedMotion });
    return page;
  }

  async close() {
    await Promise.all(this.#connections.splice(0).map((connection) => connection.close()));
    this.#kill();
    process.off('exit', this.#kill);
  }

  /** The window of a closed page is used again, since closing it would silence the inspector in the others. */
  async #freeWindow() {
    const left = this.#windows.find(({ isLeft }) => isLeft);
    if (left) return left;
    if (this.#windows.length > 0) await this.#driver.switchTo().newWindow('window');
    const window = new WebKitWindow(this.#driver, await this.#driver.getWindowHandle());
    this.#windows.push(window);
    return window;
  }

  #spawn(program, args, env) {
    const child = spawn(program, args, { env: { ...process.env, ...env }, stdio: 'ignore' });
    this.#processes.push(child);
    return child;
  }
}
