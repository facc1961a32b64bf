import * as assert from 'uvu/assert';
import { usePages } from '../support/page.js';
import { Panel } from '../support/panel.js';
import { assertNear, boxOf, embed, isWhollyShown, settles, surroundingsFor } from '../support/placement.js';
import { suite } from '../support/suite.js';

const test = suite("the plan panel's menus in any page", { timeout: 180_000 });
const pages = usePages(test);
const SURROUNDINGS = surroundingsFor(test);
const GAP = 6;

const section = (number) => `## Part ${number}\n\nFirst, step ${number}a.\n\nThen, step ${number}b.\n\n`;
const markdown = `# Plan\n\n${Array.from({ length: 30 }, (_, index) => section(index + 1)).join('')}`;

async function open(page, surroundings, height = 440) {
  const style = `--review-kit-panel-height: ${height}px`;
  await embed(page, surroundings, 'plan-review-panel', { markdown, sessionId: crypto.randomUUID() }, style);
  const panel = await new Panel(page).ready();
  return {
    panel,
    scroller: panel.root.locator('.scroller'),
    bar: panel.root.getByRole('group', { name: 'Feedback on this passage' }),
    /** The box of a paragraph's words. */
    lineOf: (text) =>
      panel.document.getByText(text).evaluate((paragraph) => {
        const range = new Range();
        range.selectNodeContents(paragraph);
        return range.getBoundingClientRect().toJSON();
      }),
  };
}

/** A test that runs in each of the surroundings in turn. */
function testEverywhere(title, check) {
  test(title, async () => {
    const page = await pages.open();
    for (const [name, surroundings] of Object.entries(SURROUNDINGS))
      await check(page, name, { scale: 1, ...surroundings });
  });
}

testEverywhere(
  'the selection bar, the handle and the markers stay with their passage',
  async (page, name, surroundings) => {
    const { scale } = surroundings;
    const { panel, scroller, bar, lineOf } = await open(page, surroundings);
    const passage = 'First, step 9a.';
    const assertBar = async (side) => {
      const [line, box] = await Promise.all([lineOf(passage), boxOf(bar)]);
      const gaps = { below: box.top - line.bottom, above: line.top - box.bottom };
      assertNear(side ? gaps[side] : Math.max(gaps.below, gaps.above), GAP * scale, 'the gap');
      assert.ok(box.left <= line.left + 1.5 && box.right > line.left, 'it starts at the passage, or as near as fits');
      assert.ok(await isWhollyShown(bar), 'nothing clips it');
    };
    await panel.select(passage);
    await settles(page, `bar ${name}`, () => assertBar());
    await page.evaluate(() => scrollBy(0, 30));
    await settles(page, `bar ${name} page scrolled`, () => assertBar());

    // The passage goes to the last line that the panel and the boxes around it leave in sight.
    const edges = await page.evaluate(() =>
      [window.outer, window.inner].map((box) => box.getBoundingClientRect().bottom),
    );
    const bottom = Math.min(...edges, (await boxOf(scroller)).bottom, page.viewportSize().height);
    const distance = ((await lineOf(passage)).bottom - bottom) / scale + 10;
    await scroller.evaluate((element, by) => element.scrollBy(0, by), distance);
    await settles(page, `bar ${name} at the edge`, () => assertBar('above'));

    await panel.button('Add comment').click();
    await panel.field('Comment').fill('Why?');
    await panel.button('Save comment').click();
    await panel.document.getByText(passage).hover();
    await settles(page, `marker ${name}`, async () => {
      const { top } = await lineOf(passage);
      assertNear((await boxOf(panel.root.locator('.marker'))).top, top, 'the marker');
      assertNear((await boxOf(panel.button('Pick this block'))).top, top - 3 * scale, 'the handle');
    });
  },
);

testEverywhere(
  'the outline and the help open within the panel, and the outline leads on',
  async (page, name, surroundings) => {
    const { scale } = surroundings;
    const { panel, scroller } = await open(page, surroundings, 340);
    const outline = panel.root.getByRole('navigation', { name: 'Outline' });
    if (!(await outline.isVisible())) await panel.button('Outline').click();
    await settles(page, `outline ${name}`, async () => assert.ok(await isWhollyShown(outline)));
    const entry = outline.getByRole('button', { name: 'Part 20' });
    // WebKit's driver would move the page too, and push the help out of the window.
    await entry.evaluate((element) => element.scrollIntoView({ block: 'nearest' }));
    await entry.click();
    await settles(page, `section ${name}`, async () => {
      const [heading, port] = await Promise.all([panel.document.getByText('Part 20'), scroller].map(boxOf));
      assertNear(heading.top - port.top, 12 * scale, 'the heading', 3 * scale + 4);
    });

    await panel.button('Keyboard shortcuts').click();
    await page.evaluate(() => scrollBy(0, -40));
    const help = panel.root.getByRole('dialog', { name: 'Keyboard shortcuts' });
    await settles(page, `help ${name}`, async () => assert.ok(await isWhollyShown(help)));
  },
);

test('an expanded panel fills the window, and its bar is not held to the box that the panel came from', async () => {
  const page = await pages.open();
  for (const name of ['scaled down', 'zoomed in', 'contained'].filter((each) => each in SURROUNDINGS)) {
    const { panel, bar, lineOf } = await open(page, SURROUNDINGS[name]);
    await panel.root.evaluate((element) => (element.expanded = true));
    await panel.select('First, step 9a.');
    await settles(page, `expanded ${name}`, async () => {
      const { width, height } = await boxOf(panel.root.getByRole('dialog'));
      // Less the page's scroll bar, where that takes room.
      const room = await page.evaluate(() => [document.documentElement.clientWidth, innerHeight]);
      assert.equal([width, height].map(Math.round), room);
      const zoom = await bar.evaluate((element) => element.currentCSSZoom ?? 1);
      assertNear((await boxOf(bar)).top - (await lineOf('First, step 9a.')).bottom, GAP * zoom, 'the gap');
    });
  }
});

test.run();
