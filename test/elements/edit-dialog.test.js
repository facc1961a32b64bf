import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { usePages } from '../support/page.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('message-edit-dialog, from properties alone');
const pages = usePages(test);

const PREVIEW = {
  ...{ messageId: 'm', text: 'original', images: [{ name: 'a.png' }], uncarried: ['spec.pdf'], steering: ['use tabs'] },
  ...{ joinsEarlier: false, goesBack: false, laterTurns: 2, isRunning: true, model: { provider: 'p', model: 'small' } },
  effects: { files: ['src/a.ts'], commands: 2, tools: ['subagent'] },
};

/** Opens a dialog. Its requests are collected in `window.sent`, and each waits for `window.finish`. */
async function open(options, page) {
  page ??= await pages.open(options);
  await page.evaluate((preview) => {
    const dialog = Object.assign(document.createElement('message-edit-dialog'), {
      preview,
      target: { sessionId: 's' },
      open: true,
    });
    window.sent = [];
    dialog.addEventListener('branch-submit', (event) => {
      window.sent.push(event.detail);
      event.waitUntil(
        new Promise(
          (resolve, reject) => (window.finish = (failure) => (failure ? reject(new Error(failure)) : resolve())),
        ),
      );
    });
    document.querySelector('main').append(dialog);
  }, PREVIEW);
  const field = page.locator('message-edit-dialog textarea');
  await field.waitFor();
  const button = (name) => page.getByRole('button', { name, exact: true });
  return {
    page,
    field,
    button,
    sent: () => page.evaluate(() => window.sent),
    finish: (failure) => page.evaluate((reason) => window.finish(reason), failure),
  };
}

test('Enter from an input method never sends, and neither does an empty message', async () => {
  const { page, field, button, sent } = await open();
  for (const init of [{ isComposing: true }, { keyCode: 229 }]) {
    await field.evaluate(
      (element, more) =>
        element.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', ctrlKey: true, bubbles: true, ...more })),
      init,
    );
  }
  await button('Remove a.png').click();
  await field.fill(' ');
  await page.keyboard.press('Control+Enter');
  assert.equal(await sent(), []);
  await button('Put back a.png').click();
  await page.keyboard.press('Meta+Enter');
  assert.equal(
    (await sent()).map(({ images }) => images),
    [[0]],
  );
});

test('it cannot be closed while sending, and a failure keeps the text and the intent', async () => {
  const { page, field, button, sent, finish } = await open();
  await button('Add to message').click();
  await button('Fork and send').click();
  await page.keyboard.press('Escape');
  await button('Cancel').click({ force: true });
  await finish('The disk is full.');
  await page.getByRole('alert').getByText('your text is kept. The disk is full.').waitFor();
  await button('Fork and send').click();
  const [first, second] = await sent();
  assert.equal([second, first.text], [first, 'original\n\nuse tabs']);
  await finish();
  await field.waitFor({ state: 'detached' });
  assert.is(await page.evaluate(() => localStorage.length), 0);
});

test("Escape keeps an edit, another tab's sending does not erase it, and it can be undone", async () => {
  const context = await pages.newContext();
  const [mine, other] = [await open({ context }), await open({ context })];
  await mine.field.fill('my words');
  await other.field.fill('other words');
  await other.button('Fork and send').click();
  await other.finish();
  await other.field.waitFor({ state: 'detached' });
  await mine.page.keyboard.press('Escape');
  await mine.page.reload();
  const { field, button } = await open({}, mine.page);
  assert.is(await field.inputValue(), 'my words');
  await button('Use the original').click();
  assert.is(await field.inputValue(), 'original');
});

test('a browser that will not store the edit says so', async () => {
  const { page, field } = await open({
    init: () =>
      (Storage.prototype.setItem = () => {
        throw new Error('quota');
      }),
  });
  await field.fill('words');
  await page.getByRole('alert').getByText('a reload will lose it').waitFor();
});

test('it passes axe and fits 360 px, in dark and in Chinese', async () => {
  const { page, button } = await open({ viewport: { width: 360, height: 560 }, colorScheme: 'dark' });
  await assertAccessible(page);
  await page.evaluate(() => (document.documentElement.lang = 'zh-CN'));
  await eventually(async () => {
    const { x, y, width, height } = await button('分叉并发送').boundingBox();
    assert.ok(x + width <= 360 && y + height <= 560);
  });
});

test.run();
