import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { Mentions } from '../../elements/branches/message-edit-dialog/mentions.ts';
import { assertAccessible } from '../support/browser.js';
import { usePages } from '../support/page.js';
import { button } from '../support/redoing.js';
import { eventually, suite } from '../support/suite.js';

const test = suite("message-edit-dialog's choices, from properties alone");
const pages = usePages(test);

const left = { steering: [], laterTurns: 0, effects: { files: ['a.ts'], commands: 1, tools: [] } };
const PREVIEW = {
  ...{ messageId: 'm', text: 'Build @[the store](app:7)', images: [{ name: 'a.png' }], uncarried: [] },
  ...{ joinsEarlier: false, goesBack: false, isRunning: false, ...left },
  answers: [{ question: 'Which <b>database</b>?', answers: ['SQLite'] }],
  approval: { seq: 9, ...left, steering: ['use tabs'] },
};
const file = { kind: 'file', hash: 'a'.repeat(64), size: 1, mode: 0o644 };
const FILES = {
  id: 'p',
  items: [{ path: 'a.ts', now: file, wanted: { kind: 'absent' } }],
  gaps: [],
  hasHeadMoved: false,
  isBusy: false,
};

/** Opens a dialog. `send` gives its request. */
async function open(mode, properties, options) {
  const page = await pages.open(options);
  await page.evaluate(
    async ([how, values]) => {
      const dialog = Object.assign(document.createElement('message-edit-dialog'), values);
      dialog.addEventListener('branch-submit', ({ detail }) => (window.sent = detail));
      document.querySelector('main').append(dialog);
      await dialog[how]({ sessionId: 's' });
    },
    [mode, { preview: PREVIEW, ...properties }],
  );
  async function send() {
    await button(page, 'Fork and send').click();
    const { text, images, approval, carriesAnswers, restore } = await (
      await page.waitForFunction(() => window.sent)
    ).jsonValue();
    return { text, images, approval, carriesAnswers, restore };
  }
  return { page, send };
}

const PLAIN = { text: PREVIEW.text, images: [0], approval: undefined, carriesAnswers: undefined, restore: undefined };

test('Retry starts from the approval with no need of words, and Edit from the start with nothing carried', async () => {
  assert.equal(await (await open('retry')).send(), { ...PLAIN, text: 'Go ahead.', images: [], approval: 9 });
  assert.equal(await (await open('edit')).send(), PLAIN);
});

test('each start keeps its own words, and only the start of the turn offers the answers', async () => {
  const { page, send } = await open('retry');
  await button(page, 'Add to message').click();
  assert.is(await page.getByRole('checkbox').count(), 0);
  await page.getByRole('radio', { name: 'Start the turn again' }).check();
  assert.is(await page.getByRole('textbox').inputValue(), 'Build @the store');
  await page.getByText('Which <b>database</b>?').waitFor();
  await page.keyboard.press('ArrowLeft');
  assert.is(await page.getByRole('textbox', { name: 'New instruction' }).inputValue(), 'use tabs');
  await page.keyboard.press('ArrowRight');
  assert.equal(await send(), { ...PLAIN, carriesAnswers: true });
});

test('the ticked files go with the request, and while an agent works they must be unticked first', async () => {
  const idle = await open('edit', { restorePreview: FILES });
  assert.is(await idle.page.getByText('The disk is not rewound').count(), 0);
  assert.equal((await idle.send()).restore, { previewId: 'p', paths: ['a.ts'] });

  const { page, send } = await open('edit', { restorePreview: { ...FILES, isBusy: true } });
  await page.getByText('Wait for the agent to stop').waitFor();
  await page.keyboard.press('Control+Enter');
  await page.getByRole('checkbox', { name: 'Restore files' }).uncheck();
  assert.equal(await send(), PLAIN);
});

test('with every choice showing, it passes axe and fits 360 px', async () => {
  const { page } = await open(
    'edit',
    { restorePreview: FILES },
    { viewport: { width: 360, height: 560 }, colorScheme: 'dark' },
  );
  await page.getByRole('checkbox', { name: 'Restore files' }).waitFor();
  await assertAccessible(page);
  await page.evaluate(() => (document.documentElement.lang = 'zh-CN'));
  await eventually(async () => {
    const { x, y, width, height } = await button(page, '分叉并发送').boundingBox();
    assert.ok(x + width <= 360 && y + height <= 560);
  });
});

test('a mention is shown by its label, and a message that is not edited is sent as it was', () => {
  const mentions = new Mentions('@[A](app:1) and @[A b\\]](app:2)');
  assert.is(mentions.shown, '@A and @A b]');
  assert.is(mentions.expand('@A b], me@A, @Ab, @A.'), '@[A b\\]](app:2), me@A, @Ab, @[A](app:1).');

  const parts = fc.constantFrom(
    '@[A](app:1)',
    '@[A](app:2)',
    '@[A b](app:3)',
    '@[$&](app:4)',
    '@A',
    ' b',
    ' ',
    '@',
    '[',
    '\\',
    'x',
  );
  const property = fc.property(fc.array(parts), (chosen) => {
    const some = new Mentions(chosen.join(''));
    assert.is(some.expand(some.shown), chosen.join(''));
  });
  fc.assert(property, { seed: 13, numRuns: Number(process.env.RUNS ?? 300) });
});

test.run();
