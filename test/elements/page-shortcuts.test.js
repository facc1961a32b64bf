import * as assert from 'uvu/assert';
import { ChangePanel } from '../support/change-panel.js';
import { usePages } from '../support/page.js';
import { Panel } from '../support/panel.js';
import { suite } from '../support/suite.js';
import { repliesFor, SAMPLES } from './element-samples.js';
import { installStage } from './stage.js';

const test = suite("the page's shortcuts");
const pages = usePages(test);
const REPLIES = { a: repliesFor('a'), other: repliesFor('other') };
const PLAN = { markdown: '# Release\n\nShip on Friday.' };
const FIELDS = ':is(textarea, select, input:not([type=checkbox], [type=radio])):enabled:visible';

/** Runs in the page. `heard` gets what bubbles, and `captured` what a careful capturing listener takes for a shortcut. */
function listen() {
  Object.assign(window, { heard: new Set(), captured: new Set() });
  for (const type of ['keydown', 'keypress', 'keyup', 'paste', 'copy', 'cut']) {
    const note = (list, { key, ctrlKey, metaKey }) => {
      const opensChord = /^(?:Control|Meta)$/.test(key) || (key === 'Shift' && (ctrlKey || metaKey));
      if (!opensChord) list.add(key ? `${type} ${key}` : type);
    };
    const capture = (event) => {
      const isField = event.target.matches('input, textarea, select') && document.activeElement.isContentEditable;
      if (!isField) note(window.captured, event);
    };
    for (const target of [document.body, document, window]) {
      target.addEventListener(type, (event) => note(window.heard, event));
      target.addEventListener(type, capture, true);
    }
  }
}

async function openPage(options) {
  const page = await pages.open(options);
  await page.evaluate(installStage, REPLIES);
  await page.evaluate(listen);
  return page;
}

async function show(page, tag, properties) {
  await page.evaluate(
    async (parameters) => {
      window.stage.mount(...parameters);
      if (parameters[1].sessionId) window.stage.connect(window.kit.HostClient);
      await window.stage.settle();
    },
    [tag, properties],
  );
}

/** What the page has heard of some keys. The modifiers of a chord are left out. */
async function heardOf(page, keys) {
  await page.evaluate(() => window.heard.clear());
  for (const key of keys) await page.keyboard.press(key);
  return page.evaluate(() => [...window.heard]);
}

async function commenting(options) {
  const page = await openPage(options);
  await show(page, 'plan-review-panel', PLAN);
  const panel = await new Panel(page).ready();
  await panel.startComment('Friday', '');
  return { page, panel, field: panel.field('Comment') };
}

/** By tag, the buttons that bring out more fields. */
const OPENERS = {
  'memory-list': /^Add memory$/,
  'requirements-card': /^Edit: /,
};

test('no field or select of any element lets typing out', async () => {
  const page = await openPage();
  const withFields = [];
  for (const [tag, { properties, opener }] of Object.entries(SAMPLES)) {
    await show(page, tag, { sessionId: 'a', ...(tag === 'requirements-card' && { open: true }), ...properties });
    await page.evaluate(() => window.stage.element.renderComplete);
    if (opener) await page.evaluate((name) => window.stage.press(name), opener);
    if (OPENERS[tag]) {
      await page.getByRole('button', { name: OPENERS[tag] }).first().click();
      await page.locator('textarea').first().waitFor();
    }
    for (const field of await page.locator(FIELDS).elementHandles()) {
      await field.focus();
      await page.evaluate(() => window.captured.clear());
      assert.equal(await heardOf(page, ['/', 'Backspace']), [], tag);
      assert.equal(await page.evaluate(() => [...window.captured]), [], tag);
      withFields.push(tag);
    }
  }
  const expected = ['plan-review-panel', 'change-review-panel', 'reply-review-panel', 'message-edit-dialog'];
  for (const tag of [...expected, 'review-archive-list', 'ysk-settings', 'memory-candidates', ...Object.keys(OPENERS)])
    assert.ok(withFields.includes(tag), tag);
});

test('a comment holds all that is typed, though the page has a shortcut for "/"', async () => {
  const { page, field } = await commenting();
  await page.evaluate(() => {
    const search = document.body.appendChild(document.createElement('input'));
    for (const capture of [false, true]) {
      const focusSearch = ({ key, target }) => key === '/' && target.tagName !== 'TEXTAREA' && search.focus();
      document.addEventListener('keydown', focusSearch, capture);
    }
  });
  await page.keyboard.type('use a/b test');
  assert.is(await field.inputValue(), 'use a/b test');
});

test('the keys that edit and the clipboard stay in a field, and still work', async () => {
  const { page, field } = await commenting();
  const chords = ['a', 'c', 'x', 'v', 'v', 'z', 'Shift+Z'].map((key) => `ControlOrMeta+${key}`);
  const moves = ['ArrowLeft', 'ControlOrMeta+ArrowLeft', 'Shift+Home', 'PageDown', 'Delete'];
  assert.equal(await heardOf(page, ['Shift+A', 'Space', 'Enter', '?', ...chords]), []);
  assert.is(await field.inputValue(), 'A \n?A \n?');
  assert.equal(await heardOf(page, moves), []);
});

