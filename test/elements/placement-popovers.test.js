import * as assert from 'uvu/assert';
import { samplePreview } from '../../demo/sections/branches-states.ts';
import { sampleRecord } from '../../demo/sections/clarify-states.ts';
import { usePages } from '../support/page.js';
import { assertNear, boxOf, embed, isWhollyShown, settles, surroundingsFor } from '../support/placement.js';
import { suite } from '../support/suite.js';

const test = suite('popovers in any page', { timeout: 180_000 });
const pages = usePages(test);
const SURROUNDINGS = surroundingsFor(test);
const GAP = 6;
const AT_THE_RIGHT = 'display: flex; justify-content: flex-end';

const NOTE = { id: 'note', tag: 'know', line: 'Creating this index blocks writes to the table.', shownAt: 0 };
const POPOVERS = {
  'requirements-card': { properties: { record: sampleRecord((english) => english, 2) } },
  'ysk-history': { properties: { notes: Array.from({ length: 12 }, (_, id) => ({ ...NOTE, id: String(id) })) } },
  // Only a narrow header puts the questions in a popover.
  'clarify-waiting': {
    properties: { questions: ['Each key, or each account?'] },
    viewport: { width: 880, height: 860 },
  },
  // A control's failure.
  'review-session-button': { properties: {} },
};

async function open(page, tag, surroundings, style) {
  const { properties, viewport } = POPOVERS[tag];
  await embed(page, { viewport, ...surroundings }, tag, properties, style);
  await page.evaluate(() =>
    document.addEventListener('review-request', (event) => event.waitUntil(Promise.reject(new Error('No agent')))),
  );
  const button = page.locator(`${tag} button:visible`).first();
  await button.click();
  return { page, button, popover: page.locator(`${tag} :popover-open`) };
}

async function assertBeside({ page, button, popover }) {
  const [anchor, box] = await Promise.all([button, popover].map(boxOf));
  // Less the page's scroll bars, where those take room.
  const [width, height] = await page.evaluate(() => [visualViewport.width, visualViewport.height]);
  const zoom = await popover.evaluate((element) => element.currentCSSZoom ?? 1);
  const roomBelowOverAbove = height - anchor.bottom - anchor.top;
  // A button that was scrolled to the middle of the window leaves either side open.
  const isBelow = Math.abs(roomBelowOverAbove) < 2 ? box.top > anchor.top : roomBelowOverAbove > 0;
  assertNear(isBelow ? box.top - anchor.bottom : anchor.top - box.bottom, GAP * zoom, 'the gap');
  // It starts where its button does, or as near as the window allows.
  if (Math.abs(box.left - anchor.left) > 1.5) assertNear(width - box.right, 10, 'the right margin', 5);
  assert.ok(box.left >= 4 && box.top >= 4 && box.right <= width - 4 && box.bottom <= height - 4, 'inside the window');
  assert.ok(await isWhollyShown(popover), 'nothing clips it');
}

for (const tag of Object.keys(POPOVERS)) {
  test(`${tag} opens beside its button, and follows it as the page scrolls`, async () => {
    const page = await pages.open();
    for (const [name, surroundings] of Object.entries(SURROUNDINGS)) {
      const opened = await open(page, tag, surroundings, AT_THE_RIGHT);
      await settles(page, `${tag} ${name}`, () => assertBeside(opened));
      await page.evaluate(() => window.inner.scrollBy(0, -120));
      await settles(page, `${tag} ${name} box scrolled`, () => assertBeside(opened));
      await page.evaluate(() => scrollBy(0, -330));
      await settles(page, `${tag} ${name} page scrolled`, () => assertBeside(opened));
    }
  });
}

test('an open popover follows a change of scale or width, and is out of sight while its button is', async () => {
  const opened = await open(await pages.open(), 'requirements-card', {}, 'margin-left: 200px');
  const { page, popover } = opened;
  for (const style of ['transform: scale(0.5)', ...('zoomed in' in SURROUNDINGS ? ['zoom: 1.4'] : []), '']) {
    await page.evaluate((css) => (window.outer.style.cssText = css), style);
    await settles(page, `restyled ${style}`, () => assertBeside(opened));
  }
  for (const width of [360, 1280]) {
    await page.setViewportSize({ width, height: 860 });
    await settles(page, `resized ${width}`, () => assertBeside(opened));
  }
  assertNear((await boxOf(popover)).width, 420, 'its own width');
  await page.evaluate(() => window.inner.scrollBy(0, 300));
  await settles(page, 'button out of sight', async () => assert.not(await isWhollyShown(popover)));
  await page.evaluate(() => window.inner.scrollBy(0, -300));
  await settles(page, 'button back in sight', () => assertBeside(opened));
});

test('the edit dialog stays inside the window', async () => {
  const page = await pages.open();
  const preview = { ...samplePreview((english) => english), text: 'A line\n'.repeat(80) };
  for (const [name, surroundings] of Object.entries(SURROUNDINGS)) {
    await embed(page, surroundings, 'message-edit-dialog', { open: true, preview });
    await settles(page, `dialog ${name}`, async () => assert.ok(await isWhollyShown(page.getByRole('dialog'))));
  }
});

test.run();
