import * as assert from 'uvu/assert';
import { eventually } from './suite.js';

/** Runs in the page. Chromium forgets `:focus-within` on an element whose slot has moved, though it keeps focus. */
const holdsFocus = (element) => element.contains(element.getRootNode().activeElement);

/** Waits until focus is on an element, or inside it. */
export function assertFocusOn(locator) {
  return eventually(async () => assert.ok(await locator.evaluate(holdsFocus), `no focus on ${locator}`));
}

/** Runs in the page. Whether focus is on a box that scrolls and has controls, which only Firefox makes a stop. */
function isOnScrollingBox() {
  let focused = document.activeElement;
  while (focused.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  const isControl = focused.matches('[tabindex], textarea, select, body');
  const scrolls = focused.scrollHeight > focused.clientHeight || focused.scrollWidth > focused.clientWidth;
  return !isControl && scrolls && focused.querySelector('button, input, a[href]') !== null;
}

/** Presses each key. Tab goes on to the next control, in any engine. */
export async function pressKeys(page, keys) {
  for (const key of keys) {
    do await page.keyboard.press(key);
    while (key.endsWith('Tab') && (await page.evaluate(isOnScrollingBox)));
  }
}

/** Presses each key, and waits for it to scroll a panel's text down. */
export async function assertScrollsBy({ root, page }, keys) {
  const restingTop = () =>
    root.locator('.scroller').evaluate(async (scroller) => {
      for (let top; top !== scroller.scrollTop;) {
        top = scroller.scrollTop;
        await new Promise((resolve) => setTimeout(resolve, 100));
      }
      return scroller.scrollTop;
    });
  for (const key of keys) {
    const before = await restingTop();
    await page.keyboard.press(key);
    await eventually(async () => assert.ok((await restingTop()) > before + 100, `${key} did not scroll`));
  }
}
