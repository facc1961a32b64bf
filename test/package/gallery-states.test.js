import * as assert from 'uvu/assert';
import { assertAccessible, readClipboard, useBrowser } from '../support/browser.js';
import { manifestElements } from '../../scripts/manifest.js';
import { eventually, suite } from '../support/suite.js';
import { useStaticGallery } from './gallery-server.js';

const test = suite("the gallery's elements and their states", { timeout: 240_000 });
const newContext = useBrowser(test);
const url = useStaticGallery(test);
const tags = manifestElements().map(({ tagName }) => tagName);

async function visit(hash, options) {
  const page = await (await newContext(options)).newPage();
  await page.goto(url.href + hash);
  return page;
}

/** Runs in the page: the words and controls that an element shows, and the state of each. */
function describe(element) {
  const STATE = /^(?:aria-(?!controls|describedby|labelledby)|class$|title$|open$|disabled$)/;
  const visit = (node) => {
    if (node instanceof Text) return node.data.trim() || [];
    if (!(node instanceof Element) || node.localName === 'svg' || getComputedStyle(node).display === 'none') return [];
    const state = [...node.attributes].filter(({ name }) => STATE.test(name)).map(({ value }) => value);
    const children = [...(node.shadowRoot?.childNodes ?? []), ...node.childNodes].flatMap(visit);
    return node.matches('button, input, textarea, select') ? [node.localName, ...state, ...children] : children;
  };
  return visit(element).join(' | ');
}

/** Goes to each state of the element on screen. `check` gets the state's name. */
async function inEachState(page, check) {
  const links = page.locator('.states a');
  await links.first().waitFor();
  for (const link of await links.all()) {
    // A dialog of the state before may cover the link.
    await link.evaluate((anchor) => anchor.click());
    await link.and(page.locator('[aria-current="true"]')).waitFor();
    await page.locator('#stage[aria-busy="false"]').waitFor();
    await check(await link.textContent());
  }
}

test('it lists every tag of the manifest', async () => {
  const page = await visit('#/');
  await eventually(async () => assert.equal((await page.locator('.index a').allTextContents()).sort(), tags));
});

for (const tag of tags) {
  test(`${tag}: each state differs, passes axe, and is what its markup gives`, async () => {
    const page = await visit(`#/${tag}`);
    // About as wide as the stage.
    const bare = await (await newContext({ viewport: { width: 980, height: 860 } })).newPage();
    const shownOn = (where, scope) => where.locator(`${scope} ${tag}`).first().evaluate(describe);
    const seen = new Set();
    await inEachState(page, async (name) => {
      const isBlank = (await page.locator('.blank').count()) > 0;
      const isPressed = (await page.getByText('after a press').count()) > 0;
      const markup = await page.locator('#markup').textContent();
      const body = `<!doctype html><html lang="en"><meta charset="utf-8"><body>${markup}`;
      await bare.route('**/bare', (route) => route.fulfill({ contentType: 'text/html', body }), { times: 1 });
      await bare.goto(`${url.href}bare`);

      const shown = await eventually(async () => {
        const [here, there] = [await shownOn(page, '#stage'), await shownOn(bare, 'body')];
        assert.is(here === '', isBlank, `${name} is ${isBlank ? 'not ' : ''}blank`);
        assert.not(seen.has(here), `${name} looks like an earlier state`);
        if (isPressed) assert.is.not(here, there, `${name}: the press changed nothing`);
        else assert.is(there, here, name);
        return here;
      });
      if (!isBlank) seen.add(shown);
      await assertAccessible(page, '#stage');
    });
    assert.ok(seen.size > 0);
  });
}

test("each element's API tables hold what the manifest says of it", async () => {
  const page = await visit('#/');
  const namesIn = (name) => page.getByRole('table', { name, exact: true }).getByRole('rowheader').allTextContents();
  for (const { tagName, members, events, cssParts } of manifestElements()) {
    await page.goto(`${url.href}#/${tagName}`);
    await page.locator('.about h2', { hasText: `<${tagName}>` }).waitFor();
    const fields = members.filter(({ kind }) => kind === 'field');
    assert.equal(
      await namesIn('Properties'),
      fields.map(({ name, readonly }) => (readonly ? `readonly ${name}` : name)),
    );
    assert.equal(
      [await namesIn('Events'), await namesIn('Parts')],
      [events, cssParts].map((list) => list.map(({ name }) => name)),
    );
  }
  await page.goto(`${url.href}#/clarify-toggle`);
  const cells = page.getByRole('row', { name: /^sessionId/ }).getByRole('cell');
  await eventually(async () =>
    assert.equal((await cells.allTextContents()).slice(0, 3), ['session-id', 'string', "''"]),
  );
  await page.getByRole('button', { name: '中文' }).click();
  await cells.getByText('开关状态来自服务端').waitFor();
});

test('every state fits 360 px, in Chinese', async () => {
  const page = await visit('#/', { locale: 'zh-CN', colorScheme: 'dark', viewport: { width: 360, height: 740 } });
  await assertAccessible(page);
  for (const tag of tags) {
    await page.locator('.index select').selectOption({ label: tag }, { force: true });
    await page.locator('.about h2', { hasText: `<${tag}>` }).waitFor();
    await inEachState(page, (name) =>
      eventually(async () =>
        assert.is(await page.evaluate(() => document.documentElement.scrollWidth), 360, `${tag}: ${name}`),
      ),
    );
  }
});

test('the tour leads to an element, whose markup is copied, whose events are logged, and which resets', async () => {
  const page = await visit('#tour');
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  await page.getByRole('link', { name: '<clarify-toggle>' }).click();
  await page.getByRole('link', { name: 'On', exact: true }).click();
  await page.getByRole('switch', { checked: true }).waitFor();
  await assertAccessible(page);
  await press('Copy');
  await page.getByRole('button', { name: 'Copied' }).waitFor();
  assert.match(await readClipboard(page), /^<clarify-toggle enabled><\/clarify-toggle>\s+<script type="module">/);

  await page.getByRole('switch').click();
  await page.getByRole('log').getByText('clarify-change').waitFor();
  await press('Reset');
  await page.getByRole('switch', { checked: true }).waitFor();
  await eventually(async () => assert.is(await page.getByRole('log').textContent(), ''));
  await page.getByRole('link', { name: 'Tour' }).click();
  await page.getByRole('heading', { name: 'Rate limits for the public API', exact: true }).waitFor();
});

test.run();
