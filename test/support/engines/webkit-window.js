import { Button, Key } from 'selenium-webdriver';
import { eventually } from '../suite.js';
import { SCREEN } from './display.js';

/** With no window manager, the window under the screen's own pointer has focus. That pointer rests in the middle. */
const UNDER_POINTER = { x: SCREEN.width / 2 - 1, y: SCREEN.height / 2 - 1 };
const BUTTONS = { left: Button.LEFT, middle: Button.MIDDLE, right: Button.RIGHT };

/** WebDriver's character for a key that Playwright calls `ArrowDown`, `Enter` or `a`. */
function characterOf(key) {
  if (key === 'Enter') return Key.RETURN;
  if (key === 'Backspace') return Key.BACK_SPACE;
  return key.length === 1 ? key : Key[key.replace(/(?<=[a-z])(?=[A-Z])/, '_').toUpperCase()];
}

/** All in one request, or the presses of a double click could come too far apart. */
function click(actions, x, y, { button, clickCount, delay }) {
  actions.move({ x: Math.round(x), y: Math.round(y), duration: 0 });
  for (let count = 0; count < clickCount; count++) actions.press(BUTTONS[button]).pause(delay).release(BUTTONS[button]);
  return actions;
}

/** The window in which each driver acts. */
const currentWindows = new WeakMap();

/**
 * One window of a stock WebKit. Left to itself, Playwright would only dispatch events in the page, and those select no
 * text and move no focus. This puts WebDriver's real input in their place.
 */
export class WebKitWindow {
  isLeft = false;
  #driver;
  #handle;
  #lastAction = Promise.resolve();

  constructor(driver, handle) {
    this.#driver = driver;
    this.#handle = handle;
    currentWindows.set(driver, handle);
  }

  operate(page) {
    this.isLeft = false;
    // Playwright has no public way to do this. Its actions, such as a locator's `click`, all end in these methods.
    const { delegate } = page._connection.toImpl(page);
    Object.assign(delegate.rawMouse, {
      move: (_, x, y) => this.#act((actions) => actions.move({ x: Math.round(x), y: Math.round(y), duration: 0 })),
      down: (_, x, y, button) => this.#act((actions) => actions.press(BUTTONS[button])),
      up: (_, x, y, button) => this.#act((actions) => actions.release(BUTTONS[button])),
      click: (_, x, y, options) => this.#act((actions) => click(actions, x, y, options)),
      wheel: (_, x, y, buttons, modifiers, right, down) =>
        this.#act((actions) => actions.scroll(Math.round(x), Math.round(y), right, down)),
    });
    Object.assign(delegate.rawKeyboard, {
      keydown: (_, modifiers, name, { key }) => this.#act((actions) => actions.keyDown(characterOf(key))),
      keyup: (_, modifiers, name, { key }) => this.#act((actions) => actions.keyUp(characterOf(key))),
      sendText: (_, text) => page.evaluate((typed) => document.execCommand('insertText', false, typed), text),
    });
    delegate.updateEmulatedViewportSize = () => this.#resize(page);
    delegate.bringToFront = () => this.#enter();
    delegate.closePage = () => this.#leave().then(() => delegate._session.connection.close());
    page.goto = (url, options) => this.#visit(page, url, options);
  }

  /** As if typed in the address bar. Playwright would assign `location`, which a host takes for a foreign site's link. */
  async #visit(page, url, options) {
    await this.#enter();
    const [response] = await Promise.all([page.waitForNavigation(options), this.#driver.get(url)]);
    return response;
  }

  /** The window stays, empty, for the next page. */
  async #leave() {
    await this.#enter();
    await this.#driver.get('about:blank');
    this.isLeft = true;
  }

  async #enter() {
    if (currentWindows.get(this.#driver) === this.#handle) return;
    await this.#driver.switchTo().window(this.#handle);
    currentWindows.set(this.#driver, this.#handle);
  }

  /** Playwright sends the parts of a click without waiting, and the driver would take them in any order. */
  #act(describe) {
    const done = this.#lastAction.then(async () => {
      await this.#enter();
      await describe(this.#driver.actions({ async: true })).perform();
    });
    this.#lastAction = done.catch(() => undefined);
    return done;
  }

  async #resize(page) {
    await this.#enter();
    const wanted = page._connection.toImpl(page).emulatedSize().viewport;
    const window = this.#driver.manage().window();
    await eventually(async () => {
      const [width, height] = await page.evaluate('[innerWidth, innerHeight]');
      if (width === wanted.width && height === wanted.height) return;
      const outer = await window.getRect();
      await window.setRect({ ...UNDER_POINTER, width: wanted.width, height: outer.height + wanted.height - height });
      throw new Error(`WebKit's page is ${width} × ${height}, not ${wanted.width} × ${wanted.height}.`);
    }, 5000);
  }
}
