import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { exceptIn } from './browser.js';
import { engine } from './engines/index.js';
import { eventually } from './suite.js';

const WINDOW = { width: 1280, height: 860 };
const SCALED = 'transform-origin: 0 0; transform: scale';

/**
 * Pages that an element may be embedded in. `outer` styles a box around a scroller, which `inner` styles, and which
 * holds the element. Both boxes are inside shadow roots. `scale` is how much larger than usual the element is drawn.
 */
export const SURROUNDINGS = {
  plain: {},
  'scaled down': { outer: `${SCALED}(0.6) translate(90px, 40px)`, scale: 0.6 },
  'scaled up': { outer: `width: 600px; ${SCALED}(1.5)`, scale: 1.5 },
  'zoomed out': { outer: 'zoom: 0.7', scale: 0.7 },
  'zoomed in': { outer: 'zoom: 1.5', scale: 1.5 },
  'zoomed at the root': { root: 'zoom: 1.3', scale: 1.3 },
  clipped: { outer: 'overflow: hidden; height: 400px; filter: opacity(1)' },
  contained: { outer: 'contain: strict; height: 400px' },
  '360 px': { viewport: { width: 360, height: 740 } },
  '360 px, zoomed': { viewport: { width: 360, height: 740 }, outer: 'zoom: 1.15', scale: 1.15 },
};

/** The surroundings that this engine can be driven in. What it leaves out counts as a skipped test. */
export function surroundingsFor(test) {
  if (engine.name !== 'webkit') return SURROUNDINGS;
  exceptIn(test, { webkit: "WebKit's boxes leave out CSS `zoom`, so the driver cannot click by them." })(
    'in a zoomed page',
  );
  return Object.fromEntries(Object.entries(SURROUNDINGS).filter(([name]) => !name.includes('zoomed')));
}

/** Fills a page anew with one element, scrolled at both levels. The boxes are `window.outer` and `window.inner`. */
export async function embed(page, { outer = '', root = '', viewport = WINDOW }, tag, properties, style = '') {
  await page.setViewportSize(viewport);
  await page.evaluate(
    async (given) => {
      const box = (css) => Object.assign(document.createElement('div'), { style: css });
      const [outerBox, innerBox] = [
        box(given.outer),
        box('height: 480px; overflow: auto; scrollbar-width: none; outline: 1px dashed gray'),
      ];
      const element = Object.assign(document.createElement(given.tag), given.properties);
      const holder = box(`margin-block: 200px 900px; ${given.style}`);
      holder.append(element);
      // The element is slotted through one shadow root, and lies within another.
      const slotted = box('');
      innerBox.append(document.createElement('slot'));
      slotted.attachShadow({ mode: 'open' }).append(innerBox);
      slotted.append(holder);
      outerBox.attachShadow({ mode: 'open' }).append(slotted);
      // WebKitGTK's scroll bars would lie over what is at the right edge.
      document.documentElement.style.cssText = `scrollbar-width: none; ${given.root}`;
      document.querySelector('main').replaceChildren(box('height: 600px'), outerBox, box('height: 1500px'));
      scrollBy(0, outerBox.getBoundingClientRect().top - 60);
      innerBox.scrollTop = 170;
      Object.assign(window, { outer: outerBox, inner: innerBox });
      await element.updateComplete;
    },
    { outer, root, tag, properties, style },
  );
}

/** A locator's box in the window, by its edges. */
export function boxOf(locator) {
  return locator.evaluate((element) => element.getBoundingClientRect().toJSON());
}

export function assertNear(actual, expected, what, tolerance = 1.5) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${what} is ${actual}, not ${expected}`);
}

/** Whether a pointer reaches the element near the middle of each edge, so that nothing clips or covers it. */
export function isWhollyShown(locator) {
  return locator.evaluate((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const points = [
      [x, top + 2],
      [x, bottom - 2],
      [left + 2, y],
      [right - 2, y],
    ];
    return points.every((point) => element.contains(element.getRootNode().elementFromPoint(...point)));
  });
}

/** Passes once `check` does. With `SCREENSHOTS` set to a folder, it leaves a picture there. */
export async function settles(page, name, check) {
  try {
    await eventually(check);
  } catch (error) {
    error.message = `${name}: ${error.message}`;
    throw error;
  } finally {
    const folder = process.env.SCREENSHOTS;
    if (folder) {
      mkdirSync(folder, { recursive: true });
      await page.screenshot({ path: join(folder, `${name.replace(/\W+/g, '-')}.png`) });
    }
  }
}