/** Whether a key that Playwright cannot press reaches the page. */
function reachesPage(field, init) {
  return field.evaluate((element, { altGraph, ...values }) => {
    window.heard.clear();
    const event = new KeyboardEvent('keydown', { bubbles: true, composed: true, ...values });
    // WebKit's constructor cannot set this modifier.
    if (altGraph) event.getModifierState = (name) => name === 'AltGraph';
    element.dispatchEvent(event);
    return window.heard.size > 0;
  }, init);
}

const onPlatform = (name) => ({ init: `Object.defineProperty(navigator, 'platform', { value: '${name}' })` });

test('input methods, AltGr, dead keys and other layouts are typing too', async () => {
  const { field } = await commenting(onPlatform('Win32'));
  for (const init of [
    { key: 'Escape', isComposing: true },
    { key: 'Process', keyCode: 229 },
    { key: 'Dead' },
    { key: '@', ctrlKey: true, altKey: true, altGraph: true },
    { key: 'м', code: 'KeyV', ctrlKey: true },
  ])
    assert.is(await reachesPage(field, init), false, init.key);
  assert.is(await reachesPage(field, { key: 'n', altKey: true }), true);
  assert.is(await reachesPage(field, { key: 'k', ctrlKey: true }), true);
});

test("on a Mac, Option types and Control edits, and Command's other chords are the page's", async () => {
  const { field } = await commenting(onPlatform('MacIntel'));
  for (const init of [
    { key: '@', code: 'KeyL', altKey: true },
    { key: 'k', ctrlKey: true },
    { key: 'z', metaKey: true },
  ])
    assert.is(await reachesPage(field, init), false, init.key);
  assert.is(await reachesPage(field, { key: 'k', metaKey: true }), true);
  assert.is(await reachesPage(field, { key: 'Dead', code: 'KeyN', metaKey: true, altKey: true }), true);
});

const stroke = (key) => [`keydown ${key}`, `keyup ${key}`];

/** Without `keypress`, which only WebKit has for a key that types nothing. */
async function strokesHeardOf(page, keys) {
  return (await heardOf(page, keys)).filter((event) => !event.startsWith('keypress'));
}

test('the page still gets Tab, function keys, its chords and an Escape that closes nothing', async () => {
  const { page } = await commenting();
  assert.equal(await strokesHeardOf(page, ['ControlOrMeta+k', 'F2', 'Tab']), ['k', 'F2', 'Tab'].flatMap(stroke));
  await show(page, 'review-archive-list', { sessionId: 'a' });
  await page.getByRole('searchbox').fill('words');
  assert.equal(await heardOf(page, ['Escape']), [], 'It clears the search.');
  assert.equal(await strokesHeardOf(page, ['Escape']), stroke('Escape'));
});

test('a key that a panel uses is kept from press to release, and any other goes to the page', async () => {
  const { page, panel } = await commenting();
  assert.equal(await heardOf(page, ['x', 'Escape', '?', 'Escape', ']', 'g', 'x', 'Escape']), []);
  assert.is(await panel.cards.count(), 1);
  // Not "/", with which Firefox opens its own search bar.
  assert.equal(await heardOf(page, ['=']), ['keydown =', 'keypress =', 'keyup =']);
  await panel.button('Keyboard shortcuts').focus();
  assert.equal(await heardOf(page, ['Space']), []);
  await panel.root.getByRole('dialog', { name: 'Keyboard shortcuts' }).waitFor();
});

test('the Escape that closes a dialog or a popover is not heard, nor is its release', async () => {
  const page = await openPage();
  await show(page, 'message-edit-dialog', { sessionId: 'a', ...SAMPLES['message-edit-dialog'].properties });
  await page.getByRole('textbox').focus();
  assert.equal(await heardOf(page, ['Escape']), []);
  await page.getByRole('dialog').waitFor({ state: 'hidden' });

  await show(page, 'ysk-history', { sessionId: 'a' });
  await page.getByRole('button', { name: 'You should know' }).click();
  await page.getByRole('button', { name: 'Check now' }).waitFor();
  assert.equal(await heardOf(page, ['Escape']), []);
  await page.getByRole('button', { name: 'Check now' }).waitFor({ state: 'hidden' });
  assert.equal(await strokesHeardOf(page, ['Escape']), stroke('Escape'));
});

test('a comment inside a nested element is kept from the page, and its keys still reach the panel', async () => {
  const page = await openPage();
  await show(page, 'change-review-panel', { files: [{ path: 'a.js', before: 'one\n', after: 'two\n' }] });
  const panel = new ChangePanel(page);
  await panel.gutter('a.js', 1).click();
  await panel.root.locator('.editor textarea:focus').waitFor();
  assert.equal(await heardOf(page, [...'a/b', 'ControlOrMeta+Enter']), []);
  await panel.root.locator('.editor').waitFor({ state: 'detached' });
  await panel.card('a/b').waitFor();
});

test("a field of the page's own in a slot is heard, as is the release of a key that was pressed outside", async () => {
  const { page, panel, field } = await commenting();
  await panel.root.evaluate((element) => {
    const slot = element.shadowRoot.querySelector('slot').name;
    element.append(Object.assign(document.createElement('input'), { slot, id: 'own' }));
  });
  await page.locator('#own').focus();
  assert.equal(await heardOf(page, ['x']), ['keydown x', 'keypress x', 'keyup x']);
  assert.is(await panel.root.evaluate((element) => element.isContentEditable), false);
  await page.keyboard.down('y');
  await field.focus();
  await page.keyboard.up('y');
  assert.ok(await page.evaluate(() => window.heard.has('keyup y')));
});

test.run();
